import { inputError, quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { bareId } from '../text/identifiers.ts';
import { type Bases, type ContigVisitor, contigCollector, readContigs } from './bases.ts';
import {
  contigCode,
  type GeneModelOptions,
  MAX_KEPT_BASES,
  type PartReader,
  partReader,
  proteinOf,
} from './gene-model.ts';
import { isGeneticCode, isStartCodon, translate } from './genetic-codes.ts';
import { type Coding, type CodonCheck, codingSequences, Hierarchy, isTransSpliced } from './gff-coding.ts';
import { attribute, type Feature, FeatureTable } from './gff-features.ts';
import { geneModelOf, isPseudogene, otherGenesOf } from './gff-models.ts';
import type { Contig, Part, ProteinParser, ProteinRecord } from './protein-record.ts';

export interface GffModels {
  /** In the file's order. Where the bases are missing, a record is set aside but keeps its locus. */
  proteins: { record: ProteinRecord; coding: Coding }[];
  contigs: Contig[];
  isGtf: boolean;
}

/** With more stops than this, the code or the assembly is the wrong one. */
const MAX_STOPPED_SHARE = 0.2;

/** Reads the gene models of GFF3 or GTF, and translates them one contig at a time. */
export class GffReader {
  private readonly table: FeatureTable;
  private readonly embedded: Parameters<ContigVisitor>[] = [];
  private readonly collector: ReturnType<typeof contigCollector>;
  private readonly models: Omit<GffModels, 'isGtf'> = { proteins: [], contigs: [] };
  /** Trans-spliced pieces, with their bases, until every contig has been seen. */
  private readonly pieces: { coding: Coding; bases: ReturnType<PartReader>[]; code: number }[] = [];
  private totalLength = 0;
  private readonly options: GeneModelOptions;
  private readonly tally: Tally;

  constructor(file: string, options: GeneModelOptions, tally: Tally) {
    [this.options, this.tally] = [options, tally];
    this.table = new FeatureTable(tally);
    this.collector = contigCollector(file, (...contig) => this.embedded.push(contig));
  }

  add(text: string, line: number): void {
    if (!this.table.add(text, line) && !this.options.genome) this.collector.add(text, line);
  }

  async finish(): Promise<GffModels> {
    const { genome } = this.options;
    const waiting = this.table.byContig;
    const visit: ContigVisitor = (name, bases, header) => {
      const listed = [name, bareId(name), name.split('|').findLast(Boolean) ?? ''].find((each) => waiting.has(each));
      this.addContig(listed ?? name, bases, header);
    };
    this.collector.close();
    for (const contig of this.embedded) visit(...contig);
    if (genome) await readContigs(genome, visit);
    for (const name of waiting.keys()) this.addContig(name, undefined, '');
    this.joinPieces();
    this.models.proteins.sort((a, b) => a.record.line - b.record.line);
    return { ...this.models, isGtf: this.table.isGtf };
  }

  private addContig(name: string, bases: Bases | undefined, header: string): void {
    const { options, tally, table } = this;
    const features = table.byContig.get(name) ?? [];
    table.byContig.delete(name);
    const region = features.find(({ attributes }) => attributes.has('is_circular') || attributes.has('genome'));
    const isCircular = /^true$/i.test(attribute(region, 'is_circular') ?? '') || /\[topology=circular\]/.test(header);
    const { code, organelle } = contigCode(
      [
        name,
        attribute(region, 'genome') ?? '',
        ...(header.match(/\[location=\w+|\b(mitochondrion|chloroplast)\b/) ?? []),
      ],
      options,
    );
    const missing = options.genome
      ? `${options.genome.name} has no contig ${quote(name)}`
      : `the bases of ${quote(name)} are missing. Give the genome's FASTA with --genome`;
    const read = bases ? partReader({ name, isCircular }, bases) : (): { problem: string } => ({ problem: missing });
    const hierarchy = new Hierarchy(features);
    const all = codingSequences(
      features,
      hierarchy,
      bases && { ...codonCheck(read, code), circle: isCircular ? bases.length : undefined },
    );
    const { pseudo = [], real = [] } = Object.groupBy(all, ({ parts, above }) =>
      isPseudogene([parts[0], ...above]) ? 'pseudo' : 'real',
    );
    for (const { parts } of pseudo) tally.add('Pseudogenes, which have no protein', `line ${parts[0].line}`);
    if (organelle && bases && real.some(({ parts }) => !attribute(parts[0], 'transl_table')))
      tally.add(`Contigs taken as ${organelle}, and read with genetic code ${code}`, quote(name));
    const marksStarts =
      real.filter(({ beside }) => beside.some(({ type }) => type === 'start_codon')).length * 2 > real.length;
    for (const coding of real) {
      if (coding.repeated) tally.add('Repeated CDS rows, read once', `line ${coding.repeated.line}`);
      if (isTransSpliced(coding.parts[0])) this.pieces.push({ coding, bases: coding.parts.map(read), code });
      else
        this.models.proteins.push({
          record: proteinOf(geneModelOf(coding, marksStarts, table.taxon), read, code, tally),
          coding,
        });
    }
    const length = bases?.length ?? table.lengths.get(name) ?? 0;
    const { contigs } = this.models;
    contigs.push({ name, length, isCircular, bases, otherGenes: otherGenesOf(features, hierarchy, all, pseudo) });
    const wasKept = this.totalLength <= MAX_KEPT_BASES;
    this.totalLength += bases?.length ?? 0;
    if (this.totalLength > MAX_KEPT_BASES)
      for (const contig of wasKept ? contigs : contigs.slice(-1)) contig.bases = undefined;
  }

  private joinPieces(): void {
    const nameOf = ({ parts: [first], transcript }: Coding): string =>
      `${attribute(first, 'id') ?? attribute(first, 'protein_id') ?? transcript ?? first.line}`;
    const rank = (row: Feature): number => Number.parseInt(attribute(row, 'part') ?? '', 10) || row.line;
    for (const pieces of Map.groupBy(this.pieces, ({ coding }) => nameOf(coding)).values()) {
      const rows = pieces.flatMap(({ coding, bases }) => coding.parts.map((row, i) => ({ row, bases: bases[i] })));
      rows.sort((a, b) => rank(a.row) - rank(b.row));
      const coding = { ...pieces[0].coding, parts: rows.map(({ row }) => row) };
      const model = geneModelOf(coding, false, this.table.taxon);
      const { parts, contig } = model.locus;
      for (const [i, { row }] of rows.entries()) if (row.contig !== contig) parts[i].contig = row.contig;
      const read = (part: Part): ReturnType<PartReader> => rows[parts.indexOf(part)]?.bases ?? '';
      this.models.proteins.push({ record: proteinOf(model, read, pieces[0].code, this.tally), coding });
    }
  }
}

function codonCheck(read: PartReader, fallback: number): CodonCheck {
  const basesOf = (parts: Feature[]): string =>
    parts
      .map((part) => (part.problem ? '' : read(part)))
      .filter((each) => typeof each === 'string')
      .join('');
  const codeOf = (part: Feature): number => [Number(attribute(part, 'transl_table'))].find(isGeneticCode) ?? fallback;
  return {
    endsInStop: (parts) => translate(basesOf(parts.slice(-2)).slice(-3), codeOf(parts[0])) === '*',
    begins: (part) => isStartCodon(basesOf([part]).slice(0, 3), codeOf(part)),
  };
}

export function gffParser(file: string, options: GeneModelOptions, tally: Tally): ProteinParser {
  const reader = new GffReader(file, options, tally);
  return {
    add: (text, line) => reader.add(text, line),
    async finish() {
      const { proteins, contigs } = await reader.finish();
      const records = proteins.map(({ record }) => record);
      checkStops(file, records, tally);
      return { records, contigs };
    },
  };
}

/** Many stops inside proteins have one cause, which may hold for the whole genome or for a contig. */
function checkStops(file: string, records: ProteinRecord[], tally: Tally): void {
  const stoppedIn = (some: ProteinRecord[]): ProteinRecord[] =>
    some.filter(({ flags }) => flags.some((flag) => flag.includes('stop')));
  const stopped = stoppedIn(records);
  if (stopped.length > Math.max(1, MAX_STOPPED_SHARE * records.filter(({ setAside }) => !setAside).length)) {
    const advice =
      "Check that the genome is the annotated assembly, or give NCBI's table with --genetic-code (4 for Mycoplasma, 6 for ciliates)";
    throw inputError(
      file,
      stopped[0].line,
      `${stopped.length} of ${records.length} coding sequences have a stop inside. ${advice}`,
    );
  }
  for (const [contig, own] of Map.groupBy(records, ({ loci }) => loci?.[0]?.contig ?? ''))
    if (stoppedIn(own).length * 2 > own.length)
      tally.add(
        "Contigs where most proteins have a stop inside; an organelle's genetic code is a likely cause, which transl_table on each CDS would give",
        quote(contig),
      );
}
