// Term vectors on disk: word2vec text, or safetensors with the numbers of the GO ids in `ids`, and `vectors`.
import { inputError, quote } from '../base/errors.ts';
import { parseGoId } from './identifiers.ts';
import { fileSource, forEachLine } from './lines.ts';
import { readSafetensors, safetensorsBytes } from './safetensors.ts';

export interface NamedVector {
  goId: string;
  vector: Float32Array;
}

const isText = (file: string): boolean => /^-$|\.(txt|vec|gz)$/i.test(file);

export function* vectorFileContent(file: string, ids: Int32Array, values: Float32Array): Generator<string | Buffer> {
  const width = values.length / ids.length;
  if (!isText(file)) {
    const vectors = { shape: [ids.length, width], data: values };
    return yield* safetensorsBytes({ ids: { shape: [ids.length], data: ids }, vectors });
  }
  yield `${ids.length} ${width}\n`;
  for (const [row, id] of ids.entries()) {
    const cells = Array.from(values.subarray(row * width, (row + 1) * width), (value) => value.toPrecision(6));
    yield `${goIdOf(id)} ${cells.join(' ')}\n`;
  }
}

/** All of one length. */
export async function readVectors(file: string, signal: AbortSignal): Promise<NamedVector[]> {
  if (isText(file)) return readWord2vec(file, signal);
  const { ids, vectors } = await readSafetensors(file);
  const [rows, width] = vectors?.shape ?? [];
  const data = vectors?.data;
  if (!(data instanceof Float32Array && width > 0 && rows === ids?.data.length && data.every(Number.isFinite)))
    throw inputError(file, undefined, 'holds no term vectors; "ontoscribe encode" makes them');
  return Array.from(ids.data, (id, row) => ({
    goId: goIdOf(id),
    vector: data.subarray(row * width, (row + 1) * width),
  }));
}

function goIdOf(number: number): string {
  return `GO:${String(number).padStart(7, '0')}`;
}

/** Other words, such as the names of relations, are passed over. */
async function readWord2vec(file: string, signal: AbortSignal): Promise<NamedVector[]> {
  const found: NamedVector[] = [];
  await forEachLine(fileSource(file, signal), (text, line) => {
    const [word, ...cells] = text.trim().split(/\s+/);
    const goId = parseGoId(/GO[:_]\d+(?=[>"]?$)/i.exec(word)?.[0] ?? '');
    if (!goId) return;
    const vector = new Float32Array(cells.map(Number));
    const wrong = vector.findIndex((value) => !Number.isFinite(value));
    if (wrong >= 0) throw inputError(file, line, `the vector of ${goId} holds ${quote(cells[wrong])}, not a number`);
    const width = found[0]?.vector.length ?? Math.max(1, vector.length);
    if (vector.length !== width)
      throw inputError(file, line, `the vector of ${goId} has ${vector.length} numbers, not ${width}`);
    found.push({ goId, vector });
  });
  return found;
}
