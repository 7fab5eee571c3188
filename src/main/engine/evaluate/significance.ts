import jStat from 'jstat';
import { MIN_OBSERVATIONS, type Win } from '../../contract/evaluation.ts';
import { range, sum } from '../base/arrays.ts';

const CONFIDENCE = 0.95;
const WINNING_CHANCE = 0.9;

function winsBy(methods: number, pValueIfBetter: (winner: number, loser: number) => number | undefined): Win[] {
  return range(methods).flatMap((winner) =>
    range(methods).flatMap((loser) => {
      const p = winner === loser ? undefined : pValueIfBetter(winner, loser);
      return p === undefined ? [] : [{ winner, loser, p }];
    }),
  );
}

/** From each method's paired precisions. A wins if the confidence ellipsoid of all the means lies on its side. */
export function zTestWins(precisions: number[][]): Win[] {
  const count = precisions[0].length;
  if (count < MIN_OBSERVATIONS || precisions.length < 2) return [];
  const critical = Math.sqrt(jStat.chisquare.inv(CONFIDENCE, precisions.length));
  return winsBy(precisions.length, (winner, loser) => {
    const differences = precisions[winner].map((precision, i) => precision - precisions[loser][i]);
    const mean = sum(differences) / count;
    if (mean <= 1e-12) return undefined;
    const statistic = mean / Math.sqrt(sum(differences.map((each) => (each - mean) ** 2)) / (count - 1) / count);
    return statistic > critical ? jStat.normal.cdf(-Math.min(statistic, 40), 0, 1) : undefined;
  });
}

/** From each method's precision on shared samples. A wins if it beats B with probability 0.9, after Bonferroni's correction. */
export function bootstrapWins(precisions: number[][]): Win[] {
  const methods = precisions.length;
  return winsBy(methods, (winner, loser) => {
    const wins = precisions[winner].filter((precision, i) => precision > precisions[loser][i]).length;
    // The chance of at least that many wins, as an incomplete beta function.
    const p = wins === 0 ? 1 : jStat.beta.cdf(WINNING_CHANCE, wins, precisions[winner].length - wins + 1);
    return p <= (1 - CONFIDENCE) / (methods * (methods - 1)) ? p : undefined;
  });
}

export function winLoss(wins: Win[], methods: number): number[] {
  return range(methods).map((method) =>
    sum(wins.map(({ winner, loser }) => Number(winner === method) - Number(loser === method))),
  );
}
