// From a coding sequence as any file describes it to its protein.
import { quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import type { Source } from '../text/lines.ts';
import type { Bases } from './bases.ts';
import { isGeneticCode, isStartCodon, mitochondrialCode, translate } from './genetic-codes.ts';
import { extended, parseLocation, partLength, totalLength } from './locations.ts';
import {
  type Contig,
  type GeneFacts,
  type Locus,
  type Part,
  type ProteinRecord,
  readResidues,
} from './protein-record.ts';

export interface GeneModelOptions {
  /** The contigs, unless the file holds them. */
  genome?: Source;
  /** For a CDS that names no `transl_table`: the user's choice, or else the organism's. */
  geneticCode?: number;
  defaultCode?: number;
  /** The organism's, which tells the code of its mitochondria. */
  lineage?: number[];
}

export interface GeneModel extends Omit<GeneFacts, 'loci'> {
  id: string;
  description: string;
  line: number;
  /** Without parts, the place is unknown. A `phase` of NaN is not given. */
  locus: Locus;
  /** As the file gives it. */
  translation?: string;
  /** Why the model cannot be right. */
  problem?: string;
}

/** What a part's bases are, or else why they cannot be had. */
export type PartReader = (part: Part) => string | { problem: string };

/** The bases of a genome up to this length are kept, for writing it out again. */
export const MAX_KEPT_BASES = 100_000_000;

const MITOCHONDRION = /^(chr_?M|(chr_?)?(MT|mtDNA))$|(?<![a-z])mito(chondri[a-z]+|genome)?(?![a-z])/i;
const PLASTID = /^(chr_?)?(Pt|Pltd|cpDNA)$|chloroplast|plastid/i;
const RESIDUES = new Map(
  'Ala:A Arg:R Asn:N Asp:D Cys:C Gln:Q Glu:E Gly:G His:H Ile:I Leu:L Lys:K Met:M Phe:F Pro:P Ser:S Thr:T Trp:W Tyr:Y Val:V Sec:U Pyl:O TERM:*'
    .toUpperCase()
    .split(' ')
    .map((pair) => pair.split(':') as [string, string]),
);

/** The code of a CDS that names none. `labels` are the contig's name and what the file says that it is. */
export function contigCode(labels: string[], options: GeneModelOptions): { code: number; organelle?: string } {
  const code = options.geneticCode ?? options.defaultCode ?? 1;
  if (options.geneticCode !== undefined && isOrganelleCode(code)) return { code };
  if (labels.some((label) => MITOCHONDRION.test(label)))
    return { code: mitochondrialCode(options.lineage ?? []), organelle: 'mitochondrial' };
  return labels.some((label) => PLASTID.test(label)) && options.geneticCode === undefined
    ? { code: 11, organelle: 'plastid' }
    : { code };
}

const isOrganelleCode = (code: number): boolean => [2, 3, 4, 5, 9, 13, 14, 16, 21, 22, 23, 24, 33].includes(code);

export function partReader({ name, isCircular }: Pick<Contig, 'name' | 'isCircular'>, bases: Bases): PartReader {
  return (part) =>
    part.end > bases.length * (isCircular ? 2 : 1)
      ? { problem: `it runs past the end of ${quote(name)}. Check that the genome is the annotated assembly` }
      : bases.read(part);
}

/** A model that cannot be translated is set aside, with the cause. */
export function proteinOf(model: GeneModel, read: PartReader, code: number, tally: Tally): ProteinRecord {
  const { locus, translation, problem, ...facts } = model;
  const record = withoutEmpty(facts);
  const setAside = (cause: string, loci: Locus[] = []): ProteinRecord => ({
    ...record,
    loci,
    sequence: '',
    flags: [],
    isNucleotide: false,
    setAside: cause,
  });
  const placed = { ...locus, phase: locus.phase || 0, code: locus.code ?? code };
  if (problem) return setAside(problem);
  if (translation) {
    const loci = locus.parts.length > 0 ? [withoutEmpty(placed)] : [];
    return { ...record, loci, ...readResidues(translation, model.line) };
  }
  if (!isGeneticCode(placed.code)) return setAside("its transl_table is not one of NCBI's genetic codes");
  const pieces = locus.parts.map(read);
  const missing = pieces.find((piece) => typeof piece !== 'string');
  if (missing) return setAside(missing.problem, [withoutEmpty(placed)]);
  const bases = pieces.join('');
  if (Number.isNaN(locus.phase)) {
    placed.phase = likelyPhase([0, 1, 2].map((phase) => residuesOf(bases, { ...placed, phase })));
    if (placed.phase > 0)
      tally.add(
        'Coding sequences with no phase, read in the frame that has no stop',
        `${quote(model.id)}, line ${model.line}`,
      );
  }
  const residues = residuesOf(bases, placed);
  const hasStart =
    !locus.lacksStart && placed.phase === 0 && (residues[0] === 'M' || isStartCodon(bases.slice(0, 3), placed.code));
  const whole = residues.endsWith('*') ? { ...placed, lacksStop: false } : withStop(placed, read);
  return {
    ...record,
    loci: [withoutEmpty({ ...whole, lacksStart: !hasStart })],
    ...readResidues(hasStart ? `M${residues.slice(1)}` : residues, model.line),
  };
}

/** The first frame with no stop inside, preferring one that has a start or a final stop. */
function likelyPhase(frames: string[]): number {
  const open = [...frames.keys()].filter((phase) => !/\*./.test(frames[phase]));
  return open.find((phase) => frames[phase].endsWith('*') || (phase === 0 && frames[0][0] === 'M')) ?? open[0] ?? 0;
}

function residuesOf(bases: string, { parts, phase, code = 1, recodings = [] }: Locus): string {
  let residues = translate(bases.slice(phase), code);
  for (const recoding of recodings) {
    const [, location = '', name = ''] = /pos:(.*),aa:(\w+)/.exec(recoding) ?? [];
    const [codon] = parseLocation(location);
    const at = codon
      ? (offsetOf(parts, codon.isReverse || parts[0].isReverse ? codon.end : codon.start) - phase) / 3
      : -1;
    if (Number.isInteger(at) && at >= 0 && at <= residues.length)
      residues = residues.slice(0, at) + (RESIDUES.get(name.toUpperCase()) ?? 'X') + residues.slice(at + 1);
  }
  return residues;
}

/** How many coding bases come before this one. NaN if it is in no part. */
function offsetOf(parts: Part[], position: number): number {
  let before = 0;
  for (const part of parts) {
    if (position >= part.start && position <= part.end)
      return before + (part.isReverse ? part.end - position : position - part.start);
    before += partLength(part);
  }
  return Number.NaN;
}

/** GTF, and files converted from it, leave the stop codon out of the CDS. NCBI wants it in. */
function withStop(locus: Locus, read: PartReader): Locus {
  const { parts, phase, code = 1 } = locus;
  const last = parts[parts.length - 1];
  const start = last.isReverse ? last.start - 3 : last.end + 1;
  const codon = { ...last, start, end: start + 2 };
  const bases = start > 0 && !locus.lacksStop && (totalLength(parts) - phase) % 3 === 0 && read(codon);
  return typeof bases === 'string' && translate(bases, code) === '*'
    ? { ...locus, parts: extended(parts, codon) }
    : { ...locus, lacksStop: true };
}

/** Every protein's fields are stored, so those that say nothing are left out. */
export function withoutEmpty<Fields extends object>(fields: Fields): Fields {
  const says = (value: unknown): boolean =>
    value !== undefined && value !== false && !(Array.isArray(value) && value.length === 0);
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => says(value))) as Fields;
}

/** Gene predictors fill the name with a remark of their own. */
export function geneSymbol(name: string | undefined): string | undefined {
  return name && !/\s|^(EVM.prediction|ORF.type|(none|null|n\/a|unknown|unnamed|[-.])$)/i.test(name) ? name : undefined;
}

/** Without the GO terms that NCBI lists in a note, which would bring back a rejected one. */
export function notesWithoutTerms(notes: string[]): string[] {
  const kept = notes.map((note) =>
    note
      .split(';')
      .filter((part) => !/^\s*GO_(function|process|component):/i.test(part))
      .join(';')
      .trim(),
  );
  return [...new Set(kept)].filter(Boolean);
}
