import { expect, test } from 'vitest';
import { range, sum, toLists } from '../../src/main/engine/base/arrays.ts';
import { sigmoid } from '../../src/main/engine/base/logistic.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import {
  cascadeLogOdds,
  fitAsymmetricLaplace,
  fitTermModel,
  likelihoodRatio,
} from '../../src/main/engine/predict/calibration/term-model.ts';
import { reconcile } from '../../src/main/engine/reconcile/reconcile.ts';
import { measureMethods } from '../../src/main/engine/reconcile/thresholds.ts';

const random = seededRandom(4);

function run(method, parents, { likelihood, cascade, ...priors }) {
  const terms = range(parents.length);
  return [
    ...reconcile(
      method,
      { terms, parents: toLists(parents), score: terms.map(() => 0.5), likelihood, cascade },
      { id: terms, ...priors },
    ),
  ];
}

/** Exact marginals of a network in which a term is on with its prior if all in `above` are on, and otherwise off. */
function enumerate(above, priors, logLikelihoods) {
  const states = range(2 ** above.length).map((bits) => above.map((_, term) => (bits >> term) & 1));
  const weights = states.map((on) =>
    above.reduce((weight, own, term) => {
      const chance = own.every((other) => on[other]) ? priors[term] : 0;
      return weight * (on[term] ? chance * Math.exp(logLikelihoods[term]) : 1 - chance);
    }, 1),
  );
  return above.map((_, term) => sum(weights.filter((_, state) => states[state][term])) / sum(weights));
}

const closeTo = (values, digits = 6) => values.map((value) => expect.closeTo(value, digits));
const draw = (count, low, high) => range(count).map(() => low + (high - low) * random());

// On a tree the variational family holds the true posterior, so the inference is exact.
test.each(range(10))('BPAL, BPALf and the cascade match enumeration (%i)', () => {
  const tree = range(7).map((term) => (term === 0 ? [] : [Math.floor(random() * term)]));
  const [priors, likelihood] = [draw(7, 0.1, 0.9), draw(7, -3, 3)];
  expect(run('bpal', tree, { theta: priors, likelihood })).toEqual(closeTo(enumerate(tree, priors, likelihood)));

  const children = range(7).map((term) => tree[6 - term].map((parent) => 6 - parent));
  const funnel = range(7).map((term) => range(7).filter((parent) => children[parent].includes(term)));
  const lacking = enumerate(
    children,
    priors,
    likelihood.map((ratio) => -ratio),
  );
  expect(run('bpalf', funnel, { phi: priors, likelihood })).toEqual(closeTo(lacking.map((chance) => 1 - chance)));

  const diamonds = [[], [0], [0], [1, 2], [1], [3, 4], [0, 5]];
  expect(run('clr', diamonds, { cascade: likelihood })).toEqual(
    closeTo(enumerate(diamonds, likelihood.map(sigmoid), Array(7).fill(0))),
  );
});

test('the cascade is the ridge regression that plain gradient descent finds, on proteins with the parents', () => {
  const scores = [draw(60, -1, 1), draw(60, 0, 50)];
  const labels = Uint8Array.from(range(60), (i) => Number(random() < sigmoid(3 * scores[0][i])));
  const members = range(40);
  const standardised = scores.map((own) => {
    const mean = sum(own.slice(0, 40)) / 40;
    const deviation = Math.sqrt(sum(members.map((i) => (own[i] - mean) ** 2)) / 40);
    return own.map((score) => (score - mean) / deviation);
  });
  let weights = [0, 0, 0];
  const row = (i) => [standardised[0][i], standardised[1][i], 1];
  const odds = (i) => sum(row(i).map((value, at) => value * weights[at]));
  for (let step = 0; step < 3000; step++) {
    weights = weights.map(
      (weight, at) =>
        weight - 0.05 * (sum(members.map((i) => (sigmoid(odds(i)) - labels[i]) * row(i)[at])) + (at < 2 ? weight : 0)),
    );
  }
  const model = fitTermModel({ scores, labels, withParents: members, theta: 0.3 });
  expect(range(60).map((i) => cascadeLogOdds(model, 0, [scores[0][i], scores[1][i]]))).toEqual(
    closeTo(range(60).map(odds), 4),
  );
});

test('with one class absent, the cascade gives the prior and the likelihood says nothing', () => {
  const model = fitTermModel({ scores: [[0.1, 0.9]], labels: Uint8Array.of(0, 0), withParents: [0, 1], theta: 0.25 });
  expect([sigmoid(cascadeLogOdds(model, 0, [0.9])), likelihoodRatio(model, 0, [0.9])]).toEqual([
    expect.closeTo(0.25),
    0,
  ]);
});

test('the asymmetric Laplace fit is the best over every observed mode', () => {
  const values = Float64Array.from(draw(50, 0, 1), (each) => Math.log(each) + 0.3 * random()).sort();
  const sides = (mode) => [1, -1].map((sign) => 0.2 + sum(values.map((value) => Math.max(0, sign * (mode - value)))));
  const loss = (mode) => sum(sides(mode).map(Math.sqrt));
  const mode = values.reduce((a, b) => (loss(b) < loss(a) ? b : a));
  const [left, right] = sides(mode);
  expect(fitAsymmetricLaplace(values, 0.2)).toEqual(
    closeTo([mode, 50 / (left + Math.sqrt(left * right)), 50 / (right + Math.sqrt(left * right))]),
  );
});

test('each method gets the threshold that passes as many terms as isotonic regression', () => {
  const scores = { isotonic: Float32Array.of(0.9, 0.6, 0.4, 0.1), and: Float32Array.of(0.5, 0.125, 0.25, 0) };
  expect(measureMethods([{ isRight: Uint8Array.of(1, 1, 0, 0), scores }], ['isotonic', 'and'])).toEqual({
    isotonic: { threshold: 0.5, precision: 1 },
    and: { threshold: 0.25, precision: 0.5 },
  });
});
