import { inputError, quote } from '../../base/errors.ts';
import { forEachLine, type Source } from '../text/lines.ts';

export type VectorVisitor = (word: string, vector: Float32Array) => void;

const MAX_WORD_BYTES = 10_000;

/** Reads the text layout, or the binary one from a `.bin` name. Only the vectors of wanted words are parsed. */
export function readWord2vec(source: Source, isWanted: (word: string) => boolean, visit: VectorVisitor): Promise<void> {
  return (/\.bin(\.gz)?$/i.test(source.name) ? readBinary : readText)(source, isWanted, visit);
}

function readText(source: Source, isWanted: (word: string) => boolean, visit: VectorVisitor): Promise<void> {
  let width: number | undefined;
  return forEachLine(source, (raw, line) => {
    const text = raw.trim();
    const [word] = text.split(/\s/, 1);
    if (!isWanted(word) || (width === undefined && /^\d+\s+\d+$/.test(text))) return;
    const cells = text.split(/\s+/).slice(1);
    const vector = new Float32Array(cells.map(Number));
    const refuse = (cause: string): Error => inputError(source.name, line, `the vector of ${quote(word)} ${cause}`);
    const wrong = vector.findIndex((value) => !Number.isFinite(value));
    if (wrong >= 0) throw refuse(`holds ${quote(cells[wrong])}, not a number`);
    width ??= Math.max(1, vector.length);
    if (vector.length !== width) throw refuse(`has ${vector.length} numbers, not ${width}`);
    visit(word, vector);
  });
}

/** After a line of two sizes, each record is a word, a space and little-endian floats. */
async function readBinary(source: Source, isWanted: (word: string) => boolean, visit: VectorVisitor): Promise<void> {
  const damaged = inputError(source.name, undefined, 'is cut short, or not a binary word2vec file');
  let pending = Buffer.alloc(0);
  let [left, bytes] = [-1, 0];
  for await (const chunk of source.bytes) {
    source.signal?.throwIfAborted();
    pending = Buffer.concat([pending, chunk]);
    if (left < 0 && pending.includes('\n')) {
      const sizes = /^(\d+) (\d{1,5})\s*?\n/.exec(pending.toString('latin1', 0, 40));
      if (!sizes) throw damaged;
      [left, bytes, pending] = [Number(sizes[1]), 4 * Number(sizes[2]), pending.subarray(sizes[0].length)];
    }
    for (let end = pending.indexOf(' ') + 1; left > 0 && end > 0 && end + bytes <= pending.length; left--) {
      const word = pending.toString('utf8', 0, end).trim();
      if (isWanted(word)) visit(word, new Float32Array(new Uint8Array(pending.subarray(end, end + bytes)).buffer));
      pending = pending.subarray(end + bytes);
      end = pending.indexOf(' ') + 1;
    }
    if (pending.length > bytes + MAX_WORD_BYTES) throw damaged;
  }
  if (left !== 0) throw damaged;
}
