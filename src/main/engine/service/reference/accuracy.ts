import type { CallMeasures } from '../../../contract/evaluation.ts';
import { bandOf, binOf, IDENTITY_BANDS, type PrecisionTable, SCORE_BINS } from '../../../contract/precision.ts';
import type { Aspect } from '../../../contract/review.ts';
import { range } from '../../base/arrays.ts';
import { ExportRules } from '../../curation/term-rules.ts';
import { cafaMeasures } from '../../evaluate/cafa.ts';
import { GroundTruth, labelScores } from '../../evaluate/entries.ts';
import { type AnnotatedCalls, measureCalls } from '../../evaluate/gaf-quality.ts';
import { calibration, calibrationError } from '../../evaluate/measures.ts';
import { ASPECTS, isRoot } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { informationAccretion, type TermCounts, totalInformation } from '../../ontology/term-counts.ts';
import type { Predictions } from '../../reconcile/protein-scores.ts';
import { measureNeighbours, type NeighbourAccuracy } from './neighbour-accuracy.ts';

/** A new reference's export threshold, the lowest at which nine tenths of the function calls on left-out species are on record. */
export const EXPORT_THRESHOLD = 0.33;
const TRIED_THRESHOLDS = [0.25, 0.3, EXPORT_THRESHOLD, 0.4, 0.5, 0.6, 0.8];
/** A species with fewer tested proteins has no figures of its own. */
const MIN_PER_SPECIES = 400;

export interface LeftOutProtein {
  taxon: number;
  experimental: number[];
  predictions: Predictions;
  reconciled: Float64Array;
  known: Int32Array;
}

export interface LeftOutAccuracy {
  accuracy: Record<string, { proteins: number; fmax: number; aupr: number; smin: number; calibrationError: number }>;
  precision: PrecisionTable;
  /** Of the rows that would be exported: by threshold, and by taxon at the default one. */
  gaf: Record<'byThreshold' | 'byTaxon', Record<string, Record<Aspect, CallMeasures>>>;
  /** Of the proteins that rest on a language model's neighbours. */
  byNeighbours?: NeighbourAccuracy;
  /** The terms that reconciliation took below the threshold, and above it, and how many of them were on record. */
  crossings: Record<'lowered' | 'raised', { terms: number; right: number }>;
}

export function measureLeftOut(
  ontology: Ontology,
  proteins: LeftOutProtein[],
  { weighing, counts }: { weighing: TermCounts; counts: TermCounts },
): LeftOutAccuracy {
  const { graph } = ontology;
  const information = informationAccretion(graph, weighing);
  const truth = new GroundTruth(
    graph,
    proteins.map(({ known }) => known),
  );
  const labelled = labelScores(
    truth,
    proteins.map(({ predictions, reconciled }) => ({ terms: predictions.terms, scores: reconciled })),
  );
  const accuracy = ASPECTS.map((name, aspect) => {
    const { proteins: count, fmax, aupr, smin } = cafaMeasures(truth, labelled, aspect, information);
    const error = calibrationError(calibration(labelled.entries, graph.aspects, aspect));
    return [name, { proteins: count, fmax, aupr, smin, calibrationError: error }];
  });
  const precision: PrecisionTable = ASPECTS.map(() => IDENTITY_BANDS.map(() => range(SCORE_BINS).map(() => [0, 0])));
  const crossings = { lowered: { terms: 0, right: 0 }, raised: { terms: 0, right: 0 } };
  proteins.forEach(({ predictions: { terms, identity, predicted }, reconciled }, protein) => {
    const known = new Set(truth.terms[protein]);
    terms.forEach((term, i) => {
      if (isRoot(graph, term) || !truth.isAnnotatedIn(protein, graph.aspects[term])) return;
      const cell = precision[graph.aspects[term]][bandOf(identity[i])][binOf(reconciled[i])];
      cell[0]++;
      cell[1] += Number(known.has(term));
      if (predicted[i] >= EXPORT_THRESHOLD === reconciled[i] >= EXPORT_THRESHOLD) return;
      const crossing = reconciled[i] < predicted[i] ? crossings.lowered : crossings.raised;
      crossing.terms++;
      crossing.right += Number(known.has(term));
    });
  });

  const rules = new ExportRules(ontology, {
    forbidden: new Uint8Array(graph.aspects.length),
    information: totalInformation(graph, weighing),
    counts,
  });
  const callsOf = (some: LeftOutProtein[], threshold: number, leastPredicted = 0): AnnotatedCalls[] =>
    some.map(({ predictions: { terms, support, predicted }, reconciled, known, experimental }) => ({
      called: terms.filter(
        (term, i) =>
          reconciled[i] >= threshold &&
          predicted[i] >= leastPredicted &&
          support[i] > 0 &&
          !rules.restrictionOf(term) &&
          !rules.isVague(term),
      ),
      curated: known,
      experimental,
    }));
  const measureRows = (some: LeftOutProtein[], threshold: number): Record<Aspect, CallMeasures> =>
    measureCalls(graph, information, callsOf(some, threshold));
  const bySpecies = [...Map.groupBy(proteins, ({ taxon }) => taxon)].filter(
    ([, { length }]) => length >= MIN_PER_SPECIES,
  );
  const gaf = {
    byThreshold: Object.fromEntries(TRIED_THRESHOLDS.map((threshold) => [threshold, measureRows(proteins, threshold)])),
    byTaxon: Object.fromEntries(bySpecies.map(([taxon, own]) => [taxon, measureRows(own, EXPORT_THRESHOLD)])),
  };
  const orphans = proteins.filter(
    ({ predictions }) => predictions.support.some(Boolean) && !predictions.identity.some(Boolean),
  );
  const trials = measureNeighbours(graph, information, (score) => callsOf(orphans, EXPORT_THRESHOLD, score));
  const byNeighbours = orphans.length > 0 ? { proteins: orphans.length, trials } : undefined;
  return { accuracy: Object.fromEntries(accuracy), precision, gaf, byNeighbours, crossings };
}
