import { expect, test } from 'vitest';
import { RECALLS } from '../../src/main/contract/evaluation.ts';
import { range, sum, toLists } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { bootstrapPrecisions, drawSamples } from '../../src/main/engine/evaluate/bootstrap.ts';
import { bestFirst, GroundTruth, labelScores } from '../../src/main/engine/evaluate/entries.ts';
import { confirm } from '../../src/main/engine/evaluate/fixed-recall.ts';
import { measure } from '../../src/main/engine/evaluate/measures.ts';
import { planRankings, sweepRankings } from '../../src/main/engine/evaluate/rankings.ts';
import { bootstrapWins, zTestWins } from '../../src/main/engine/evaluate/significance.ts';
import { countTerms, informationAccretion } from '../../src/main/engine/ontology/term-counts.ts';

test('the measures on a case worked by hand', () => {
  const graph = { parents: toLists([[], [0], [0], [1]]), aspects: new Uint8Array(4) };
  const counts = countTerms(graph, [[3], [2]]);
  const information = informationAccretion(graph, counts);
  expect([...information]).toEqual([0, 1, 1, 0]);
  const truth = new GroundTruth(graph, [[3], [2]]);
  const labelled = labelScores(truth, [
    { terms: [3, 2, 1], scores: [0.8, 0.3, 0.6] },
    { terms: [], scores: [] },
  ]);
  const { MF } = measure(truth, labelled, { sizes: counts.carriers, information });
  expect(MF).toMatchObject({
    proteins: 2,
    fmax: 2 / 3,
    threshold: 0.8,
    smin: 0.5,
    aupr: 0.5,
    macroAuc: 2 / 3,
    microAuc: 7 / 9,
    inconsistentEdges: 1,
  });
  expect(MF.atK.rare[0]).toEqual({ k: 1, precision: 0.5, recall: 0.25 });
  expect(MF.calibration.map(({ score, right }) => [score, right])).toEqual([
    [0.3, 0],
    [0.6, 1],
    [0.8, 1],
  ]);
});

// Twelve terms under one root; scores tie often, some are tiny, and a third are absent.
const random = seededRandom(6);
const graph = { parents: toLists([[], ...range(12).map(() => [0])]), aspects: new Uint8Array(13) };
const pairs = range(30).flatMap((protein) =>
  range(12).map((i) => {
    const isRight = i === protein % 12 || random() < 0.2;
    return {
      protein,
      term: i + 1,
      isRight,
      score: random() < 0.33 ? 0 : 10 ** (-50 * Math.floor(random() * (isRight ? 3 : 6))),
    };
  }),
);
const of = (protein) => pairs.filter((pair) => pair.protein === protein);
const truth = new GroundTruth(
  graph,
  range(30).map((protein) =>
    of(protein)
      .filter((pair) => pair.isRight)
      .map((pair) => pair.term),
  ),
);
const scored = range(30).map((protein) => ({
  terms: of(protein).map((pair) => pair.term),
  scores: of(protein).map((pair) => pair.score),
}));
const entries = bestFirst(labelScores(truth, scored).entries);
const wanted = graph.aspects.map((_, term) => Number(term > 0));

function precisionByDefinition(some, recall) {
  const rightOf = (list) => list.filter((pair) => pair.isRight).length;
  const admitted = [...new Set(some.map((pair) => pair.score))]
    .sort((a, b) => b - a)
    .map((least) => some.filter((pair) => pair.score >= least));
  const first = admitted.find((list) => rightOf(list) >= recall * rightOf(some) - 1e-9);
  return rightOf(first) / first.length;
}

function aucByDefinition(some) {
  const [right, wrong] = [true, false].map((is) => some.filter((pair) => pair.isRight === is));
  return (
    sum(right.flatMap((a) => wrong.map((b) => (Math.sign(a.score - b.score) + 1) / 2))) / right.length / wrong.length
  );
}

test.each(['term', 'protein', 'joint'])('precision at recall, and AUC, follow their definitions: %s', (mode) => {
  const groups = [...Map.groupBy(pairs, (pair) => pair[mode]).values()];
  const { precisions, aucs } = sweepRankings(planRankings(truth, wanted, mode), entries);
  expect(precisions).toEqual(RECALLS.map((recall) => groups.map((group) => precisionByDefinition(group, recall))));
  expect(aucs).toEqual(groups.map((group) => expect.closeTo(aucByDefinition(group), 12)));
});

test('the bootstrap equals evaluating each resampled set', () => {
  const samples = drawSamples(30, random).slice(0, 20);
  const resampled = samples.map((draws) => pairs.flatMap((pair) => Array(draws[pair.protein]).fill(pair)));
  expect(bootstrapPrecisions(planRankings(truth, wanted, 'protein'), entries, samples)).toEqual(
    RECALLS.map((recall) => resampled.map((some) => precisionByDefinition(some, recall))),
  );
});

test('among twelve methods, a win needs T above 4.585, or 301 of 315 samples', () => {
  const against = (own) => [own, ...range(11).map(() => own.map(() => 0))];
  const withStatistic = (statistic) => range(100).map((i) => (i % 2 ? 1 : -1) + statistic / Math.sqrt(99));
  expect([4.58, 4.59].map((statistic) => zTestWins(against(withStatistic(statistic))).length)).toEqual([0, 11]);
  expect([300, 301].map((wins) => bootstrapWins(against(range(315).map((i) => Number(i < wins)))).length)).toEqual([
    0, 11,
  ]);
});

test('a win counts only if the test set repeats it', () => {
  const result = (...wins) => [{ precision: [0, 0, 0], wins: wins.map(([winner, loser]) => ({ winner, loser })) }];
  expect(confirm(result([0, 1], [0, 2]), result([0, 2], [1, 2]))[0].winLoss).toEqual([1, 0, -1]);
});
