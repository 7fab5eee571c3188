// Which CDS rows of a contig make one protein, and which transcript and gene they belong to.
import { attribute, type Feature, TRANSCRIPT_PART } from './gff-features.ts';
import { overlap, totalLength } from './locations.ts';

/** The CDS rows of one protein, in the order of translation. */
export interface Coding {
  parts: Feature[];
  /** Its transcript's id, whether or not that has a row. */
  transcript?: string;
  /** The features above it, nearest first. */
  above: Feature[];
  /** The exons and codons under the same parent. */
  beside: Feature[];
  /** A row that the file repeats. */
  repeated?: Feature;
}

/** What the bases say of some parts. */
export interface CodonCheck {
  endsInStop(parts: Feature[]): boolean;
  begins(part: Feature): boolean;
  /** The contig's length, if it is circular. */
  circle?: number;
}

/** Ribosomal slippage and RNA editing read a few bases twice. */
export const MAX_OVERLAP = 10;

export const isGene = ({ type }: Feature): boolean => type.endsWith('gene');
const isProtein = ({ type }: Feature): boolean => type === 'protein' || type === 'polypeptide';
export const isTransSpliced = (part: Feature): boolean =>
  /trans.splic/i.test(attribute(part, 'exception') ?? '') || (part.type === 'cds' && part.attributes.has('part'));
const parentIds = (feature: Feature): string[] =>
  feature.attributes.get('parent') ?? feature.attributes.get('derives_from') ?? [];

/** Finds features by id. Joined files repeat ids, and converters give a transcript its gene's. */
export class Hierarchy {
  private readonly byId: Map<string | undefined, Feature[]>;
  private readonly children = new Map<Feature | string, Feature[]>();

  constructor(features: Feature[]) {
    const isPart = ({ type }: Feature): boolean => TRANSCRIPT_PART.test(type);
    this.byId = Map.groupBy(
      features.filter((each) => each.type !== 'cds' && !isPart(each)),
      (each) => attribute(each, 'id'),
    );
    for (const part of features.filter(isPart)) {
      for (const id of parentIds(part)) {
        const parent = this.find(id, part) ?? id;
        if (!this.children.get(parent)?.push(part)) this.children.set(parent, [part]);
      }
    }
  }

  find(id: string, child: Feature, taken: Feature[] = []): Feature | undefined {
    const named = (this.byId.get(id) ?? []).filter((each) => each !== child && !taken.includes(each));
    const around = named.filter((each) => overlap(each, child) > 0);
    const likely = around.length > 0 && !isTransSpliced(child) ? around : named;
    return likely.find((each) => !isGene(each)) ?? likely[0];
  }

  /** The feature and those above it. */
  lineage(feature: Feature | undefined): Feature[] {
    const chain: Feature[] = [];
    for (let next = feature; next; next = this.find(parentIds(next)[0] ?? '', next, chain)) chain.push(next);
    return chain;
  }

  partsOf(parent: Feature | string): Feature[] {
    return this.children.get(parent) ?? [];
  }
}

export function codingSequences(features: Feature[], hierarchy: Hierarchy, check: CodonCheck | undefined): Coding[] {
  const groups = new Map<string, Coding>();
  for (const part of features) {
    if (part.type !== 'cds') continue;
    for (const { key, ...parent } of parentsOf(part, hierarchy)) {
      const group = groups.get(key) ?? { ...parent, parts: [] };
      groups.set(key, group);
      group.parts.push(part);
    }
  }
  return [...groups.values()].flatMap((group) =>
    splitById(group.parts).flatMap((rows) => {
      const distinct = new Map(rows.toReversed().map((row) => [`${row.start} ${row.end} ${row.isReverse}`, row]));
      const kept = new Set(distinct.values());
      const repeated = rows.find((row) => !kept.has(row));
      const parts = inOrder(
        rows.filter((row) => kept.has(row)),
        group.above,
        check?.circle,
      );
      return splitAtStops(parts, group, check).map((own) => ({ ...group, parts: own, repeated }));
    }),
  );
}

/** A CDS row counts once for each transcript that it names. Its gene, or TAIR's protein, among them adds none. */
function parentsOf(part: Feature, hierarchy: Hierarchy): (Omit<Coding, 'parts'> & { key: string })[] {
  const accession = attribute(part, 'protein_id');
  const named = [...new Set(parentIds(part))].map((id) => {
    const above = hierarchy.lineage(hierarchy.find(id, part)).filter((each) => !isProtein(each));
    // In GTF a parent may have no row, and is the gene where there is no transcript.
    const isTranscript = above[0]
      ? !isGene(above[0])
      : id !== attribute(part, 'gene_id') || id === attribute(part, 'transcript_id');
    return { id: attribute(above[0], 'id') ?? id, above, isTranscript };
  });
  const transcripts = named.filter(({ isTranscript }) => isTranscript);
  const listed = transcripts.filter(({ above }) => above.length > 0);
  const genes = named.find(({ isTranscript }) => !isTranscript)?.above ?? [];
  const chosen = new Map(
    ([listed, transcripts, named.slice(0, 1)].find((some) => some.length > 0) ?? []).map((each) => [each.id, each]),
  );
  if (chosen.size === 0) {
    const tie =
      accession ?? ['transcript_id', 'locus_tag', 'id', 'name'].map((name) => attribute(part, name)).find(Boolean);
    return [
      { key: tie ? `\t${tie}` : `${part.line}`, transcript: attribute(part, 'transcript_id'), above: [], beside: [] },
    ];
  }
  return [...chosen.values()].map(({ id, above, isTranscript }) => ({
    key: [id, above[0]?.line ?? attribute(part, 'gene_id'), accession].join('\t'),
    transcript: isTranscript ? id : undefined,
    above: isTranscript && !above.some(isGene) ? [...above, ...genes] : above,
    beside: hierarchy.partsOf(above[0] ?? id),
  }));
}

/** Most files give each exon's row an ID of its own. IDs tell proteins apart only if they overlap or have several rows. */
function splitById(rows: Feature[]): Feature[][] {
  const byId = [...Map.groupBy(rows, (row) => attribute(row, 'id')).values()];
  const differ = (a: Feature, b: Feature): boolean => a.start !== b.start || a.end !== b.end;
  const sorted = rows.toSorted((a, b) => a.start - b.start);
  const overlaps = sorted.some(
    (row, i) => i > 0 && differ(row, sorted[i - 1]) && overlap(row, sorted[i - 1]) > MAX_OVERLAP,
  );
  const areSpliced = byId.every((own) => own.some((row) => differ(row, own[0])));
  const hasOwnIds = byId.length === rows.length && rows.length > 2;
  return (overlaps && !hasOwnIds) || areSpliced || (overlaps && rows.every((row) => totalLength([row]) % 3 === 0))
    ? byId
    : [rows];
}

/** Only the file knows the order of trans-spliced parts. */
function inOrder(parts: Feature[], above: Feature[], circle: number | undefined): Feature[] {
  const number = (part: Feature): number => Number.parseInt(attribute(part, 'part') ?? '', 10);
  if (parts.every((part) => number(part) > 0)) return parts.toSorted((a, b) => number(a) - number(b));
  const [{ isReverse }] = parts;
  if (above.some(isTransSpliced) || parts.some((part) => isTransSpliced(part) || part.isReverse !== isReverse))
    return parts;
  const sorted = parts.toSorted((a, b) => a.start - b.start);
  if (sorted.length > 1 && sorted[0].start === 1 && sorted.at(-1)?.end === circle) {
    // The gene crosses the origin, and the rest of the circle is the widest gap.
    const gaps = sorted.map((part, i) => (i > 0 ? part.start - sorted[i - 1].end : 0));
    sorted.push(...sorted.splice(0, gaps.indexOf(Math.max(...gaps))));
  }
  return isReverse ? sorted.reverse() : sorted;
}

/** Rows that share only a gene or a name, or a transcript of several cistrons, may be several proteins. */
function splitAtStops(parts: Feature[], { transcript, above }: Coding, check: CodonCheck | undefined): Feature[][] {
  const hasParent = transcript !== undefined || above.length > 0;
  const startsAnother = (before: Feature[], next: Feature): boolean => {
    const last = before[before.length - 1];
    const shares = (name: string): boolean =>
      attribute(next, name) !== undefined && attribute(next, name) === attribute(last, name);
    if (isTransSpliced(next) || (hasParent && (shares('id') || shares('protein_id')))) return false;
    const isTied = transcript !== undefined || shares('id');
    if (next.isReverse !== last.isReverse) return !isTied;
    if ((totalLength(before) - (before[0].phase || 0)) % 3 !== 0 || next.phase > 0) return false;
    return check ? check.endsInStop(before) && (!isTied || check.begins(next)) : !isTied && !hasParent;
  };
  const proteins = [[parts[0]]];
  for (const part of parts.slice(1)) {
    const open = proteins[proteins.length - 1];
    if (startsAnother(open, part)) proteins.push([part]);
    else open.push(part);
  }
  return proteins;
}
