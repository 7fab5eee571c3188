import { chunks, chunksByWeight, listAt, range, sum } from '../../base/arrays.ts';
import { startStage, type Task } from '../../base/task.ts';
import { type Accuracy, CafaEvaluation, informationAccretion } from '../../evaluate/cafa.ts';
import { ASPECTS } from '../../ontology/graph.ts';
import type { EvidenceModel, ProteinInput } from '../../predict/evidence.ts';
import type { Folds } from '../../predict/folds.ts';
import { type FusionWeights, UNCALIBRATED } from '../../predict/fusion.ts';
import type { NetworkWeights } from '../../predict/network-weights.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../../search/search.ts';
import type { Sequences } from '../../search/sequences.ts';
import { gatherInputs } from '../evidence-pass.ts';
import type { Workers } from '../workers.ts';

/** With fewer tested proteins in an aspect, the unfitted blend is safer than a fit. */
const MIN_PROTEINS_TO_FIT = 50;
const CHUNK = 128;

export interface CalibrationInputs {
  sequences: string[];
  targets: Sequences;
  plan: Folds;
  /** For each fold: a network and frequencies that have not seen it. */
  models: { model: EvidenceModel; weights: NetworkWeights }[];
  seed: number;
}

export interface Calibration {
  fusion: FusionWeights;
  /** On the tested proteins, without taxon constraints. */
  accuracy?: Accuracy;
}

interface Chunk {
  model: EvidenceModel;
  proteins: (ProteinInput & { donor: number })[];
}

/** Fits the fusion on proteins that neither the network nor the search has seen the species of. */
export async function calibrate(workers: Workers, inputs: CalibrationInputs, task: Task): Promise<Calibration> {
  const { threads } = workers;
  const tested = await testLeftOut(workers, inputs, task);
  startStage(task, 'Calibrating');
  const examples = await Promise.all(
    tested.map((chunk) => threads.run('fusionExamples', { ...chunk, seed: inputs.seed })),
  );
  const fusion = await Promise.all(
    ASPECTS.map((name, aspect) => {
      const annotated = tested.flatMap(({ model, proteins }) =>
        proteins.filter(({ donor }) => listAt(model.terms, donor).some((term) => model.graph.aspects[term] === aspect)),
      );
      const rows = examples.map((byAspect) => byAspect[aspect]);
      if (annotated.length >= MIN_PROTEINS_TO_FIT) return threads.run('fitFusion', rows);
      task.note(
        `Too few proteins to calibrate ${name}: its scores are each term's share of the hits, not probabilities.`,
      );
      return UNCALIBRATED;
    }),
  );
  return { fusion, accuracy: tested.length > 0 ? await measure(workers, tested, fusion) : undefined };
}

async function testLeftOut(
  workers: Workers,
  { sequences, targets, plan, models }: CalibrationInputs,
  task: Task,
): Promise<Chunk[]> {
  const advance = startStage(task, 'Testing on left-out proteins', sum(plan.folds.map((fold) => fold.tested.length)));
  const tested: Chunk[] = [];
  for (const [fold, { model, weights }] of models.entries()) {
    const proteins: Chunk['proteins'] = [];
    for (const donors of chunksByWeight(plan.folds[fold].tested, BATCH_RESIDUES, (donor) => sequences[donor].length)) {
      const groups = { queries: Int32Array.from(donors, (donor) => plan.groups[donor]), targets: plan.groups };
      const own = donors.map((donor) => sequences[donor]);
      const batch = await seedBatch(own, targets, workers.threads, {
        groups,
        onProgress: (share) => advance(share * donors.length),
      });
      const results = await Promise.all(spansOf(batch).map((span) => gatherInputs(workers, batch, span, weights)));
      proteins.push(...results.flatMap((result) => result.inputs).map((input, i) => ({ ...input, donor: donors[i] })));
    }
    tested.push(...chunks(proteins, CHUNK).map((some) => ({ model, proteins: some })));
  }
  return tested;
}

async function measure({ threads }: Workers, tested: Chunk[], fusion: FusionWeights): Promise<Accuracy> {
  const { graph, terms } = tested[0].model;
  const known = range(terms.starts.length - 1).map((donor) => listAt(terms, donor));
  const evaluation = new CafaEvaluation(graph, informationAccretion(graph, known));
  const none = new Uint8Array(graph.aspects.length);
  for (const chunk of tested) {
    const results = await threads.run('scoreProteins', { ...chunk, fusion, forbidden: none, bars: none });
    for (const [i, { scores }] of results.entries())
      evaluation.add(known[chunk.proteins[i].donor], { terms: scores.terms, scores: scores.reconciled });
  }
  return evaluation.result();
}
