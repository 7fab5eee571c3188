// A contig's genes as INSDC's features, which NCBI's feature table and the GenBank file both list.
import { NO_NAME } from '../../../contract/names.ts';
import {
  type AnnotatedContig,
  type AnnotatedGene,
  type AnnotatedProtein,
  type GeneTerm,
  lociOf,
} from './annotated-gene.ts';
import { cover, type Ends, overlap, overOrigin, partLength, splitAtOrigin, totalLength } from './locations.ts';
import type { Locus, OtherGene, Part } from './protein-record.ts';

/** A value of `true` is a qualifier without one. Those that are undefined or false are left out. */
export type Qualifier = [name: string, value: string | number | boolean | undefined];

export interface InsdcFeature extends Ends {
  key: string;
  parts: Part[];
  qualifiers: Qualifier[];
}

/** What the two formats write in their own ways. */
export interface Dialect {
  hasTranscripts: boolean;
  /** `name` is the locus tag, with a number for a further isoform. */
  idsOf(protein: AnnotatedProtein, name: string, key: 'mRNA' | 'CDS'): Qualifier[];
  termOf(term: GeneTerm): Qualifier;
  /** In GenBank every feature repeats its gene's names. */
  repeatsGene: boolean;
}

const RNA_KEYS = ['tRNA', 'rRNA', 'tmRNA', 'misc_RNA', 'precursor_RNA'];
const RNA_CLASSES =
  /^((antisense|RNase_P|RNase_MRP|telomerase|guide|SRP|vault|Y)_RNA|(lnc|rasi|sc|sca|si|mi|pi|sno|sn)RNA|ribozyme)$/;
/** A partial CDS that stops this near the end of its contig is to reach it, as NCBI asks. */
const MAX_SPARE_BASES = 2;

const repeated = (qualifier: string, values: string[]): Qualifier[] => values.map((value) => [qualifier, value]);

export function insdcFeatures(contig: AnnotatedContig, dialect: Dialect): InsdcFeature[] {
  return contig.genes.flatMap((gene) => {
    const named: Qualifier[] = [
      ['gene', gene.symbol],
      ['locus_tag', gene.locusTag ?? gene.id],
    ];
    const inner = gene.other
      ? rnaFeatures(gene.other)
      : gene.proteins.flatMap((protein, i) =>
          proteinFeatures(contig, protein, `${gene.locusTag ?? gene.id}${i > 0 ? `.${i + 1}` : ''}`, dialect),
        );
    const features = [
      geneFeature(contig, gene, inner, named),
      ...inner.map((each) => (dialect.repeatsGene ? { ...each, qualifiers: [...named, ...each.qualifiers] } : each)),
    ];
    return features.map((each) => ({
      ...each,
      parts: splitAtOrigin(each.parts, contig),
      qualifiers: each.qualifiers.filter(([, value]) => value !== undefined && value !== false && value !== ''),
    }));
  });
}

function geneFeature(
  contig: AnnotatedContig,
  gene: AnnotatedGene,
  inner: InsdcFeature[],
  named: Qualifier[],
): InsdcFeature {
  const [locus] = lociOf(gene);
  const spans = (inner.length > 0 ? inner : [locus]).map((each) => ({
    ...each,
    span: cover(overOrigin(each.parts, contig)),
  }));
  const whole = cover(spans.map(({ span }) => span));
  const [first, last] = whole.isReverse ? (['end', 'start'] as const) : (['start', 'end'] as const);
  const isPseudo = gene.other?.type === 'pseudogene';
  const isTransSpliced = /trans.splic/.test(locus.exception ?? '');
  return {
    key: 'gene',
    parts: isTransSpliced ? locus.parts : [whole],
    lacksStart: spans.some(({ span, lacksStart }) => lacksStart && span[first] === whole[first]),
    lacksStop: spans.some(({ span, lacksStop }) => lacksStop && span[last] === whole[last]),
    qualifiers: [
      ...named,
      isPseudo && gene.other?.subtype ? ['pseudogene', gene.other.subtype] : ['pseudo', isPseudo],
      ['note', isPseudo && gene.other?.product],
      ...repeated('note', isPseudo ? (gene.other?.notes ?? []) : gene.notes),
      ['exception', isTransSpliced && locus.exception],
      ...repeated('db_xref', gene.xrefs),
    ],
  };
}

function rnaFeatures({ type, subtype, product, notes = [], locus }: OtherGene): InsdcFeature[] {
  if (type === 'pseudogene') return [];
  const key = RNA_KEYS.includes(type) ? type : 'ncRNA';
  const kind = subtype ?? type.replace('lnc_RNA', 'lncRNA');
  const qualifiers: Qualifier[] = [
    ['ncRNA_class', key === 'ncRNA' && (RNA_CLASSES.test(kind) ? kind : 'other')],
    // NCBI keeps the anticodon out of the name.
    ['product', key === 'tRNA' ? (/^tRNA-[A-Za-z]{3,4}/.exec(product ?? '')?.[0] ?? 'tRNA-Xxx') : (product ?? type)],
    ...repeated('note', notes),
  ];
  return [{ key, ...locus, qualifiers }];
}

function proteinFeatures(
  contig: AnnotatedContig,
  protein: AnnotatedProtein,
  name: string,
  dialect: Dialect,
): InsdcFeature[] {
  const { product, ec, inferences, xrefs, notes, terms } = protein;
  const locus = toContigEnds(protein.locus, contig);
  const { parts, exons, phase, code, lacksStart, lacksStop, exception, recodings = [] } = locus;
  const coding: InsdcFeature = {
    key: 'CDS',
    parts,
    lacksStart,
    lacksStop,
    qualifiers: [
      ['product', product],
      // NCBI refuses an EC number on a protein without a name.
      ...repeated('EC_number', product === NO_NAME ? [] : ec),
      ...repeated('inference', inferences),
      ...repeated('note', notes),
      ...terms.map(dialect.termOf),
      ['codon_start', (phase > 0 || dialect.repeatsGene) && phase + 1],
      ['transl_table', code !== 1 && code],
      ...repeated('transl_except', recodings),
      ['exception', exception],
      ...repeated('db_xref', xrefs),
      ...dialect.idsOf(protein, name, 'CDS'),
    ],
  };
  if (!dialect.hasTranscripts) return [coding];
  const holdsCoding = exons && parts.every((part) => exons.some((exon) => overlap(exon, part) === partLength(part)));
  const transcribed = holdsCoding ? exons : parts;
  const [inside, outside] = [cover(parts), cover(transcribed)];
  const [low, high] = [inside.start === outside.start, inside.end === outside.end];
  // Without a UTR, the transcript's own end is unknown.
  const [isOpenAtStart, isOpenAtStop] = parts[0].isReverse ? [high, low] : [low, high];
  const qualifiers: Qualifier[] = [
    ['product', product],
    ['exception', /trans.splic/.test(exception ?? '') && exception],
    ...dialect.idsOf(protein, name, 'mRNA'),
  ];
  return [
    {
      key: 'mRNA',
      parts: transcribed,
      lacksStart: isOpenAtStart || lacksStart,
      lacksStop: isOpenAtStop || lacksStop,
      qualifiers,
    },
    coding,
  ];
}

function toContigEnds(locus: Locus, { length }: AnnotatedContig): Locus {
  const parts = locus.parts.map((part) => ({ ...part }));
  const reach = (part: Part, isLow: boolean, most: number): number => {
    const spare = isLow ? part.start - 1 : length - part.end;
    if (spare < 0 || spare > most) return 0;
    Object.assign(part, isLow ? { start: 1 } : { end: length });
    return spare;
  };
  const [first, last] = [parts[0], parts[parts.length - 1]];
  const added = locus.lacksStart ? reach(first, !first.isReverse, MAX_SPARE_BASES - locus.phase) : 0;
  if (locus.lacksStop) reach(last, last.isReverse, MAX_SPARE_BASES - ((totalLength(locus.parts) - locus.phase) % 3));
  return { ...locus, parts, phase: locus.phase + added };
}

/** NCBI's files are ASCII, with one line for a value. */
export function plainValue(value: string): string {
  return value
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\s+/g, ' ')
    .replace(/[^ -~]/g, '?')
    .trim();
}
