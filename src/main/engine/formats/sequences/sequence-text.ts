import { quote } from '../../base/errors.ts';
import { detached } from '../text/lines.ts';

export const MAX_PROTEIN_LENGTH = 100_000;

export interface ReadSequence {
  /** Upper-case IUPAC letters. */
  sequence: string;
  /** What was changed on the way, each completing "Proteins with …". */
  flags: string[];
  isNucleotide: boolean;
  setAside?: string;
}

const SEQUENCE_CHARACTERS = /^[A-Za-z*.~-]*$/;

/** Collects the lines of one FASTA record and tells residues from everything else. */
export class SequenceText {
  private readonly lines: string[] = [];
  private length = 0;
  private seemsEnded = false;
  private problem: string | undefined;

  add(text: string, line: number): void {
    if (this.problem) return;
    const last = this.lines.at(-1);
    if (text === '') {
      // A short line or a stop, then a blank line, ends a sequence: what follows is someone's remark.
      this.seemsEnded = last !== undefined && (last.length < this.lines[0].length || last.endsWith('*'));
      return;
    }
    const letters = SEQUENCE_CHARACTERS.test(text) ? text : joinBlocks(text);
    if (letters === undefined || this.seemsEnded || isWordAmongCapitals(letters, last)) {
      this.problem = `line ${line} is not a protein sequence: ${quote(text)}`;
    } else if (letters !== '') {
      this.lines.push(letters);
      this.length += letters.length;
      if (this.length > 100 * MAX_PROTEIN_LENGTH) this.problem = TOO_LONG;
    }
  }

  finish(): ReadSequence {
    const flags: string[] = [];
    let sequence = this.lines.join('').toUpperCase();
    // A lone dot is a stop codon, but beside dashes or in runs it is an alignment gap.
    if (/[-~]|\.\./.test(sequence)) {
      sequence = sequence.replace(/[-~.]/g, '');
      flags.push('alignment gaps, which were removed');
    }
    let end = sequence.length;
    while (end > 0 && '*.'.includes(sequence[end - 1])) end--;
    sequence = sequence.slice(0, end);
    if (/[*.]/.test(sequence)) {
      sequence = sequence.replace(/[*.]/g, 'X');
      flags.push('an internal stop, read as X');
    }
    const isNucleotide = looksLikeNucleotides(sequence);
    const setAside = this.problem ?? whyUnusable(sequence, isNucleotide);
    return { sequence: detached(sequence), flags: setAside ? [] : flags, isNucleotide, setAside };
  }
}

const TOO_LONG = `it is longer than the limit of ${MAX_PROTEIN_LENGTH.toLocaleString('en')} residues`;

function whyUnusable(sequence: string, isNucleotide: boolean): string | undefined {
  if (sequence === '') return 'it has no sequence';
  if (isNucleotide) return 'it is a nucleotide sequence, not a protein';
  if (sequence.length > MAX_PROTEIN_LENGTH) return TOO_LONG;
  return /[^X]/.test(sequence) ? undefined : 'all its residues are unknown (X)';
}

/** Accepts the layout of GenBank and UniProt pages: equal blocks, with a position before or after. */
function joinBlocks(text: string): string | undefined {
  const blocks = text.split(/\s+/);
  if (/^\d+$/.test(blocks[0]) && blocks.length > 1) blocks.shift();
  if (/^(\d+|\*)$/.test(blocks[blocks.length - 1])) blocks.pop();
  if (blocks.every((block) => /^\d+$/.test(block))) return '';
  const width = blocks[0].length;
  const isRegular = blocks.every((block, i) =>
    i < blocks.length - 1 ? block.length === width : block.length <= width,
  );
  const letters = blocks.join('');
  // No word is this long, so the spaces in such a line of capitals are strays.
  const hasStraySpaces = /[A-Z]{25}/.test(text) && /^[A-Z]+\*?$/.test(letters);
  if (hasStraySpaces) return letters;
  const isSequence = isRegular && (blocks.length === 1 || width % 10 === 0) && SEQUENCE_CHARACTERS.test(letters);
  return isSequence && !/^[A-Z][a-z]+$/.test(letters) ? letters : undefined;
}

/** A capitalised word such as "Done" under an upper-case line. Soft-masked lines look different. */
function isWordAmongCapitals(letters: string, previous: string | undefined): boolean {
  return letters.length < 20 && /^[A-Z][a-z]{2,}\.?$/.test(letters) && !/[a-z]/.test(previous ?? '');
}

function looksLikeNucleotides(sequence: string): boolean {
  if (sequence.length < 12 || /[EFIJLOPQZ]/.test(sequence)) return false;
  return sequence.replace(/[ACGTUN]/g, '').length <= 0.1 * sequence.length;
}
