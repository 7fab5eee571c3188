// What a step would do to the GAF, found with the code that exports it.

import type { RowEffect, ThresholdPoint } from '../../../contract/views.ts';
import { findSorted, range } from '../../base/arrays.ts';
import { pacer, type Task } from '../../base/task.ts';
import { isSingle, type Rulings } from '../../curation/decisions.ts';
import { dateOf } from '../../curation/gaf-rows.ts';
import { likelyTerms, type Row } from '../../curation/policy.ts';
import { type GafRow, gafLine } from '../../formats/annotations/gaf.ts';
import { precisionMeter } from '../review/precision.ts';
import type { Review } from '../review/review.ts';
import type { SuggestionIndex } from '../review/suggestion-index.ts';
import { geneRows, genesOf, rowWriter } from './annotations.ts';

const THRESHOLD_STEPS = 20;

/** Rows that no single decision stands behind differ, on one protein and term, in their dates alone. */
const isRoutine = ({ decision }: Row): boolean => !decision || (!isSingle(decision) && !decision.withFrom);

/** `after` has the rulings that some proteins would have. Thanks to the index, few scores have to be read. */
export function effectOn(review: Review, after: Map<number, Rulings>, index: SuggestionIndex): RowEffect {
  const { policy, project } = review;
  const { date } = project.run;
  const effect = { gained: 0, lost: 0, altered: 0 };
  const rowsNow = (protein: number): Row[] => index.exported[protein];
  const rowsThen = (protein: number): Row[] => {
    const rulings = after.get(protein);
    return rulings ? policy.rows(review.candidates(protein, rulings, index.likely[protein])) : rowsNow(protein);
  };
  for (const [, proteins] of genesOf(review)) {
    if (!proteins.some((protein) => after.has(protein))) continue;
    const [now, then] = [proteins.map(rowsNow), proteins.map(rowsThen)];
    const isRenamed = proteins.some(
      (protein) => (after.get(protein) ?? review.rulings(protein)).names !== review.rulings(protein).names,
    );
    const isSame = (a: Row, b: Row): boolean =>
      !isRenamed &&
      a.term === b.term &&
      (a.decision === b.decision ||
        (isRoutine(a) && isRoutine(b) && dateOf(a.decision, date) === dateOf(b.decision, date)));
    const gone = now.flatMap((own, i) => unmatched(own, then[i], isSame));
    const come = then.flatMap((own, i) => unmatched(own, now[i], isSame));
    const touched = new Set([...gone, ...come].map(({ term }) => term));
    if (touched.size === 0) continue;
    const isAltered = (row: Row, others: Row[]): boolean => others.some(({ term }) => term === row.term);
    const altered = [...gone.filter((row) => isAltered(row, come)), ...come.filter((row) => isAltered(row, gone))];
    if (!isRenamed && proteins.length === 1 && altered.every(isRoutine)) count(effect, gone, come, ({ term }) => term);
    else {
      const offered = proteins.map((protein) => review.offered(protein));
      const written = (rows: Row[][], rulings?: Map<number, Rulings>): GafRow[] =>
        geneRows(
          review,
          proteins,
          rows.map((own, i) =>
            own.filter(({ term }) => touched.has(term)).map(rowWriter(review, proteins[i], offered[i], rulings)),
          ),
        );
      const [before, later] = [written(now), written(then, after)];
      const isSameLine = (a: GafRow, b: GafRow): boolean => a.goId === b.goId && gafLine(a) === gafLine(b);
      count(
        effect,
        unmatched(before, later, isSameLine),
        unmatched(later, before, isSameLine),
        (row) => row.goId + row.isoform,
      );
    }
  }
  return effect;
}

function unmatched<Item>(items: Item[], others: Item[], isSame: (a: Item, b: Item) => boolean): Item[] {
  return items.filter((item) => !others.some((other) => isSame(item, other)));
}

/** A row that goes and one that comes on the same subject are one row, altered. */
function count<Item>(effect: RowEffect, gone: Item[], come: Item[], subjectOf: (item: Item) => unknown): void {
  const waiting = come.map(subjectOf);
  for (const item of gone) {
    const position = waiting.indexOf(subjectOf(item));
    if (position >= 0) waiting.splice(position, 1);
    effect[position < 0 ? 'lost' : 'altered']++;
  }
  effect.gained += waiting.length;
}

/** The GAF's rows and their precision at a range of thresholds, the method's own and the project's among them. */
export async function thresholdCurve(review: Review, task: Task, thresholds?: number[]): Promise<ThresholdPoint[]> {
  const { project, policy } = review;
  const steps = range(THRESHOLD_STEPS - 1).map((step) => (step + 1) / THRESHOLD_STEPS);
  const own = project.thresholdUnder({ method: project.run.method, thresholds: {} });
  const points = [...new Set(thresholds ?? [...steps, own, project.threshold])]
    .sort((a, b) => a - b)
    .map((threshold) => ({ threshold, rows: 0, meter: precisionMeter(project) }));
  const pause = pacer(task);
  for (const [, proteins] of genesOf(review)) {
    const isoforms = proteins.map((protein) => {
      const curated = review.curated(protein);
      const write = proteins.length > 1 ? rowWriter(review, protein, curated.scores) : undefined;
      const [likelyAt, trusted] = [likelyTerms(curated.scores, curated.parents), review.trustedTerms(protein)];
      return { likelyAt, trusted, curated, write, likely: '', rows: [] as Row[], written: [] as GafRow[] };
    });
    for (const point of points) {
      for (const isoform of isoforms) {
        const { scores, rulings, hasExperiment } = isoform.curated;
        const likely = [...isoform.likelyAt(point.threshold), ...isoform.trusted];
        if (isoform.likely !== `[${likely}]`) {
          isoform.likely = `[${likely}]`;
          isoform.rows = policy.rows({ likely, rulings, hasExperiment });
          isoform.written = isoform.write ? isoform.rows.map(isoform.write) : [];
        }
        for (const { term, decision } of isoform.rows) {
          const i = findSorted(scores.terms, term);
          if (!decision || !isSingle(decision)) point.meter.add(term, scores.identity[i], scores.reconciled[i]);
        }
      }
      point.rows +=
        proteins.length > 1
          ? geneRows(
              review,
              proteins,
              isoforms.map(({ written }) => written),
            ).length
          : isoforms[0].rows.length;
    }
    await pause();
  }
  return points.map(({ threshold, rows, meter }) => ({ threshold, rows, precision: meter.mean() }));
}
