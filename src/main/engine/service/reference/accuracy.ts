import { bandOf, binOf, IDENTITY_BANDS, type PrecisionTable, SCORE_BINS } from '../../../contract/precision.ts';
import { range } from '../../base/arrays.ts';
import { cafaMeasures } from '../../evaluate/cafa.ts';
import { GroundTruth, labelScores } from '../../evaluate/entries.ts';
import { calibration, calibrationError } from '../../evaluate/measures.ts';
import { ASPECTS, type Graph, isRoot } from '../../ontology/graph.ts';
import type { Predictions } from '../../reconcile/protein-scores.ts';

export interface LeftOutProtein {
  predictions: Predictions;
  reconciled: Float64Array;
  known: Int32Array;
}

export interface LeftOutAccuracy {
  accuracy: Record<string, { proteins: number; fmax: number; aupr: number; smin: number; calibrationError: number }>;
  precision: PrecisionTable;
}

export function measureLeftOut(graph: Graph, proteins: LeftOutProtein[], information: Float64Array): LeftOutAccuracy {
  const groundTruth = new GroundTruth(
    graph,
    proteins.map(({ known }) => known),
  );
  const labelled = labelScores(
    groundTruth,
    proteins.map(({ predictions, reconciled }) => ({ terms: predictions.terms, scores: reconciled })),
  );
  const accuracy = ASPECTS.map((name, aspect) => {
    const { proteins: count, fmax, aupr, smin } = cafaMeasures(groundTruth, labelled, aspect, information);
    return [
      name,
      {
        proteins: count,
        fmax,
        aupr,
        smin,
        calibrationError: calibrationError(calibration(labelled.entries, graph.aspects, aspect)),
      },
    ];
  });
  const precision: PrecisionTable = ASPECTS.map(() => IDENTITY_BANDS.map(() => range(SCORE_BINS).map(() => [0, 0])));
  proteins.forEach(({ predictions: { terms, identity }, reconciled }, protein) => {
    const truth = new Set(groundTruth.terms[protein]);
    terms.forEach((term, i) => {
      if (isRoot(graph, term) || !groundTruth.isAnnotatedIn(protein, graph.aspects[term])) return;
      const cell = precision[graph.aspects[term]][bandOf(identity[i])][binOf(reconciled[i])];
      cell[0]++;
      cell[1] += Number(truth.has(term));
    });
  });
  return { accuracy: Object.fromEntries(accuracy), precision };
}
