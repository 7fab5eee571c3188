// The evaluation of Obozinski et al.: precision at fixed recall, and which differences are significant.
import {
  MIN_OBSERVATIONS,
  MODES,
  RECALLS,
  type RecallResult,
  TERM_SIZES,
  type TermSize,
} from '../../contract/evaluation.ts';
import { sum } from '../base/arrays.ts';
import type { Random } from '../base/random.ts';
import { ASPECTS, isRoot } from '../ontology/graph.ts';
import { bootstrapPrecisions, drawSamples } from './bootstrap.ts';
import { bestFirst, type Entries, entriesOn, type GroundTruth } from './entries.ts';
import { planRankings, sweepRankings } from './rankings.ts';
import { bootstrapWins, winLoss, zTestWins } from './significance.ts';

/** `sizes` are each term's training proteins; 0 leaves a term out. Yields after each aspect and size. */
export function* compareAtFixedRecall(
  truth: GroundTruth,
  byMethod: Entries[],
  sizes: Float64Array,
  random: Random,
): Generator<RecallResult[]> {
  const { graph } = truth;
  const termsOf = (aspect: RecallResult['aspect'], [least, most]: number[]): Uint8Array =>
    graph.aspects.map((own, term) =>
      Number(
        sizes[term] >= least && sizes[term] <= most && [ASPECTS[own], 'all'].includes(aspect) && !isRoot(graph, term),
      ),
    );
  const everyTerm = termsOf('all', TERM_SIZES['3-300']);
  const sorted = byMethod.map((entries) => bestFirst(entriesOn(entries, everyTerm)));
  const samples = drawSamples(truth.terms.length, random);
  for (const aspect of ['all', ...ASPECTS] as const) {
    for (const size of Object.keys(TERM_SIZES) as TermSize[]) {
      const wanted = termsOf(aspect, TERM_SIZES[size]);
      const own = sorted.map((entries) => entriesOn(entries, wanted));
      const byProtein = planRankings(truth, wanted, 'protein');
      const proteins = byProtein.positives.filter((count) => count > 0).length;
      yield MODES.flatMap((mode) => {
        const rankings = mode === 'term' ? planRankings(truth, wanted, mode) : byProtein;
        const results = own.map((entries) =>
          mode === 'joint'
            ? bootstrapPrecisions(byProtein, entries, proteins > 0 ? samples : [])
            : sweepRankings(rankings, entries).precisions,
        );
        return RECALLS.map((recall, level): RecallResult => {
          const precisions = results.map((each) => each[level]);
          const count = precisions[0].length;
          // Many terms, or many resamplings, of a few proteins are still a few observations.
          const wins = proteins < MIN_OBSERVATIONS ? [] : (mode === 'joint' ? bootstrapWins : zTestWins)(precisions);
          return {
            mode,
            aspect,
            size,
            recall,
            count,
            proteins,
            precision: precisions.map((each) => sum(each) / (count || 1)),
            wins,
            winLoss: winLoss(wins, own.length),
          };
        });
      });
    }
  }
}

/** The paper's two passes: a win on the held-out set counts only if the test set repeats it. */
export function confirm(heldOut: RecallResult[], test: RecallResult[]): RecallResult[] {
  return heldOut.map((result, i) => {
    const wins = result.wins.filter(({ winner, loser }) =>
      test[i].wins.some((win) => win.winner === winner && win.loser === loser),
    );
    const proteins = Math.min(result.proteins, test[i].proteins);
    return { ...result, proteins, wins, winLoss: winLoss(wins, result.precision.length) };
  });
}
