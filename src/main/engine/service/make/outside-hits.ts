import { inputError, quote } from '../../base/errors.ts';
import { startStage, Tally, type Task } from '../../base/task.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { readBlastTable } from '../../formats/tables/blast-table.ts';
import { joinKey } from '../../formats/text/identifiers.ts';
import { fileSource } from '../../formats/text/lines.ts';
import type { HomologyModel } from '../../predict/sources/homology/index.ts';
import { bestChains, type Chain } from '../../search/chains.ts';
import { rawScore } from '../../search/scoring.ts';
import { countOf, sequenceAt } from '../../search/sequences.ts';

/** Lists are cut back to the best when they reach this length, which bounds the memory. */
const MAX_PENDING = 512;

/**
 * Reads another tool's hits as each protein's candidates. They are aligned again in our own scoring, since
 * the probabilities are calibrated on that, and the curator sees the alignments.
 */
export async function readOutsideHits(
  file: string,
  proteins: ProteinRecord[],
  donorIds: string[],
  { targets }: HomologyModel,
  representatives: Int32Array,
  task: Task,
): Promise<Chain[][]> {
  const numbered = (ids: string[]): Map<string, number> => new Map(ids.map((id, i) => [joinKey(id), i]));
  const [queries, donors] = [numbered(proteins.map(({ id }) => id)), numbered(donorIds)];
  const chains = proteins.map((): Chain[] => []);
  const best = (own: Chain[]): Chain[] =>
    bestChains(
      [...new Map(own.sort((a, b) => a.score - b.score).map((chain) => [chain.target, chain])).values()],
      targets,
    ).flat();
  const tally = new Tally();
  let unknownId: string | undefined;
  startStage(task, 'Reading the hits');
  await readBlastTable(fileSource(file, task.signal), (row) => {
    const [query, named] = [queries.get(joinKey(row.query)), donors.get(joinKey(row.target))];
    if (query === undefined || named === undefined) {
      unknownId ??=
        query === undefined
          ? `${quote(row.query)} is not among the proteins`
          : `${quote(row.target)} is not in the reference`;
      return tally.add(
        `Hits not used, because ${query === undefined ? 'their query is not among the proteins' : 'their target is not in the reference'}`,
      );
    }
    // A redundant protein is not in the index, and is aligned as the one that stands for it.
    const target = representatives[named - countOf(targets)] ?? named;
    // A search counts the stop that ends a sequence.
    if (
      row.queryEnd > proteins[query].sequence.length + 1 ||
      (target === named && row.targetEnd > sequenceAt(targets, target).length + 1)
    )
      return tally.add(
        'Hits not used, because they run past the end of a sequence, which must have changed',
        `line ${row.line}`,
      );
    const diagonals = [row.targetStart - row.queryStart, row.targetEnd - row.queryEnd];
    const place = {
      lowDiagonal: Math.min(...diagonals),
      highDiagonal: Math.max(...diagonals),
      queryStart: row.queryStart - 1,
      queryEnd: row.queryEnd,
    };
    if (chains[query].push({ target, score: rawScore(row.bits), ...place }) >= MAX_PENDING)
      chains[query] = best(chains[query]);
  });
  if (chains.every(({ length }) => length === 0))
    throw inputError(
      file,
      undefined,
      `has no usable hit${unknownId ? `: ${unknownId}` : ''}. Search the proteins against what "ontoscribe reference sequences" writes`,
    );
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  return chains.map(best);
}
