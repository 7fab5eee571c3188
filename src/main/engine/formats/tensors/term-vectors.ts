// Term vectors on disk: word2vec text, or safetensors with the numbers of the GO ids in `ids`, and `vectors`.
import { inputError } from '../../base/errors.ts';
import { parseGoId } from '../text/identifiers.ts';
import { fileSource } from '../text/lines.ts';
import { readSafetensors, safetensorsBytes } from './safetensors.ts';
import { readWord2vec } from './word2vec.ts';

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
  if (isText(file) || /\.bin$/i.test(file)) return readNamed(file, signal);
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
async function readNamed(file: string, signal: AbortSignal): Promise<NamedVector[]> {
  const found: NamedVector[] = [];
  const goIdIn = (word: string): string | undefined => parseGoId(/GO[:_]\d+(?=[>"]?$)/i.exec(word)?.[0] ?? '');
  await readWord2vec(
    fileSource(file, signal),
    (word) => goIdIn(word) !== undefined,
    (word, vector) => found.push({ goId: goIdIn(word) as string, vector }),
  );
  return found;
}
