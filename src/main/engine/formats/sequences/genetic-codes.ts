// NCBI's genetic codes.
import { inputError, quote } from '../../base/errors.ts';
import type { Locus } from './protein-record.ts';

/** The standard code, with codons in the order TTT, TTC, TTA, TTG, TCT and so on. */
const STANDARD = 'FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG';
const BASES = 'TCAG';

/** Each code's changed codons, and its start codons besides ATG. */
const CODES: Record<number, [changes: string, starts: string]> = {
  1: ['', 'TTG CTG'],
  2: ['AGA* AGG* ATAM TGAW', 'ATT ATC ATA GTG'],
  3: ['ATAM CTTT CTCT CTAT CTGT TGAW', 'ATA GTG'],
  4: ['TGAW', 'TTA TTG CTG ATT ATC ATA GTG'],
  5: ['AGAS AGGS ATAM TGAW', 'TTG ATT ATC ATA GTG'],
  6: ['TAAQ TAGQ', ''],
  9: ['AAAN AGAS AGGS TGAW', 'GTG'],
  10: ['TGAC', ''],
  11: ['', 'TTG CTG ATT ATC ATA GTG'],
  12: ['CTGS', 'CTG'],
  13: ['AGAG AGGG ATAM TGAW', 'TTG ATA GTG'],
  14: ['AAAN AGAS AGGS TAAY TGAW', ''],
  15: ['TAGQ', ''],
  16: ['TAGL', ''],
  21: ['AAAN AGAS AGGS ATAM TGAW', 'GTG'],
  22: ['TCA* TAGL', ''],
  23: ['TTA*', 'ATT GTG'],
  24: ['AGAS AGGK TGAW', 'TTG CTG GTG'],
  25: ['TGAG', 'TTG GTG'],
  26: ['CTGA', 'CTG'],
  27: ['TAAQ TAGQ TGAW', ''],
  28: ['TAAQ TAGQ TGAW', ''],
  29: ['TAAY TAGY', ''],
  30: ['TAAE TAGE', ''],
  31: ['TAAE TAGE TGAW', ''],
  32: ['TAGW', 'TTG CTG ATT ATC ATA GTG'],
  33: ['AGAS AGGK TAAY TGAW', 'TTG CTG GTG'],
};

const COMPLEMENTS: Record<string, string> = { A: 'T', C: 'G', G: 'C', T: 'A' };
const tables = new Map<number, Map<string, string>>();

export function isGeneticCode(code: number): boolean {
  return code in CODES;
}

/** Anything but bases would shift every gene after it. */
export function basesOf(text: string, file: string, line: number): string {
  const bases = text.replace(/[\d\s]/g, '');
  if (/[^ACGTUNRYKMSWBDHVX-]/i.test(bases)) throw inputError(file, line, `expected bases, but found ${quote(text)}`);
  return bases;
}

function tableOf(code: number): Map<string, string> {
  const table =
    tables.get(code) ??
    new Map([
      ...Array.from(STANDARD, (residue, i) => [BASES[i >> 4] + BASES[(i >> 2) & 3] + BASES[i & 3], residue] as const),
      ...CODES[code][0].split(' ').map((change) => [change.slice(0, 3), change[3]] as const),
    ]);
  tables.set(code, table);
  return table;
}

/** A part that runs past the end of `contig` goes on from its start, as on a circle. Stops become `*`. */
export function translate(contig: string, { parts, phase }: Locus, code: number, hasStart: boolean): string {
  const pieces = parts.map(({ start, end, isReverse }) => {
    const wrapped = contig.slice(Math.max(0, start - 1 - contig.length), Math.max(0, end - contig.length));
    const bases = (contig.slice(start - 1, end) + wrapped).toUpperCase().replaceAll('U', 'T');
    return isReverse
      ? Array.from(bases, (base) => COMPLEMENTS[base] ?? 'N')
          .reverse()
          .join('')
      : bases;
  });
  const codons = pieces.join('').slice(phase).match(/.../g) ?? [];
  const table = tableOf(code);
  const residues = codons.map((codon) => table.get(codon) ?? 'X');
  if (hasStart && phase === 0 && CODES[code][1].split(' ').includes(codons[0] ?? '?')) residues[0] = 'M';
  return residues.join('');
}
