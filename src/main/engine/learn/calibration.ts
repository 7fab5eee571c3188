import { fitStandardised, type LinearModel, sigmoid } from '../base/logistic.ts';
import { cascadeLogOdds, fitTermModel, likelihoodRatio } from '../predict/calibration/term-model.ts';

const MAX_GROUPS = 15;
const ORPHAN = -1;

/** A pattern has a bit for each data type that a protein has. */
export interface Patterns {
  ofProtein: Int32Array;
  /** For each kernel, the data types that it needs. */
  ofKernel: number[];
  ofGroup: number[];
  /** For each protein, its group, or -1 for an orphan. */
  groups: Int32Array;
}

const hasAtMostOneBit = (bits: number): boolean => (bits & (bits - 1)) === 0;

/** The commonest patterns are groups. A protein joins its own, or else the commonest that differs in one data type. */
export function groupPatterns(ofProtein: Int32Array, ofKernel: number[]): Patterns {
  const byFrequency = [...Map.groupBy(ofProtein, (pattern) => pattern)].sort(
    ([a, these], [b, those]) => those.length - these.length || a - b,
  );
  const ofGroup = byFrequency.slice(0, MAX_GROUPS).map(([pattern]) => pattern);
  const groupOf = (pattern: number): number =>
    ofGroup.includes(pattern)
      ? ofGroup.indexOf(pattern)
      : ofGroup.findIndex((group) => hasAtMostOneBit(group ^ pattern));
  return { ofProtein, ofKernel, ofGroup, groups: ofProtein.map(groupOf) };
}

export interface CalibrationJob {
  patterns: Patterns;
  training: number[];
  terms: {
    /** For each kernel, each protein's SVM output: out of fold for training proteins, NaN where there is none. */
    scores: Float32Array[];
    /** For each protein, 1 if it is a training protein with the term. */
    labels: Uint8Array;
    withParents: number[];
    theta: number;
  }[];
}

/** For each protein. */
export interface CalibratedTerm {
  predicted: Float32Array;
  likelihood: Float32Array;
  cascade: Float32Array;
}

export function calibrateTerms({ patterns, training, terms }: CalibrationJob): CalibratedTerm[] {
  const proteins = patterns.ofProtein.length;
  const position = new Map(training.map((protein, i) => [protein, i]));
  return terms.map(({ scores, labels, withParents, theta }) => {
    const model = fitTermModel({
      scores: scores.map((own) => training.map((protein) => own[protein])),
      labels: Uint8Array.from(training, (protein) => labels[protein]),
      withParents: withParents.map((protein) => position.get(protein) as number),
      theta,
    });
    const [likelihood, cascade] = [new Float32Array(proteins), new Float32Array(proteins)];
    for (let protein = 0; protein < proteins; protein++) {
      const own = scores.map((kernel) => kernel[protein]);
      likelihood[protein] = likelihoodRatio(model, 0, own);
      cascade[protein] = cascadeLogOdds(model, 0, own);
    }
    return { predicted: calibrate(patterns, training, scores, labels), likelihood, cascade };
  });
}

type Predict = (protein: number) => number;

/** One regression for each group. An orphan gets the mean of one regression for each kernel that it has. */
function calibrate(
  { ofProtein, ofKernel, ofGroup, groups }: Patterns,
  training: number[],
  scores: Float32Array[],
  labels: Uint8Array,
): Float32Array {
  const regress = (columns: Float32Array[], members: number[]): Predict | undefined => {
    const positives = members.filter((protein) => labels[protein] === 1).length;
    return positives > 0 && positives < members.length
      ? predictor(fitStandardised(columns, labels, members), columns)
      : undefined;
  };
  const byGroup = ofGroup.map((group) => {
    const columns = scores.filter((_, kernel) => (ofKernel[kernel] & ~group) === 0);
    return regress(
      columns,
      training.filter((protein) => hasAtMostOneBit(group & ~ofProtein[protein]) && (group & ofProtein[protein]) !== 0),
    );
  });
  let byKernel: (Predict | undefined)[] | undefined;
  const frequency = training.filter((protein) => labels[protein] === 1).length / training.length;
  return new Float32Array(groups.length).map((_, protein) => {
    const own = groups[protein] === ORPHAN ? undefined : byGroup[groups[protein]];
    if (own) return own(protein);
    byKernel ??= scores.map((column) =>
      regress(
        [column],
        training.filter((each) => !Number.isNaN(column[each])),
      ),
    );
    const votes = byKernel.flatMap((predict, kernel) =>
      predict && !Number.isNaN(scores[kernel][protein]) ? [predict(protein)] : [],
    );
    return votes.length > 0 ? votes.reduce((a, b) => a + b) / votes.length : frequency;
  });
}

function predictor({ weights, means, intercept }: LinearModel, columns: Float32Array[]): Predict {
  return (protein) => {
    let odds = intercept;
    for (let i = 0; i < columns.length; i++) odds += weights[i] * (columns[i][protein] - means[i]) || 0;
    return sigmoid(odds);
  };
}
