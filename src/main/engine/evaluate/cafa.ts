// CAFA's protein-centric measures, with the roots left out.
import type { CafaMeasures } from '../../contract/evaluation.ts';
import type { Answers, Judged } from './entries.ts';

/** Thresholds are 0.01, 0.02, … 1. */
const STEPS = 100;

/** Sums over proteins at each threshold, of terms counted with one weight. */
class Curve {
  readonly covered = new Float64Array(STEPS + 1);
  readonly precision = new Float64Array(STEPS + 1);
  readonly recall = new Float64Array(STEPS + 1);
  readonly missed = new Float64Array(STEPS + 1);
  readonly wrong = new Float64Array(STEPS + 1);
  /** The protein in hand: wrong and right terms at each threshold, in turns. */
  readonly bins = new Float64Array(2 * (STEPS + 1));

  closeProtein(known: number): void {
    let [wrong, right] = [0, 0];
    for (let step = STEPS; step > 0; step--) {
      wrong += this.bins[2 * step];
      right += this.bins[2 * step + 1];
      this.missed[step] += known - right;
      this.wrong[step] += wrong;
      if (right + wrong > 0) this.covered[step]++;
      if (right === 0) continue;
      this.precision[step] += right / (right + wrong);
      this.recall[step] += right / known;
    }
    this.bins.fill(0);
  }

  /** From the highest threshold down. */
  points(proteins: number): { threshold: number; recall: number; precision: number; f: number }[] {
    const steps = [...this.recall.keys()].filter((step) => this.recall[step] > 0).reverse();
    return steps.map((step) => {
      const [precision, recall] = [this.precision[step] / this.covered[step], this.recall[step] / proteins];
      return { threshold: step / STEPS, precision, recall, f: (2 * precision * recall) / (precision + recall) };
    });
  }
}

export function cafaMeasures(
  answers: Answers,
  { entries, propagated }: Judged,
  aspect: number,
  information: Float64Array,
): CafaMeasures {
  const { aspects } = answers.graph;
  const [plain, weighted] = [new Curve(), new Curve()];
  let [proteins, at] = [0, 0];
  answers.terms.forEach((known, protein) => {
    for (; at < entries.term.length && entries.protein[at] === protein; at++) {
      if (aspects[entries.term[at]] !== aspect) continue;
      const bin = 2 * Math.floor(propagated[at] * STEPS + 1e-9) + entries.isRight[at];
      plain.bins[bin]++;
      weighted.bins[bin] += information[entries.term[at]];
    }
    if (!answers.knows(protein, aspect)) return;
    const own = known.filter((term) => aspects[term] === aspect);
    proteins++;
    plain.closeProtein(own.length);
    weighted.closeProtein(own.reduce((total, term) => total + information[term], 0));
  });
  const points = plain.points(proteins);
  const best = points.reduce((a, b) => (b.f > a.f ? b : a), { f: 0, threshold: 0 });
  const distances = weighted.missed.map((missed, step) => Math.hypot(missed, weighted.wrong[step]) / (proteins || 1));
  return {
    proteins,
    fmax: best.f,
    threshold: best.threshold,
    weightedFmax: Math.max(0, ...weighted.points(proteins).map((point) => point.f)),
    smin: Math.min(...distances.subarray(1)),
    aupr: points.reduce(
      (area, { precision, recall }, i) => area + precision * (recall - (points[i - 1]?.recall ?? 0)),
      0,
    ),
    curve: points.map(({ recall, precision }) => ({ recall, precision })),
  };
}
