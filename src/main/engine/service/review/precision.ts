import { DEFAULT_METHOD } from '../../../contract/methods.ts';
import { bandOf, binOf, precisionOf } from '../../../contract/precision.ts';
import type { Project } from '../../store/project/project.ts';

export type RatedTerm = [term: number, identity: number, reconciled: number];

interface PrecisionMeter {
  add(...rated: RatedTerm): void;
  /** Undefined unless most of the terms have a measured precision. */
  mean(): number | undefined;
}

/** Averages the precisions that the reference measured for terms of the same aspect, identity band and score. */
export function precisionMeter({ run, ontology }: Project): PrecisionMeter {
  const shares = (run.method === DEFAULT_METHOD ? run.precision : undefined)?.map((bands) =>
    bands.map((bins) => bins.map((cell, bin) => precisionOf([cell]) ?? precisionOf(bands.map((other) => other[bin])))),
  );
  let [all, measured, total] = [0, 0, 0];
  return {
    add(term, identity, reconciled) {
      const share = shares?.[ontology.graph.aspects[term]][bandOf(identity)][binOf(reconciled)];
      all++;
      measured += Number(share !== undefined);
      total += share ?? 0;
    },
    mean: () => (measured > all / 2 ? total / measured : undefined),
  };
}

export function expectedPrecision(project: Project, rows: Iterable<RatedTerm>): number | undefined {
  const meter = precisionMeter(project);
  for (const row of rows) meter.add(...row);
  return meter.mean();
}
