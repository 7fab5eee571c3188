// From sequences to one probability for each term.

import { SUPPORT } from '../../contract/evidence.ts';
import { mapValues, pick } from '../base/arrays.ts';
import type { Jobs, Pool } from '../base/pool.ts';
import { isRoot } from '../ontology/graph.ts';
import { CERTAIN, compactLogOdds, SCORE_FLOOR, worthStoring } from '../reconcile/protein-scores.ts';
import { type searchJobs, spansOf } from '../search/search.ts';
import type { Span } from '../search/sequences.ts';
import { applyTermModels, type TermModels } from './calibration/term-models.ts';
import { type PredictedProtein, supportFinder } from './evidence.ts';
import { classifierScores, featureGatherer, type SourceModels, sourcesOf } from './fusion/features.ts';
import type { Fusion } from './fusion/fusion.ts';
import { processRaiser } from './fusion/implied-processes.ts';
import type { Batch, DeviceCall, Examined } from './source.ts';

/** Everything that a reference has learned. Worker threads receive its arrays without a copy. */
export interface Predictor extends SourceModels {
  fusion: Fusion;
  termModels: TermModels;
  theta: Float64Array;
}

/** One worker's share of a batch. */
export interface SpanJob<Models extends SourceModels = SourceModels> {
  predictor: Models;
  span: Span;
  sequences: string[];
  /** For each protein of the span, by term. */
  forbidden: Uint8Array[];
  /** By the source's name. */
  prepared: Record<string, unknown>;
}

/** Lets each source do what it does for a whole batch, which is above all the search's seeding, and cuts the batch into spans. */
export async function prepareBatch<Models extends SourceModels>(
  predictor: Models,
  batch: Batch,
  threads: Pool<typeof searchJobs>,
  onProgress: (share: number) => void,
): Promise<SpanJob<Models>[]> {
  const { donors, models } = predictor;
  const prepared: Record<string, unknown> = {};
  for (const source of sourcesOf(predictor))
    prepared[source.name] = await source.prepare(models[source.name], batch, { donors, threads, onProgress });
  return spansOf(batch.sequences.length).map((span) => ({
    predictor,
    span,
    prepared,
    sequences: batch.sequences.slice(span.first, span.end),
    forbidden: Array.from(batch.organismOf.subarray(span.first, span.end), (own) => batch.organisms[own].forbidden),
  }));
}

/** On a worker: each source examines the proteins, and the fusion turns their features into probabilities. */
export async function predictSpan(job: SpanJob<Predictor>, device: DeviceCall<Jobs>): Promise<PredictedProtein[]> {
  return predictExamined({ predictor: job.predictor, proteins: await examineSpan(job, device) });
}

export async function examineSpan(job: SpanJob, device: DeviceCall<Jobs>): Promise<Examined[]> {
  const { predictor, span, sequences, forbidden, prepared } = job;
  const { donors, models } = predictor;
  const proteins = sequences.map(({ length }, i): Examined => ({ length, forbidden: forbidden[i], findings: {} }));
  for (const source of sourcesOf(predictor)) {
    const { name } = source;
    const findings = await source.examine(
      models[name],
      prepared[name],
      { ...span, sequences, proteins },
      { donors, device },
    );
    for (const [i, protein] of proteins.entries()) protein.findings[name] = findings[i];
  }
  return proteins;
}

export async function predictExamined(job: {
  predictor: Predictor;
  proteins: Examined[];
}): Promise<PredictedProtein[]> {
  const { predictor, proteins } = job;
  const { donors, termModels, theta } = predictor;
  const { graph } = donors;
  // TensorFlow.js is loaded only by the workers that need it.
  using fusion = await (await import('./fusion/fusion.ts')).openFusion(graph, predictor.fusion);
  const gather = featureGatherer(predictor);
  const raiseProcesses = processRaiser(donors);
  const findSupport = supportFinder(donors);
  const citing = sourcesOf(predictor).filter(({ name }) => name !== predictor.without);

  return proteins.map((protein) => {
    const table = gather(protein);
    const probabilities = fusion.fuse(table);
    raiseProcesses(table.terms, probabilities);
    const kept = worthStoring(graph, table.terms, probabilities, SCORE_FLOOR);
    const terms = pick(table.terms, kept, Int32Array);

    const { likelihood, cascade } = applyTermModels(termModels, theta, terms, (i) => classifierScores(table, kept[i]));
    for (let i = 0; i < terms.length && isRoot(graph, terms[i]); i++) likelihood[i] = cascade[i] = CERTAIN;

    const cited = citing.map(
      (source) => source.cite?.(protein.findings[source.name], predictor.models[source.name]) ?? {},
    );
    const evidence = cited.flatMap((each) => each.evidence ?? []);
    const predictions = {
      terms,
      predicted: pick(probabilities, kept, Float32Array),
      ...findSupport(evidence, terms, protein.forbidden),
      bySource: mapValues(table.scores(terms), compactLogOdds),
      likelihood: compactLogOdds(likelihood),
      cascade: compactLogOdds(cascade),
    };
    const leastScores = cited.find((each) => each.evidence?.length === evidence.length)?.leastScores;
    for (let i = 0; leastScores && i < terms.length; i++)
      if (predictions.predicted[i] < leastScores[graph.aspects[terms[i]]]) predictions.support[i] = SUPPORT.none;
    return { predictions, evidence, embedding: cited.find((each) => each.embedding)?.embedding };
  });
}
