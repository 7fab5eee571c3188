// CAFA's protein-centric measures, with the roots left out.
import type { CafaMeasures } from '../../contract/evaluation.ts';
import type { GroundTruth, LabelledScores } from './entries.ts';

/** Thresholds are 0.01, 0.02, … 1. */
const STEPS = 100;

/** Sums over proteins at each threshold, of terms counted with one weight. */
class Curve {
  readonly covered = new Float64Array(STEPS + 1);
  readonly precision = new Float64Array(STEPS + 1);
  readonly recall = new Float64Array(STEPS + 1);
  readonly missed = new Float64Array(STEPS + 1);
  readonly wrong = new Float64Array(STEPS + 1);
  proteins = 0;

  /** `bins` holds two numbers for each threshold: a protein's wrong terms, then its right ones. */
  add(bins: Float64Array, known: number, times: number): void {
    if (times === 0) return;
    this.proteins += times;
    for (let step = STEPS, wrong = 0, right = 0; step > 0; step--) {
      wrong += bins[2 * step];
      right += bins[2 * step + 1];
      this.missed[step] += times * (known - right);
      this.wrong[step] += times * wrong;
      if (right + wrong > 0) this.covered[step] += times;
      if (right === 0) continue;
      this.precision[step] += (times * right) / (right + wrong);
      this.recall[step] += (times * right) / known;
    }
  }

  /** From the highest threshold down. */
  points(): { threshold: number; recall: number; precision: number; f: number }[] {
    const steps = [...this.recall.keys()].filter((step) => this.recall[step] > 0).reverse();
    return steps.map((step) => {
      const [precision, recall] = [this.precision[step] / this.covered[step], this.recall[step] / this.proteins];
      return { threshold: step / STEPS, precision, recall, f: (2 * precision * recall) / (precision + recall) };
    });
  }
}

export function cafaMeasures(
  truth: GroundTruth,
  labelled: LabelledScores,
  aspect: number,
  information: Float64Array,
): CafaMeasures {
  return cafaOfSamples(truth, labelled, aspect, information, [new Uint8Array(truth.terms.length).fill(1)])[0];
}

/** The measures on bootstrap samples, each of which says how often each protein was drawn. */
export function cafaOfSamples(
  truth: GroundTruth,
  { entries, propagated }: LabelledScores,
  aspect: number,
  information: Float64Array,
  samples: Uint8Array[],
): CafaMeasures[] {
  const { aspects } = truth.graph;
  const curves = samples.map(() => ({ plain: new Curve(), weighted: new Curve() }));
  const [counts, weights] = [0, 1].map(() => new Float64Array(2 * (STEPS + 1)));
  let at = 0;
  truth.terms.forEach((known, protein) => {
    for (; at < entries.term.length && entries.protein[at] === protein; at++) {
      if (aspects[entries.term[at]] !== aspect) continue;
      const bin = 2 * Math.floor(propagated[at] * STEPS + 1e-9) + entries.isRight[at];
      counts[bin]++;
      weights[bin] += information[entries.term[at]];
    }
    if (!truth.isAnnotatedIn(protein, aspect)) return;
    const own = known.filter((term) => aspects[term] === aspect);
    const weight = own.reduce((total, term) => total + information[term], 0);
    for (const [i, { plain, weighted }] of curves.entries()) {
      plain.add(counts, own.length, samples[i][protein]);
      weighted.add(weights, weight, samples[i][protein]);
    }
    counts.fill(0);
    weights.fill(0);
  });
  return curves.map(({ plain, weighted }) => summarise(plain, weighted));
}

function summarise(plain: Curve, weighted: Curve): CafaMeasures {
  const { proteins } = plain;
  const points = plain.points();
  const best = points.reduce((a, b) => (b.f > a.f ? b : a), { f: 0, threshold: 0 });
  const distances = weighted.missed.map((missed, step) => Math.hypot(missed, weighted.wrong[step]) / (proteins || 1));
  return {
    proteins,
    fmax: best.f,
    threshold: best.threshold,
    weightedFmax: Math.max(0, ...weighted.points().map((point) => point.f)),
    smin: Math.min(...distances.subarray(1)),
    aupr: points.reduce(
      (area, { precision, recall }, i) => area + precision * (recall - (points[i - 1]?.recall ?? 0)),
      0,
    ),
    curve: points.map(({ recall, precision }) => ({ recall, precision })),
  };
}
