// Matches the gene models of a file to a genome's proteins. Ids get renumbered, so place and sequence come first.
import { totalLength } from '../formats/sequences/locations.ts';
import type { Locus, ProteinRecord } from '../formats/sequences/protein-record.ts';
import type { Genome } from './genome.ts';
import type { Resolver } from './resolver.ts';

export interface Join {
  /** For each model. */
  proteins: (number | undefined)[];
  /** The models whose id names a protein that they cannot encode. */
  contradicted: number[];
  /** So many ids are contradicted that none was believed. */
  isRenumbered: boolean;
}

const MAX_CONTRADICTED_SHARE = 0.2;
const MIN_SAME_RESIDUES = 0.9;

/** The last base is left out, since files disagree on whether the stop codon belongs to the CDS. */
function placeOf({ contig, parts }: Locus): string {
  const ends = parts.flatMap(({ start, end, isReverse }) => (isReverse ? [-end, -start] : [start, end]));
  return `${contig} ${ends.slice(0, -1)}`;
}

function canEncode({ sequence, loci: [locus] = [] }: ProteinRecord, protein: string): boolean {
  if (!sequence) {
    const codons = locus ? Math.floor((totalLength(locus.parts) - locus.phase) / 3) : Number.NaN;
    return Math.abs(codons - protein.length) <= 1;
  }
  // A start codon, a selenocysteine or another genetic code may change a few residues.
  const same = [...sequence].filter((residue, i) => residue === protein[i]).length;
  return Math.abs(sequence.length - protein.length) <= 1 && same >= MIN_SAME_RESIDUES * protein.length;
}

/** A model's `sequence` is empty if its bases are not at hand. */
export function joinModels(genome: Genome, resolver: Resolver, models: ProteinRecord[]): Join {
  const placed = genome.proteins.flatMap(({ loci = [] }, protein) =>
    loci.map((locus) => ({ protein, place: placeOf(locus) })),
  );
  const byPlace = Map.groupBy(placed, ({ place }) => place);
  const bySequence = Map.groupBy(genome.proteins.keys(), (protein) => genome.proteins[protein].sequence);
  const contradicted: number[] = [];
  const matches = models.map((model, i) => {
    const fits = (protein: number): boolean => canEncode(model, genome.proteins[protein].sequence);
    const ids = [model.id, model.transcript, ...(model.aliases ?? []), model.gene].filter((id) => id !== undefined);
    const named = ids.map((id) => resolver.resolve(id).proteins).filter((found) => found.length > 0);
    const choose = (options: number[]): number | undefined =>
      [options, ...named.map((found) => found.filter((each) => options.includes(each)))].find(
        (some) => some.length === 1,
      )?.[0];
    const here = (model.loci ?? []).flatMap((locus) => byPlace.get(placeOf(locus)) ?? []).map(({ protein }) => protein);
    const sure = choose(here.filter(fits)) ?? choose((model.sequence && bySequence.get(model.sequence)) || []);
    const byId = choose(
      [...new Set(named.flat())].filter((each) => fits(each) && (here.length === 0 || here.includes(each))),
    );
    if (
      named.length > 0 &&
      model.loci?.length &&
      (sure === undefined ? byId === undefined : !named.flat().includes(sure))
    )
      contradicted.push(i);
    return { sure, byId, isNamed: named.length > 0 };
  });
  const isRenumbered =
    contradicted.length > Math.max(1, MAX_CONTRADICTED_SHARE * matches.filter(({ isNamed }) => isNamed).length);
  const taken = new Set(matches.map(({ sure }) => sure));
  const proteins = matches.map(({ sure, byId }) => sure ?? (isRenumbered || taken.has(byId) ? undefined : byId));
  return { proteins, contradicted: contradicted.filter((i) => proteins[i] === undefined), isRenumbered };
}
