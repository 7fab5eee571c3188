import { DEFAULT_METHOD } from '../../../contract/methods.ts';
import { bandOf, binOf, precisionOf } from '../../../contract/precision.ts';
import type { Project } from '../../store/project/project.ts';

export type RatedTerm = [term: number, identity: number, reconciled: number];

/** The mean of the precisions that the reference measured for terms of the same aspect, identity band and score. */
export function expectedPrecision({ run, ontology }: Project, rows: Iterable<RatedTerm>): number | undefined {
  if (!run.precision || run.method !== DEFAULT_METHOD) return undefined;
  const shares = run.precision.map((bands) =>
    bands.map((bins) => bins.map((cell, bin) => precisionOf([cell]) ?? precisionOf(bands.map((other) => other[bin])))),
  );
  let [all, measured, total] = [0, 0, 0];
  for (const [term, identity, reconciled] of rows) {
    const share = shares[ontology.graph.aspects[term]][bandOf(identity)][binOf(reconciled)];
    all++;
    measured += Number(share !== undefined);
    total += share ?? 0;
  }
  return measured > all / 2 ? total / measured : undefined;
}
