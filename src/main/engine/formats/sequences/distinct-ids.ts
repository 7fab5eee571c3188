// Gene models may use one id at several places. Each place is a gene of its own, and needs an id of its own.
import { quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { cover, overlap } from './locations.ts';
import type { ProteinRecord } from './protein-record.ts';

export function withDistinctIds(records: ProteinRecord[], tally: Tally): ProteinRecord[] {
  separateGenes(records, tally);
  const taken = new Set(records.map(({ id }) => id));
  return [...Map.groupBy(records, ({ id }) => id).values()]
    .flatMap((named) => {
      if (named.length === 1) return named;
      const byPlace = Map.groupBy(named, ({ loci, sequence }) =>
        JSON.stringify([loci?.[0]?.contig, loci?.[0]?.parts, sequence]),
      );
      const [first, ...others] = [...byPlace.values()].map((alike) => merged(alike, tally));
      for (const record of others) {
        const { id, aliases = [], transcript, gene, line } = record;
        record.id = freeId(id, [aliases[0], transcript, gene], taken);
        record.aliases = [...aliases.filter((alias) => alias !== record.id), id];
        const kind =
          record.sequence === first.sequence
            ? 'Identical proteins at a further locus, each a gene of its own'
            : 'Different proteins under one id, told apart';
        tally.add(kind, `${quote(id)} on line ${line} is ${quote(record.id)}`);
      }
      return [first, ...others];
    })
    .sort((a, b) => a.line - b.line);
}

/** Transcripts that differ only outside their CDS share a protein. */
function merged([first, ...rest]: ProteinRecord[], tally: Tally): ProteinRecord {
  for (const { id, line, transcript } of rest) {
    if (transcript && transcript !== first.transcript) first.aliases = [...(first.aliases ?? []), transcript];
    else tally.add('Identical repeated records, read once', `${quote(id)}, line ${line}, repeats line ${first.line}`);
  }
  return first;
}

function freeId(id: string, candidates: (string | undefined)[], taken: Set<string>): string {
  let free = candidates.find((each) => each && !taken.has(each));
  for (let copy = 2; !free || taken.has(free); copy++) free = `${id}_${copy}`;
  taken.add(free);
  return free;
}

/** A gene lies on one contig. Where only a name such as `tnpA` ties proteins together, they must also overlap. */
function separateGenes(records: ProteinRecord[], tally: Tally): void {
  const byGene = Map.groupBy(
    records.filter(({ gene, loci }) => gene && loci?.length),
    ({ gene }) => gene as string,
  );
  const taken = new Set(byGene.keys());
  const areOneGene = (a: ProteinRecord, b: ProteinRecord): boolean => {
    const [[first], [second]] = [a.loci ?? [], b.loci ?? []];
    const isNameOnly = !b.locusTag && !b.transcript && b.description.endsWith(`GN=${a.gene}`);
    return first.contig === second.contig && (!isNameOnly || overlap(cover(first.parts), cover(second.parts)) > 0);
  };
  for (const [gene, members] of byGene) {
    const places: ProteinRecord[][] = [];
    for (const record of members)
      if (!places.find((place) => place.some((other) => areOneGene(other, record)))?.push(record))
        places.push([record]);
    for (const place of places.slice(1)) {
      const id = freeId(gene, [], taken);
      tally.add(
        'Genes at a further locus under one id, told apart',
        `${quote(gene)} on line ${place[0].line} is ${quote(id)}`,
      );
      for (const record of place)
        Object.assign(record, { gene: id, geneAliases: [...(record.geneAliases ?? []), gene] });
    }
  }
}
