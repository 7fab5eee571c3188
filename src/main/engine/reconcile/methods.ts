import type { MethodName } from '../../contract/methods.ts';
import type { Lists } from '../base/arrays.ts';
import { sigmoid } from '../base/logistic.ts';
import { ancestorSets, sumOver, transposed } from './closures.ts';
import { isotonicRegression } from './isotonic.ts';
import { logSigmoid, minimiseDivergence } from './variational.ts';

/**
 * What is known of each term. A method reads only what it needs.
 * - `score`: the predicted probability.
 * - `id`: the number in the GO id.
 * - `theta`, `phi`, `pi`: the priors of `TermPriors`.
 * - `likelihood`: the log-likelihood ratio of the base classifiers.
 * - `cascade`: the log-odds of the term, given its parents.
 */
export type Quantity = 'score' | 'id' | 'theta' | 'phi' | 'pi' | 'likelihood' | 'cascade';

/** One protein's fully scored terms, parents first. */
export interface Problem {
  parents: Lists;
  values(quantity: Quantity): Float64Array;
  /** Called if an iterative method stops at its limit of sweeps. */
  onUnsettled?(): void;
}

const CLAMP = 1e-9;

function logOdds(probability: number): number {
  const clamped = Math.min(1 - CLAMP, Math.max(CLAMP, probability));
  return Math.log(clamped) - Math.log1p(-clamped);
}

function max({ parents, values }: Problem): Float64Array {
  const result = values('score');
  for (let term = result.length - 1; term >= 0; term--) {
    for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
      result[parents.items[edge]] = Math.max(result[parents.items[edge]], result[term]);
    }
  }
  return result;
}

/** Over the set of ancestors: multiplying the parents' results would count shared ancestors twice. */
function productOfAncestors(parents: Lists, logarithms: Float64Array): Float64Array {
  return sumOver(ancestorSets(parents), logarithms).map(Math.exp);
}

function or({ parents, values }: Problem): Float64Array {
  const logAbsent = values('score').map((score) => Math.log1p(-score));
  return sumOver(transposed(ancestorSets(parents)), logAbsent).map((total) => 0 - Math.expm1(total));
}

/** On the flipped graph, "on" means that the protein lacks the term. */
function variational(
  isFlipped: boolean,
  evidence: 'score' | 'likelihood',
  usesPrior: boolean,
): (problem: Problem) => Float64Array {
  return ({ parents, values, onUnsettled }) => {
    const ancestors = ancestorSets(parents);
    const descendants = transposed(ancestors);
    const sign = isFlipped ? -1 : 1;
    const priors = usesPrior ? values(isFlipped ? 'phi' : 'theta') : new Float64Array(parents.starts.length - 1);
    const eta = values(evidence).map((value, term) =>
      evidence === 'score' ? sign * logOdds(value) : logOdds(priors[term]) + sign * value,
    );
    const [above, below] = isFlipped ? [descendants, ancestors] : [ancestors, descendants];
    const offsets = priors.map((prior) => Math.log1p(-prior));
    const { logMarginals, hasSettled } = minimiseDivergence({ above, below, eta, offsets, ids: values('id') });
    if (!hasSettled) onUnsettled?.();
    return logMarginals.map((value) => (isFlipped ? 0 - Math.expm1(value) : Math.exp(value)));
  };
}

/** `values` hands out fresh arrays, which a method may reuse. */
export const SOLVERS: Record<MethodName, (problem: Problem) => Float64Array> = {
  none: ({ values }) => values('score'),
  max,
  or,
  and: ({ parents, values }) => productOfAncestors(parents, values('score').map(Math.log)),
  clr: ({ parents, values }) => productOfAncestors(parents, values('cascade').map(logSigmoid)),
  isotonic: ({ parents, values }) => isotonicRegression(parents, values('score')),
  klp: variational(false, 'score', false),
  klpf: variational(true, 'score', false),
  bplr: variational(false, 'score', true),
  bplrf: variational(true, 'score', true),
  bpal: variational(false, 'likelihood', true),
  bpalf: variational(true, 'likelihood', true),
  nbal({ values }) {
    const priors = values('pi');
    return values('likelihood').map((ratio, term) => sigmoid(logOdds(priors[term]) + ratio));
  },
};
