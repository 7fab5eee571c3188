import { inputError, quote } from '../../base/errors.ts';
import { detached, forEachLine, type Source } from '../text/lines.ts';

const BLOCK_LENGTH = 1 << 22;
const COMPLEMENTS: Record<string, string> = { A: 'T', C: 'G', G: 'C', T: 'A' };

/** A contig's bases, in blocks, since a chromosome may be longer than a string can be. */
export class Bases {
  length = 0;
  private readonly blocks: { offset: number; bytes: Buffer }[] = [];
  private pending: string[] = [];
  private stored = 0;

  add(bases: string): void {
    this.pending.push(bases);
    this.length += bases.length;
    if (this.length - this.stored >= BLOCK_LENGTH) this.flush();
  }

  /** In upper case. `start` counts from 0, and `end` is left out. */
  slice(start: number, end: number): string {
    this.flush();
    return this.blocks
      .filter(({ offset, bytes }) => offset < end && offset + bytes.length > start)
      .map(({ offset, bytes }) => bytes.toString('latin1', Math.max(0, start - offset), end - offset))
      .join('')
      .toUpperCase()
      .replaceAll('U', 'T');
  }

  /** As its strand reads. A part that runs past the end goes on from the start, as on a circle. */
  read({ start, end, isReverse }: { start: number; end: number; isReverse: boolean }): string {
    const wrapped = end > this.length ? this.slice(Math.max(0, start - 1 - this.length), end - this.length) : '';
    const bases = this.slice(start - 1, end) + wrapped;
    return isReverse
      ? Array.from(bases, (base) => COMPLEMENTS[base] ?? 'N')
          .reverse()
          .join('')
      : bases;
  }

  flush(): void {
    if (this.pending.length === 0) return;
    this.blocks.push({ offset: this.stored, bytes: Buffer.from(this.pending.join(''), 'latin1') });
    [this.pending, this.stored] = [[], this.length];
  }
}

const NOT_A_BASE = /[^ACGTUNRYKMSWBDHVXacgtunrykmswbdhvx-]/;

/** Anything but bases would shift every gene after it. */
export function basesOf(text: string, file: string, line: number): string {
  if (!NOT_A_BASE.test(text)) return text;
  const bases = text.replace(/[\d\s]/g, '');
  if (NOT_A_BASE.test(bases)) throw inputError(file, line, `expected bases, but found ${quote(text)}`);
  return bases;
}

export type ContigVisitor = (name: string, bases: Bases, header: string) => void;

/** Takes nucleotide FASTA line by line, and hands over each contig when it is whole. */
export function contigCollector(
  file: string,
  visit: ContigVisitor,
): { add(text: string, line: number): void; close(): void } {
  let open: { header: string; bases: Bases } | undefined;
  const close = (): void => {
    open?.bases.flush();
    if (open) visit(open.header.split(/\s/, 1)[0], open.bases, open.header);
    open = undefined;
  };
  return {
    add(raw, line) {
      const text = raw.trim();
      if (text[0] === '>') {
        close();
        open = { header: detached(text.slice(1).trim()), bases: new Bases() };
      } else if (text === '' || text[0] === '#' || text[0] === ';') return;
      else if (open) open.bases.add(basesOf(text, file, line));
      else throw inputError(file, line, `expected a FASTA header starting with ">", but found ${quote(text)}`);
    },
    close,
  };
}

export async function readContigs(source: Source, visit: ContigVisitor): Promise<void> {
  const collector = contigCollector(source.name, visit);
  await forEachLine(source, collector.add, { allowsBadBytes: true, splitsLongLines: true });
  collector.close();
}
