import { joined, range } from '../../base/arrays.ts';
import type { ProteinResult, Reconciling } from '../../curation/protein-result.ts';
import type { EvidenceModel, ProteinInput } from '../../predict/fusion/evidence.ts';
import type { NamedWeights, NetworkInput, NetworkOutput } from '../../predict/sources/network/network-jobs.ts';
import type { Hit } from '../../search/hits.ts';
import type { SeededBatch } from '../../search/search.ts';
import { type Span, sequenceAt } from '../../search/sequences.ts';
import type { Predictor } from '../../workers/jobs.ts';
import type { Runner } from '../../workers/workers.ts';

/** The share of a batch's time that seeding takes, for progress reports. */
export const SEEDING_SHARE = 0.4;

export async function inferNetwork(
  workers: Runner,
  network: NamedWeights,
  proteins: NetworkInput[],
): Promise<NetworkOutput> {
  // A reference of a few proteins has no term common enough to learn.
  if (network.weights.outputBias.data.length === 0) {
    const none = proteins.map(() => new Float32Array());
    return { alone: none, inContext: none, embeddings: proteins.map(() => new Uint8Array()) };
  }
  const { pool, backend } = await workers.device();
  return pool.run('runNetwork', { ...network, backend, proteins });
}

/** Aligns a span of queries, and runs the network on them and their hits. `extras` are from a protein language model. */
export async function gatherInputs(
  workers: Runner,
  job: SeededBatch & { span: Span; model: EvidenceModel },
  network: NamedWeights,
  extras: Float32Array[] | undefined,
): Promise<{ inputs: ProteinInput[]; embeddings: Uint8Array[] }> {
  const { span, queries, model } = job;
  const found = await workers.threads.run('findHomologs', job);
  const proteins = range(span.end - span.first).map((i) => ({
    residues: sequenceAt(queries, span.first + i),
    extras: extras ? joined([extras[i], model.organism.clades]) : model.organism.clades,
    homologs: found[i].homologs,
  }));
  const { alone, inContext, embeddings } = await inferNetwork(workers, network, proteins);
  return {
    inputs: proteins.map(({ residues }, i) => ({
      length: residues.length,
      hits: found[i].hits,
      weakHits: found[i].weakHits,
      alone: alone[i],
      inContext: inContext[i],
    })),
    embeddings,
  };
}

export interface SpanJob {
  batch: SeededBatch;
  span: Span;
  network: NamedWeights;
  extras: Float32Array[] | undefined;
  predictor: Predictor;
  context: Reconciling;
}

export type SpanResult = ProteinResult & { hits: Hit[]; embedding: Uint8Array };

/** Takes a span of queries from their candidate targets to their reconciled scores. */
export async function scoreSpan(workers: Runner, job: SpanJob): Promise<SpanResult[]> {
  const { batch, span, network, extras, predictor, context } = job;
  const { inputs, embeddings } = await gatherInputs(
    workers,
    { ...batch, span, model: predictor.model },
    network,
    extras,
  );
  const results = await workers.threads.run('scoreProteins', { predictor, context, proteins: inputs });
  return results.map((result, i) => ({ ...result, hits: inputs[i].hits, embedding: embeddings[i] }));
}
