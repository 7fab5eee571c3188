import querystring from 'node:querystring';
import { util } from '@gmod/gff';
import { inputError, quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { detached, forEachLine, type Source } from '../text/lines.ts';
import { basesOf, isGeneticCode, translate } from './genetic-codes.ts';
import { describeProtein, type Locus, type ProteinParser, type ProteinRecord, readResidues } from './protein-record.ts';

export interface GeneModelOptions {
  /** The contigs, unless the GFF3 file ends with them. */
  genome?: Source;
  /** For a CDS that names no `transl_table`: the user's choice, or else the organism's. */
  geneticCode?: number;
  defaultCode?: number;
}

export type Feature = util.GFF3FeatureLine & { line: number };

/** The CDS lines of one protein, and the features above them, nearest first. */
export interface GeneModel {
  id: string;
  parts: Feature[];
  above: Feature[];
}

/** With more stops than this, the code or the assembly is the wrong one. */
const MAX_STOPPED_SHARE = 0.2;
const NO_PROTEIN_BELOW = /^(exon|intron|start_codon|stop_codon|.*utr|.*match.*)$/i;

const attribute = (feature: Feature | undefined, name: string): string | undefined =>
  feature?.attributes?.[name]?.join(',') || undefined;
/** Ensembl and NCBI put the kind of feature before its id. */
const bareId = (id: string): string => id.replace(/^(gene|transcript|CDS):|^(gene|rna|cds)-/, '').replace(/\s+/g, '_');

/** Collects the features of a GFF3 file, up to its FASTA section. */
export class FeatureTable {
  readonly features: Feature[] = [];
  readonly circular = new Set<string | null>();
  hasEnded = false;
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  add(text: string, line: number): void {
    this.hasEnded ||= /^(##FASTA|>)/.test(text);
    if (this.hasEnded || /^\s*(#|$)/.test(text)) return;
    const cells = text.split('\t');
    const refuse = (cause: string): Error => inputError(this.file, line, cause);
    if (cells.length < 8) throw refuse(`a GFF3 row has 9 tab-separated columns, but this has ${cells.length}`);
    if (/^\s*\w+ "/.test(cells[8]))
      throw refuse('is GTF, not GFF3. Convert it with gffread, or give the proteins as FASTA');
    if (NO_PROTEIN_BELOW.test(cells[2])) return;
    // Many files leave a percent sign bare, which the parser would refuse.
    const feature = {
      ...util.parseFeature(
        detached(text.trim().replace(/(%[0-9a-f]{2})+|%/gi, (run) => encodeURIComponent(querystring.unescape(run)))),
      ),
      line,
    };
    if (!(Number(feature.start) >= 1 && Number(feature.end) >= Number(feature.start)))
      throw refuse(`columns 4 and 5 must be a start and an end, but are ${quote(cells[3])} and ${quote(cells[4])}`);
    if (attribute(feature, 'Is_circular') === 'true') this.circular.add(feature.seq_id);
    this.features.push(feature);
  }

  /** The CDS lines under one transcript make one protein. Directly under a gene, those with one ID do. */
  geneModels(): GeneModel[] {
    const isCoding = ({ type }: Feature): boolean => type?.toUpperCase() === 'CDS';
    const byId = new Map(this.features.filter((each) => !isCoding(each)).map((each) => [attribute(each, 'ID'), each]));
    const models = new Map<string, GeneModel>();
    for (const part of this.features.filter(isCoding)) {
      for (const parent of part.attributes?.Parent ?? ['']) {
        const above: Feature[] = [];
        for (
          let next = byId.get(parent);
          next && !above.includes(next);
          next = byId.get(next.attributes?.Parent?.[0] ?? '')
        )
          above.push(next);
        const isTranscript = parent !== '' && !/gene$/.test(above[0]?.type ?? '');
        const name = isTranscript ? parent : (attribute(part, 'ID') ?? (parent || `${part.seq_id}_${part.start}`));
        const key = `${part.seq_id} ${name}`;
        const model = models.get(key) ?? {
          id: bareId(attribute(part, 'protein_id')?.replace(/^gnl\|[^|]*\|/, '') ?? name),
          parts: [],
          above,
        };
        models.set(key, model);
        model.parts.push(part);
      }
    }
    return [...models.values()];
  }
}

/** Translates each gene model from the genome, one contig at a time. */
export function gff3Parser(file: string, options: GeneModelOptions, tally: Tally): ProteinParser {
  const table = new FeatureTable(file);
  const records = new Map<GeneModel, ProteinRecord>();
  let waiting: Map<string | null, GeneModel[]> | undefined;
  let contig: { name: string; lines: string[] } | undefined;
  const modelsByContig = (): Map<string | null, GeneModel[]> => {
    waiting ??= Map.groupBy(
      table.geneModels().filter(({ parts: [first], above }) => {
        const isPseudo =
          attribute(first, 'pseudo') === 'true' || above.some(({ type }) => type?.startsWith('pseudogen'));
        if (isPseudo) tally.add('Pseudogenes, which have no protein', `line ${first.line}`);
        return !isPseudo;
      }),
      ({ parts }) => parts[0].seq_id,
    );
    return waiting;
  };
  const closeContig = (): void => {
    if (!contig) return;
    const { name, lines } = contig;
    const bases = lines.join('');
    const isCircular = table.circular.has(name);
    for (const model of modelsByContig().get(name) ?? [])
      records.set(model, proteinOf(file, model, bases, isCircular, options));
    modelsByContig().delete(name);
    contig = undefined;
  };
  const addBases = (raw: string, line: number): void => {
    const text = raw.trim();
    if (text[0] === '>') {
      closeContig();
      contig = { name: text.slice(1).trim().split(/\s/)[0], lines: [] };
    } else if (!/^[#;]/.test(text)) contig?.lines.push(basesOf(text, options.genome?.name ?? file, line));
  };
  return {
    add(text, line) {
      table.add(text, line);
      if (table.hasEnded && !options.genome) addBases(text, line);
    },
    async finish() {
      if (options.genome) await forEachLine(options.genome, addBases);
      closeContig();
      for (const [name, [{ parts }]] of modelsByContig()) {
        const cause = options.genome
          ? `${options.genome.name} has no contig ${quote(`${name}`)}`
          : `the bases of ${quote(`${name}`)} are missing. Give the genome's FASTA with --genome`;
        throw inputError(file, parts[0].line, cause);
      }
      const proteins = [...records.values()].sort((a, b) => a.line - b.line);
      const stopped = proteins.filter(({ flags }) => flags.some((flag) => flag.includes('stop')));
      if (stopped.length > Math.max(1, MAX_STOPPED_SHARE * proteins.length)) {
        const advice =
          "Check that the genome is the annotated assembly, or give NCBI's table with --genetic-code (4 for Mycoplasma, 6 for ciliates)";
        throw inputError(
          file,
          stopped[0].line,
          `${stopped.length} of ${proteins.length} coding sequences have a stop inside. ${advice}`,
        );
      }
      return proteins;
    },
  };
}

function proteinOf(
  file: string,
  model: GeneModel,
  bases: string,
  isCircular: boolean,
  options: GeneModelOptions,
): ProteinRecord {
  const { id, above } = model;
  const [{ line, strand, seq_id }] = model.parts;
  // Trans-spliced parts lie on both strands, and only the file knows their order.
  const direction = model.parts.every((part) => part.strand === strand) ? (strand === '-' ? -1 : 1) : 0;
  const ordered = model.parts.toSorted((a, b) => direction * (Number(a.start) - Number(b.start)));
  const [first] = ordered;
  const locus: Locus = {
    contig: `${seq_id}`,
    parts: ordered.map((part) => ({
      start: Number(part.start),
      end: Number(part.end),
      isReverse: part.strand === '-',
    })),
    phase: Number(first.phase) || 0,
  };
  if (locus.parts.some(({ end }) => end > bases.length * (isCircular ? 2 : 1)))
    throw inputError(
      file,
      line,
      `${quote(id)} runs past the end of ${quote(locus.contig)}. Check that the genome is the annotated assembly`,
    );
  const nearest = (name: string): string | undefined =>
    [first, ...above].map((each) => attribute(each, name)).find(Boolean);
  const code = Number(nearest('transl_table') ?? options.geneticCode ?? options.defaultCode ?? 1);
  if (!isGeneticCode(code))
    throw inputError(file, line, `${quote(`${nearest('transl_table')}`)} is not one of NCBI's genetic codes`);
  const top = above.at(-1);
  const gene = nearest('locus_tag') ?? (top && (top.attributes?.Parent?.[0] ?? attribute(top, 'ID')));
  const symbol = nearest('gene') ?? (top?.type?.endsWith('gene') ? attribute(top, 'Name') : undefined);
  const hasStart = !attribute(first, first.strand === '-' ? 'end_range' : 'start_range');
  return {
    id,
    description: describeProtein(nearest('product'), { GN: symbol }),
    line,
    gene: gene && bareId(gene),
    loci: [locus],
    ...readResidues(translate(bases, locus, code, hasStart), line),
  };
}
