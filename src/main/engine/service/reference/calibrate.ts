import type { CafaMeasures } from '../../../contract/evaluation.ts';
import { DEFAULT_METHOD, type MethodMeasures } from '../../../contract/methods.ts';
import { chunks, chunksByWeight, findSorted, listAt, sum, toLists } from '../../base/arrays.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import { reconcileForTaxon } from '../../curation/protein-result.ts';
import { cafaMeasures } from '../../evaluate/cafa.ts';
import { Answers, judge } from '../../evaluate/entries.ts';
import { ASPECTS, type Graph } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { informationAccretion, priorsFrom, type TermCounts } from '../../ontology/term-counts.ts';
import {
  blend,
  CLASSIFIERS,
  classifierScores,
  type EvidenceModel,
  evidenceGatherer,
  type ProteinInput,
} from '../../predict/evidence.ts';
import type { Folds } from '../../predict/folds.ts';
import { type FusionWeights, UNCALIBRATED } from '../../predict/fusion.ts';
import { logit } from '../../predict/logistic.ts';
import type { NetworkWeights } from '../../predict/network-weights.ts';
import { fitTermModels, KnownProteins, type TermModels } from '../../predict/term-models.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../../search/search.ts';
import type { Sequences } from '../../search/sequences.ts';
import { gatherInputs } from '../evidence-pass.ts';
import { trialMethods } from '../method-trials.ts';
import type { Workers } from '../workers.ts';

/** With fewer tested proteins in an aspect, the unfitted blend is safer than a fit. */
const MIN_PROTEINS_TO_FIT = 50;
const CHUNK = 128;
/** Enough to place each method's threshold; the slowest methods make more a waste. */
const TRIAL_PROTEINS = 1000;

export interface CalibrationInputs {
  sequences: string[];
  targets: Sequences;
  plan: Folds;
  /** For each fold: a network and frequencies that have not seen it. */
  models: { model: EvidenceModel; weights: NetworkWeights }[];
  seed: number;
  counts: TermCounts;
  ontology: Ontology;
}

export interface Calibration {
  fusion: FusionWeights;
  termModels: TermModels;
  methods: MethodMeasures;
  /** On the tested proteins, without taxon constraints. */
  accuracy?: Record<string, Omit<CafaMeasures, 'curve'>>;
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
  const { graph, idNumbers } = inputs.ontology;
  const facts = { id: idNumbers, ...priorsFrom(inputs.counts) };
  const termModels = await fitReferenceTermModels(graph, tested, facts.theta, task);
  const predicted = await Promise.all(
    tested.map(async ({ model, proteins }) => {
      const results = await threads.run('predictProteins', {
        predictor: { model, fusion, termModels, theta: facts.theta },
        proteins,
      });
      return results.map(({ predictions }, i) => ({ predictions, known: listAt(model.terms, proteins[i].donor) }));
    }),
  );
  const context = { graph, facts, forbidden: new Uint8Array(graph.aspects.length) };
  const answers = new Answers(
    graph,
    predicted.flat().map(({ known }) => known),
  );
  const judged = judge(
    answers,
    predicted.flat().map(({ predictions }) => ({
      terms: predictions.terms,
      scores: reconcileForTaxon({ ...context, method: DEFAULT_METHOD }, predictions),
    })),
  );
  const accuracy = ASPECTS.map((name, aspect) => {
    const { curve, ...figures } = cafaMeasures(answers, judged, aspect, informationAccretion(graph, inputs.counts));
    return [name, figures];
  });
  const some = shuffled(predicted.flat(), seededRandom(inputs.seed, 4)).slice(0, TRIAL_PROTEINS);
  const methods = await trialMethods(workers, context, some, task);
  return { fusion, termModels, methods, accuracy: tested.length > 0 ? Object.fromEntries(accuracy) : undefined };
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

/** Fits the trained reconciliation methods to the two sources' scores on the left-out proteins. */
async function fitReferenceTermModels(
  graph: Graph,
  tested: Chunk[],
  theta: Float64Array,
  task: Task,
): Promise<TermModels> {
  startStage(task, 'Fitting the reconciliation methods');
  const proteins = tested.flatMap((chunk) => chunk.proteins);
  const known = new KnownProteins(
    graph,
    toLists(tested.flatMap(({ model, proteins }) => proteins.map(({ donor }) => listAt(model.terms, donor)))),
  );
  // For each term, pairs of a protein whose hits carry it and its blend there.
  const carried = new Map(known.terms.map((term): [number, number[]] => [term, []]));
  const rows: { aspectBits: number[]; frequencies: Float32Array }[] = [];
  const pause = pacer(task);
  for (const { model, proteins: some } of tested) {
    const gather = evidenceGatherer(model);
    for (const protein of some) {
      const evidence = gather(protein);
      evidence.terms.forEach((term, i) => {
        if (evidence.support[i] !== 0) carried.get(term)?.push(rows.length, classifierScores(evidence, i)[0]);
      });
      rows.push({ aspectBits: evidence.aspectBits, frequencies: model.frequencies });
    }
    await pause();
  }
  const scoresOf = (term: number): Float32Array[] => {
    const output = findSorted(tested[0].model.networkTerms, term);
    const [homology, network] = [new Float32Array(rows.length), new Float32Array(rows.length)];
    for (let i = 0; i < rows.length; i++) {
      homology[i] = blend(0, rows[i].aspectBits[graph.aspects[term]], rows[i].frequencies[term]);
      network[i] = output < 0 ? Number.NaN : logit(proteins[i].network[output]);
    }
    const pairs = carried.get(term) ?? [];
    for (let at = 0; at < pairs.length; at += 2) homology[pairs[at]] = pairs[at + 1];
    return [homology, network];
  };
  return fitTermModels(known, theta, CLASSIFIERS, scoresOf, pause);
}
