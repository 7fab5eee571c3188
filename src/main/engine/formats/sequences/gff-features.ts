// The rows of GFF3 and GTF, as features with ids and parents.
import querystring from 'node:querystring';
import { quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { detached } from '../text/lines.ts';
import type { Part } from './protein-record.ts';

export interface Feature extends Part {
  contig: string;
  line: number;
  /** In lower case, like the names of the attributes. */
  type: string;
  /** NaN if not given. */
  phase: number;
  attributes: Map<string, string[]>;
  /** Why the row cannot be right. */
  problem?: string;
}

/** Rows of these types only add to their transcript. */
export const TRANSCRIPT_PART = /^(exon|stop_codon|start_codon|.*selenocysteine)$/;
const UNUSED_TYPE = /^(intron|.*utr|.*match.*|.*repeat.*)$/;
const ATTRIBUTES = new Set(
  `id parent derives_from name alias locus_tag old_locus_tag gene gene_name gene_id geneid transcript_id protein_id proteinid
  orig_protein_id product description dbxref db_xref ec_number transl_table transl_except exception part partial start_range end_range
  pseudo pseudogene gene_biotype ncrna_class is_circular genome note`.split(/\s+/),
);
const LISTS = /^(parent|alias|dbxref|db_xref|ec_number|old_locus_tag)$/;

export const attribute = (feature: Feature | undefined, name: string): string | undefined =>
  feature?.attributes.get(name)?.[0] || undefined;

/** GTF writes `name "value"`, and AUGUSTUS a bare id on its genes and transcripts. */
export const isGtfColumn = (column: string): boolean =>
  /^\s*\w+ +[^=\s][^=;]*(;|$)|^\s*\w+ +"|^[^\s=;]{2,}$/.test(column);

/** The nine columns. Undefined for a line that is no feature. */
export function gffColumns(text: string): string[] | undefined {
  let cells = text.split('\t');
  // Editors turn tabs into spaces.
  if (cells.length < 8)
    cells =
      /^\s*(\S+)\s+(\S.*?)\s+(\S+)\s+(\d+)\s+(\d+)\s+(\S+)\s+([-+.?])\s+([\d.])(?:\s+(.*))?$/.exec(text)?.slice(1) ??
      [];
  if (cells.length < 8) return undefined;
  const last = cells.slice(8).join(' ').trim();
  // A spreadsheet quotes a cell that holds a comma or a quotation mark.
  const unquoted = (cell: string): string => (/^".*"$/.test(cell) ? cell.slice(1, -1).replaceAll('""', '"') : cell);
  return [...cells.slice(0, 8).map((cell) => cell.trim()), last].map(unquoted);
}

function parseAttributes(column: string, type: string): Map<string, string[]> {
  const attributes = new Map<string, string[]>();
  const add = (name: string, values: string[]): void => {
    if (ATTRIBUTES.has(name)) attributes.set(name, [...(attributes.get(name) ?? []), ...values]);
  };
  if (!isGtfColumn(column)) {
    for (const pair of column.split(';')) {
      const [, key, text] = /^\s*([^=]*?)\s*(?:=\s*(.*?)\s*)?$/s.exec(pair) as (string | undefined)[];
      const [name, value] = [`${key}`.toLowerCase(), text?.replace(/^"(.*)"$/, '$1') ?? 'true'];
      add(
        name,
        (LISTS.test(name) ? value.split(',') : [value]).map((each) => querystring.unescape(each.trim())),
      );
    }
    return attributes;
  }
  if (!/\s/.test(column)) return attributes.set('id', [column]);
  for (const [, name, quoted, bare] of column.matchAll(/(\w+) +(?:"([^"]*)"|([^;\s]+))/g))
    add(name.toLowerCase(), [quoted ?? bare]);
  // NCBI gives the genes of bacteria a transcript id that means nothing.
  if (/^(un(assigned|known)_transcript|$)/.test(attributes.get('transcript_id')?.[0] ?? ''))
    attributes.delete('transcript_id');
  const [gene, transcript] = [attributes.get('gene_id'), attributes.get('transcript_id')];
  const isPart = type === 'cds' || TRANSCRIPT_PART.test(type);
  const [id, parent] = isPart ? [undefined, transcript ?? gene] : type === 'gene' ? [gene] : [transcript, gene];
  if (id) attributes.set('id', id);
  if (parent) attributes.set('parent', parent);
  return attributes;
}

/** Collects the features of a GFF3 or GTF file by contig. */
export class FeatureTable {
  readonly byContig = new Map<string, Feature[]>();
  /** As `##sequence-region` gives them. */
  readonly lengths = new Map<string, number>();
  /** The organism that the file names first. */
  taxon: string | undefined;
  isGtf = false;
  private inBases = false;
  private contig = '';
  private readonly lastByType = new Map<string, Pick<Feature, 'type' | 'attributes'> & { column: string }>();
  private readonly tally: Tally;

  constructor(tally: Tally) {
    this.tally = tally;
  }

  /** False for a line of a FASTA section. In files that were joined, more features follow one. */
  add(text: string, line: number): boolean {
    if (text[0] === '>' || /^##FASTA/i.test(text)) this.inBases = true;
    else if (this.inBases && text.includes('\t') && text.split('\t').length >= 8) this.inBases = false;
    const [, name, length] = (text[0] === '#' && /^##sequence-region\s+(\S+)\s+1\s+(\d+)/.exec(text)) || [];
    if (name) this.lengths.set(detached(name), Number(length));
    if (this.inBases) return false;
    if (this.byContig.size <= 1) this.taxon ??= /(?:^##species .*\bid=|\tregion\t.*\btaxon:)(\d+)/.exec(text)?.[1];
    if (/^\s*("?#|$)/.test(text)) return true;
    const cells = gffColumns(text);
    if (cells) this.addRow(cells, line);
    else
      this.tally.add('Lines passed over, since they lack the 9 columns of a feature', `line ${line}: ${quote(text)}`);
    return true;
  }

  /** The rows of one CDS repeat their attributes, and of an exon only the parent matters. Both are held once. */
  private attributesOf(kind: string, column: string): Pick<Feature, 'type' | 'attributes'> {
    const last = this.lastByType.get(kind);
    if (last?.column === column) return last;
    const [type, text] = [last?.type ?? detached(kind), detached(column)];
    let attributes = parseAttributes(text, type);
    if (TRANSCRIPT_PART.test(type)) {
      const parent = attributes.get('parent') ?? [];
      if (last && `${last.attributes.get('parent')}` === `${parent}`) return last;
      attributes = new Map([['parent', parent]]);
    }
    this.isGtf ||= type === 'cds' && isGtfColumn(text);
    this.lastByType.set(type, { type, column: text, attributes });
    return { type, attributes };
  }

  private addRow([name, , kind, from, to, , strand, phase, column]: string[], line: number): void {
    if (UNUSED_TYPE.test(kind.toLowerCase())) return;
    if (name !== this.contig) this.contig = detached(querystring.unescape(name));
    const { contig } = this;
    const { type, attributes } = this.attributesOf(kind.toLowerCase(), column);
    const [start, end] = [Number(from), Number(to)];
    const feature: Feature = {
      contig,
      line,
      type,
      start,
      end,
      isReverse: /^-1?$/.test(strand),
      phase: Number(phase || '.'),
      attributes,
    };
    if (!(Number.isInteger(start) && Number.isInteger(end) && start >= 1 && end >= start))
      feature.problem = `columns 4 and 5 of line ${line} must be a start and an end, but are ${quote(from)} and ${quote(to)}`;
    else if (type === 'cds' && !/^[012.]?$/.test(phase))
      feature.problem = `the phase on line ${line} must be 0, 1 or 2, but is ${quote(phase)}`;
    else if (type === 'cds' && !/^([+-]1?|1|\?)$/.test(strand))
      feature.problem = `the strand on line ${line} must be + or -, but is ${quote(strand)}`;
    const features = this.byContig.get(contig) ?? [];
    this.byContig.set(contig, features);
    features.push(feature);
  }
}
