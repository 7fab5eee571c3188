/** What a method needs besides the scores: term priors, or models fitted to out-of-fold scores. */
export type Training = 'nothing' | 'priors' | 'models';

interface Method {
  title: string;
  needs: Training;
  /** The two baselines are not, so they never reach a GAF. */
  isConsistent: boolean;
  /** Completes "It …". */
  summary: string;
}

const method = (title: string, needs: Training, summary: string, isConsistent = true): Method => ({
  title,
  needs,
  summary,
  isConsistent,
});

/** The methods of Obozinski et al. (2008). */
export const METHODS = {
  isotonic: method('Isotonic regression', 'nothing', 'moves the scores as little as possible'),
  klp: method('KL projection', 'nothing', 'weighs each term against all those above and below it'),
  klpf: method('KL projection, flipped', 'nothing', 'weighs each term against all those below and above it'),
  max: method('Max', 'nothing', 'takes the highest score at or below the term'),
  and: method('And', 'nothing', 'multiplies the scores of the term and its ancestors'),
  or: method('Or', 'nothing', 'takes the chance that the term or any descendant holds'),
  clr: method('Cascaded regression', 'models', 'multiplies the chance of each term given its parents'),
  bplr: method('BPLR', 'priors', 'combines the scores with how often each term follows its parents'),
  bplrf: method('BPLR, flipped', 'priors', 'combines the scores with how often each term stands without a child'),
  bpal: method('BPAL', 'models', "infers all terms together from the sources' likelihoods"),
  bpalf: method('BPAL, flipped', 'models', "infers all terms together from the sources' likelihoods, bottom up"),
  none: method('Unreconciled', 'nothing', 'leaves the scores as they are', false),
  nbal: method('Naive Bayes', 'models', "scores each term alone from the sources' likelihoods", false),
};

export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as [MethodName, ...MethodName[]];
export const DEFAULT_METHOD: MethodName = 'isotonic';

/** How a method did on left-out proteins. */
export interface MethodMeasure {
  /** Where it passes as many terms as isotonic regression does at 0.5. */
  threshold: number;
  /** The share of those terms that are known to be right. Absent where nothing could be measured. */
  precision?: number;
}

/** Holds only the methods that have the training that they need. */
export type MethodMeasures = Partial<Record<MethodName, MethodMeasure>>;

const TOLERATED_LOSS = 0.02;

export function isForComparisonOnly(name: MethodName, measures: MethodMeasures): boolean {
  const [own, best] = [measures[name]?.precision, measures[DEFAULT_METHOD]?.precision];
  if (name === DEFAULT_METHOD || !METHODS[name].isConsistent) return name !== DEFAULT_METHOD;
  // Unmeasured, the paper's verdict stands.
  return own === undefined || best === undefined ? METHODS[name].needs !== 'nothing' : own < best - TOLERATED_LOSS;
}
