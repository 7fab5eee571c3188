// What the rows of GFF3 or GTF say of each protein and of the other genes.
import { bareId, ecNumbersIn } from '../text/identifiers.ts';
import { type GeneModel, geneSymbol, notesWithoutTerms, withoutEmpty } from './gene-model.ts';
import { type Coding, type Hierarchy, isGene, isTransSpliced, MAX_OVERLAP } from './gff-coding.ts';
import { attribute, type Feature } from './gff-features.ts';
import { cover, extended, formatLocation, overlap } from './locations.ts';
import { describeProtein, type Locus, type OtherGene, type Part } from './protein-record.ts';

const RNA_TYPE = /^(?!mrna$).*rna$|^ribozyme$/;

const nearest = (features: Feature[], ...names: string[]): string | undefined =>
  names.flatMap((name) => features.map((each) => attribute(each, name))).find(Boolean);
const every = (features: Feature[], ...names: string[]): string[] => [
  ...new Set(features.flatMap(({ attributes }) => names.flatMap((name) => attributes.get(name) ?? []))),
];
const partOf = ({ start, end, isReverse }: Part): Part => ({ start, end, isReverse });
const alongStrand = (parts: Part[]): Part[] =>
  parts.map(partOf).sort((a, b) => (a.isReverse ? b.start - a.start : a.start - b.start));
const tidyId = (id: string | undefined): string | undefined => id && bareId(id).replace(/\s+/g, '_');

export function isPseudogene(features: Feature[]): boolean {
  return features.some(
    (each) =>
      each.type.startsWith('pseudogen') ||
      attribute(each, 'gene_biotype') === 'pseudogene' ||
      ['pseudo', 'pseudogene'].some(
        (name) => each.attributes.has(name) && !/^(false|no|0)$/i.test(attribute(each, name) ?? ''),
      ),
  );
}

/** `features` are a row and those above it. */
function geneOf(features: Feature[]): { gene?: string; symbol?: string; row?: Feature } {
  const row = features.find(isGene);
  const top = features[features.length - 1];
  const listed = top.type === 'cds' ? undefined : attribute(top, 'parent');
  const id = nearest(features, 'locus_tag') ?? attribute(row, 'id') ?? listed ?? nearest(features, 'gene_id', 'geneid');
  return {
    gene: tidyId(id),
    symbol: geneSymbol(nearest(features, 'gene', 'gene_name') ?? attribute(row, 'name')),
    row,
  };
}

/** `marksStarts`: the file has a `start_codon` row for each CDS that has one. */
export function geneModelOf(coding: Coding, marksStarts: boolean, taxon: string | undefined): GeneModel {
  const { parts, transcript, above } = coding;
  const [first] = parts;
  const features = [first, ...above];
  const own = features.filter((each) => !isGene(each));
  const { gene = tidyId(transcript), symbol, row } = geneOf(features);
  const locusTag = tidyId(nearest(features, 'locus_tag'));
  const accession = attribute(first, 'protein_id');
  const cdsId = parts.every((part) => attribute(part, 'id') === attribute(first, 'id'))
    ? attribute(first, 'id')
    : undefined;
  // Prodigal's ID counts the contigs, while its FASTA, which other tools are given, uses their names.
  const counted = /^[01]{2}$/.test(attribute(first, 'partial') ?? '') && /^\d+(_\d+)$/.exec(cdsId ?? '');
  const name =
    transcript ??
    (counted ? first.contig + counted[1] : cdsId) ??
    attribute(first, 'parent') ??
    attribute(first, 'locus_tag') ??
    attribute(first, 'id');
  const id = tidyId(accession ?? name ?? attribute(first, 'proteinid') ?? `${first.contig}_${first.start}`) as string;
  const ids = (values: (string | undefined)[], known: (string | undefined)[]): string[] =>
    [...new Set(values.map(tidyId))].filter((each): each is string => Boolean(each) && !known.includes(each));
  const xrefs = every(own, 'dbxref', 'db_xref');
  const isEc = (xref: string): boolean => /^EC:/i.test(xref);
  return {
    id,
    description: describeProtein(nearest(features, 'product'), {
      OX: taxon,
      GN: symbol === locusTag ? undefined : symbol,
    }),
    line: parts.reduce((least, { line }) => Math.min(least, line), Infinity),
    gene,
    locusTag,
    geneAliases: ids(
      [attribute(row, 'id'), ...every(features, 'gene_id', 'old_locus_tag').flatMap((each) => each.split(','))],
      [gene],
    ),
    transcript: tidyId(transcript),
    accession: tidyId(accession),
    aliases: ids(
      [
        counted && /^\d+$/.test(first.contig) ? undefined : cdsId,
        ...every(own, 'protein_id', 'proteinid', 'orig_protein_id', 'transcript_id', 'name', 'alias').filter(
          (each) => !/\s/.test(each),
        ),
      ],
      [id, tidyId(transcript), gene, symbol],
    ),
    xrefs: xrefs.filter((xref) => !isEc(xref) && !xref.startsWith('GO:')),
    geneXrefs: every(row ? [row] : [], 'dbxref', 'db_xref'),
    ec: ecNumbersIn([...every(features, 'ec_number'), ...xrefs.filter(isEc)]),
    notes: notesWithoutTerms(every(own, 'note')),
    geneNotes: notesWithoutTerms(every(row ? [row] : [], 'note')),
    locus: locusOf(coding, marksStarts),
    problem: problemOf(parts),
  };
}

function problemOf(parts: Feature[]): string | undefined {
  const clash = parts.findIndex(
    (part, i) => part.contig === parts[i - 1]?.contig && overlap(part, parts[i - 1]) > MAX_OVERLAP,
  );
  const overlapping =
    clash > 0 ? `its CDS rows on lines ${parts[clash - 1].line} and ${parts[clash].line} overlap` : undefined;
  return parts.find(({ problem }) => problem)?.problem ?? overlapping;
}

function locusOf({ parts: rows, above, beside }: Coding, marksStarts: boolean): Locus {
  const [first, last] = [rows[0], rows[rows.length - 1]];
  const ofType = (type: string): Part[] =>
    alongStrand(beside.filter((each) => each.type.endsWith(type) && !each.problem));
  const follows = (stop: Part): boolean => (last.isReverse ? stop.start < last.start : stop.end > last.end);
  const stops = isTransSpliced(first) || ofType('stop_codon').length > 2 ? [] : ofType('stop_codon').filter(follows);
  const parts = stops.reduce(extended, rows.map(partOf));
  const exons = isTransSpliced(first) ? [] : ofType('exon');
  // Prodigal writes `partial=10` for a gene that is open at its lower end.
  const isOpen = (row: Feature, isLow: boolean): boolean =>
    row.attributes.has(isLow ? 'start_range' : 'end_range') ||
    (isLow ? /^1[01]$/ : /^[01]1$/).test(attribute(row, 'partial') ?? '');
  const table = nearest([first, ...above], 'transl_table');
  return {
    contig: first.contig,
    parts,
    phase: first.phase,
    exons: exons.length > 0 && formatLocation(exons) !== formatLocation(parts) ? exons : undefined,
    lacksStart:
      isOpen(first, !first.isReverse) || first.phase > 0 || (marksStarts && ofType('start_codon').length === 0),
    lacksStop: isOpen(last, last.isReverse),
    code: table === undefined ? undefined : Number(table),
    recodings: [
      ...new Set(
        every(rows, 'transl_except').flatMap((text) => text.replace(/\s/g, '').match(/\(pos:.*?,aa:\w+\)/g) ?? []),
      ),
      ...ofType('selenocysteine').map((codon) => `(pos:${formatLocation([codon])},aa:Sec)`),
    ],
    exception: attribute(first, 'exception'),
  };
}

/** RNA genes and pseudogenes. `pseudo` are the coding sequences of the latter. */
export function otherGenesOf(
  features: Feature[],
  hierarchy: Hierarchy,
  coding: Coding[],
  pseudo: Coding[],
): OtherGene[] {
  const used = new Set(coding.flatMap(({ above }) => above));
  const rows = features.filter(
    (each) => !used.has(each) && (RNA_TYPE.test(each.type) || (isGene(each) && isPseudogene([each]))),
  );
  const chains = [
    ...pseudo.map(({ parts, above }) => ({ chain: [parts[0], ...above], parts: [above.find(isGene) ?? cover(parts)] })),
    ...rows.map((row) => {
      const exons = hierarchy.partsOf(row).filter(({ type }) => type === 'exon');
      return { chain: hierarchy.lineage(row), parts: exons.length > 0 && !isGene(row) ? exons : [row] };
    }),
  ];
  const seen = new Set<Feature>();
  return chains.flatMap(({ chain, parts }) => {
    const { gene = tidyId(attribute(chain[0], 'id')), symbol, row = chain[0] } = geneOf(chain);
    const isPseudo = isPseudogene(chain);
    if (chain[0].problem || row.problem || (isPseudo && seen.has(row))) return [];
    seen.add(row);
    return withoutEmpty({
      type: isPseudo
        ? 'pseudogene'
        : chain[0].type.replace('rna', 'RNA').replace(/^srp/, 'SRP').replace('RNAse_p_rna', 'RNase_P_RNA'),
      gene,
      symbol: symbol === gene ? undefined : symbol,
      product: nearest(chain, 'product'),
      subtype: nearest(chain, isPseudo ? 'pseudogene' : 'ncrna_class'),
      notes: notesWithoutTerms(every(chain, 'note')),
      locus: { contig: chain[0].contig, parts: alongStrand(parts), phase: 0 },
    });
  });
}
