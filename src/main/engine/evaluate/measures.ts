import { type AspectMeasures, FREQUENCY_GROUPS, type Measures, TOP_K } from '../../contract/evaluation.ts';
import { range, sum } from '../base/arrays.ts';
import { ASPECTS } from '../ontology/graph.ts';
import { cafaMeasures } from './cafa.ts';
import { bestFirst, type Entries, entriesOn, type GroundTruth, type LabelledScores } from './entries.ts';
import { planRankings, sweepRankings } from './rankings.ts';

const BINS = 10;

/** By term: training proteins, and information accretion. */
export interface TermWeights {
  sizes: Float64Array;
  information: Float64Array;
}

/** One method's measures. Rankings are over the terms that some evaluated protein is known to have. */
export function measure(truth: GroundTruth, labelled: LabelledScores, { sizes, information }: TermWeights): Measures {
  const { aspects } = truth.graph;
  const [MF, BP, CC] = ASPECTS.map((_, aspect): AspectMeasures => {
    const known = new Uint8Array(aspects.length);
    for (const own of truth.terms) for (const term of own) known[term] = Number(aspects[term] === aspect);
    const ranked = bestFirst(entriesOn(labelled.entries, known));
    const [macro, micro] = (['term', 'joint'] as const).map(
      (mode) => sweepRankings(planRankings(truth, known, mode), ranked).aucs,
    );
    const bins = calibration(labelled.entries, aspects, aspect);
    return {
      ...cafaMeasures(truth, labelled, aspect, information),
      macroAuc: macro.length > 0 ? sum(macro) / macro.length : null,
      microAuc: micro[0] ?? null,
      atK: topTerms(truth, ranked, known, sizes),
      calibration: bins,
      calibrationError: calibrationError(bins),
      inconsistentEdges: labelled.violatedEdges[aspect] / (labelled.edges[aspect] || 1),
    };
  });
  return { MF, BP, CC };
}

/** Each protein's k best terms within a frequency group, averaged over the proteins that have a term of the group. */
function topTerms(
  truth: GroundTruth,
  { protein, term, isRight }: Entries,
  known: Uint8Array,
  sizes: Float64Array,
): AspectMeasures['atK'] {
  const ascending = sizes.filter((_, each) => known[each]).sort();
  const [low, high] = [0.25, 0.75].map((share) => ascending[Math.floor(share * ascending.length)]);
  const groups = FREQUENCY_GROUPS.length;
  const cellOf = (own: number, each: number): number =>
    own * groups + (sizes[each] > high ? 2 : sizes[each] > low ? 1 : 0);
  const [positives, taken] = [0, 1].map(() => new Int32Array(truth.terms.length * groups));
  const right = TOP_K.map(() => new Int32Array(positives.length));
  for (const [own, terms] of truth.terms.entries())
    for (const each of terms) positives[cellOf(own, each)] += known[each];
  for (let i = 0; i < term.length; i++) {
    const cell = cellOf(protein[i], term[i]);
    taken[cell]++;
    for (let level = 0; level < TOP_K.length && isRight[i]; level++)
      if (taken[cell] <= TOP_K[level]) right[level][cell]++;
  }
  const [rare, medium, common] = FREQUENCY_GROUPS.map((_, group) => {
    const cells = range(truth.terms.length)
      .map((own) => own * groups + group)
      .filter((cell) => positives[cell] > 0);
    const mean = (value: (cell: number) => number): number => sum(cells.map(value)) / (cells.length || 1);
    return TOP_K.map((k, level) => ({
      k,
      precision: mean((cell) => right[level][cell] / k),
      recall: mean((cell) => right[level][cell] / positives[cell]),
    }));
  });
  return { rare, medium, common };
}

export function calibration(
  { term, score, isRight }: Entries,
  aspects: Uint8Array,
  aspect: number,
): AspectMeasures['calibration'] {
  const bins = range(BINS).map(() => ({ score: 0, right: 0, count: 0 }));
  for (let i = 0; i < term.length; i++) {
    if (aspects[term[i]] !== aspect) continue;
    const bin = bins[Math.min(BINS - 1, Math.floor(score[i] * BINS))];
    bin.score += score[i];
    bin.right += isRight[i];
    bin.count++;
  }
  return bins
    .filter(({ count }) => count > 0)
    .map((bin) => ({ score: bin.score / bin.count, right: bin.right / bin.count, count: bin.count }));
}

/** The expected calibration error, over the scores of 0.1 and more. */
export function calibrationError(bins: AspectMeasures['calibration']): number {
  const counted = bins.filter(({ score }) => score >= 1 / BINS);
  return (
    sum(counted.map(({ score, right, count }) => count * Math.abs(score - right))) /
    (sum(counted.map(({ count }) => count)) || 1)
  );
}
