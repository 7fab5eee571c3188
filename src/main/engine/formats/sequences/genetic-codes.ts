// NCBI's genetic codes.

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

/** The mitochondrial code of each taxon that departs from code 4, the narrower taxa first. */
const MITOCHONDRIAL_CODES: [taxon: number, code: number][] = [
  [7742, 2], // Vertebrata
  [7713, 13], // Ascidiacea
  [7586, 9], // Echinodermata
  [6157, 9], // Platyhelminthes
  [33213, 5], // Bilateria
  [4893, 3], // Saccharomycetaceae
  [33090, 1], // Viridiplantae
];

const tables = new Map<number, Map<string, string>>();

export function isGeneticCode(code: number): boolean {
  return code in CODES;
}

export function mitochondrialCode(lineage: number[]): number {
  return MITOCHONDRIAL_CODES.find(([taxon]) => lineage.includes(taxon))?.[1] ?? 4;
}

export function isStartCodon(codon: string, code: number): boolean {
  return codon === 'ATG' || (codon.length === 3 && CODES[code][1].includes(codon));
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

/** Stops become `*`. A codon with an unknown base is X, unless every base there gives the same residue. */
export function translate(bases: string, code: number): string {
  const table = tableOf(code);
  const residueOf = (codon: string): string => {
    const options = new Set(Array.from(BASES, (base) => table.get(codon.slice(0, 2) + base)));
    return (options.size === 1 && [...options][0]) || 'X';
  };
  let residues = '';
  for (let at = 0; at + 3 <= bases.length; at += 3) {
    const codon = bases.slice(at, at + 3);
    residues += table.get(codon) ?? residueOf(codon);
  }
  return residues;
}
