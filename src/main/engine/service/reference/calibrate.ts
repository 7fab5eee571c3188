import { join } from 'node:path';
import { DEFAULT_METHOD, type MethodMeasures } from '../../../contract/methods.ts';
import { SOURCES, type SourceName } from '../../../contract/models.ts';
import { findSorted, joined, listAt, toLists } from '../../base/arrays.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import type { Weights } from '../../compute/training/training.ts';
import { reconcileForTaxon } from '../../curation/protein-result.ts';
import { ASPECTS, type Graph } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { informationAccretion, priorsFrom, type TermCounts } from '../../ontology/term-counts.ts';
import { fitTermModels, KnownProteins, type TermModels } from '../../predict/calibration/term-models.ts';
import { blend, CLASSIFIERS, classifierScores, evidenceGatherer } from '../../predict/fusion/evidence.ts';
import { EXAMPLE_SIZE, initialFusion } from '../../predict/fusion/fusion-examples.ts';
import { type Training, trainModels } from '../../workers/training.ts';
import type { Workers } from '../../workers/workers.ts';
import { trialMethods } from '../make/method-trials.ts';
import { type LeftOutAccuracy, measureLeftOut } from './accuracy.ts';
import { type LeftOutInputs, type Tested, testLeftOut } from './left-out.ts';

/** With fewer tested proteins in an aspect, the unfitted blend is safer than a fit. */
const MIN_PROTEINS_TO_FIT = 50;
const MAX_STEPS = 4000;
/** About ten passes over few examples, which more would learn by heart. */
const EXAMPLES_PER_STEP = 200;
/** Enough to place each method's threshold; the slowest methods make more a waste. */
const TRIAL_PROTEINS = 1000;

export interface CalibrationInputs extends LeftOutInputs {
  seed: number;
  folder: string;
  ablations?: boolean;
  counts: TermCounts;
  ontology: Ontology;
}

export interface Calibration extends Partial<LeftOutAccuracy> {
  /** The fusion of all the sources, and perhaps one without each. */
  fusions: Partial<Record<'all' | SourceName, Weights>>;
  isFitted: boolean[];
  termModels: TermModels;
  methods: MethodMeasures;
}

/** Fits the fusion on proteins that neither the network nor the search has seen the species of. */
export async function calibrate(workers: Workers, inputs: CalibrationInputs, task: Task): Promise<Calibration> {
  const { graph, terms, seed, counts } = inputs;
  const tested = await testLeftOut(workers, inputs, task);
  const donors = tested.flatMap(({ proteins }) => proteins.map(({ donor }) => donor));
  const isFitted = ASPECTS.map((name, aspect) => {
    const isEnough =
      donors.filter((donor) => listAt(terms, donor).some((term) => graph.aspects[term] === aspect)).length >=
      MIN_PROTEINS_TO_FIT;
    if (!isEnough)
      task.note(
        `Too few proteins to calibrate ${name}: its scores are each term's share of the hits, not probabilities.`,
      );
    return isEnough;
  });
  const variants = [undefined, ...(inputs.ablations ? SOURCES : [])];
  const fitAll = (parts: FusionPart[], stage: string): Promise<Weights[]> =>
    Promise.all(parts.map((part) => planFusion(workers, inputs, isFitted, part))).then((trainings) =>
      trainModels(stage, trainings, task),
    );
  const fitted = await fitAll(
    variants.map((without) => ({ name: without ? `fusion without ${without}` : 'fusion', tested, without })),
    'Calibrating',
  );
  // Precision is promised for a new species, so it is measured with a fusion that has not seen the fold either.
  const others = inputs.folds.map((_, fold) => ({
    name: `fusion without fold ${fold + 1}`,
    tested: tested.filter((some) => some.fold !== fold),
  }));
  const foldFusions = others.length > 1 ? await fitAll(others, 'Calibrating without each fold') : fitted;

  const facts = { id: inputs.ontology.idNumbers, ...priorsFrom(counts) };
  const termModels = await fitReferenceTermModels(graph, tested, facts.theta, task);
  startStage(task, 'Measuring the accuracy');
  const predicted = await Promise.all(
    tested.map(async ({ fold, model, proteins }) => {
      const predictor = { model, fusion: { weights: foldFusions[fold], isFitted }, termModels, theta: facts.theta };
      const context = { graph, facts, forbidden: model.organism.forbidden, method: DEFAULT_METHOD };
      const results = await workers.threads.run('predictProteins', { predictor, proteins });
      return results.map((result, i) => ({
        ...result,
        known: listAt(terms, proteins[i].donor),
        reconciled: reconcileForTaxon(context, result.predictions),
      }));
    }),
  );
  const some = shuffled(predicted.flat(), seededRandom(seed, 4)).slice(0, TRIAL_PROTEINS);
  const methods = await trialMethods(
    workers,
    { graph, facts, forbidden: new Uint8Array(graph.aspects.length) },
    some,
    task,
  );
  return {
    ...{ isFitted, termModels, methods },
    ...(tested.length > 0 && measureLeftOut(graph, predicted.flat(), informationAccretion(graph, counts))),
    fusions: Object.fromEntries(variants.map((without, i) => [without ?? 'all', fitted[i]])),
  };
}

interface FusionPart {
  name: string;
  tested: Tested[];
  without?: SourceName;
}

async function planFusion(
  { threads }: Workers,
  { seed, folder }: CalibrationInputs,
  isFitted: boolean[],
  { name, tested, without }: FusionPart,
): Promise<Training> {
  const examples = joined(
    await Promise.all(tested.map((some) => threads.run('fusionExamples', { ...some, isFitted, without, seed }))),
    true,
  );
  const totalSteps = Math.min(MAX_STEPS, Math.ceil(examples.length / EXAMPLE_SIZE / EXAMPLES_PER_STEP));
  const schedule = { totalSteps, learningRate: 0.01, weightDecay: 0.01 };
  return {
    model: name,
    checkpoint: join(folder, `${name}.safetensors`),
    weights: initialFusion(seededRandom(seed, 7)),
    totalSteps,
    stepsPerCheckpoint: 100,
    advance: (state, endStep) => threads.run('trainFusion', { examples, state, endStep, schedule, seed }),
  };
}

/** Fits the trained reconciliation methods to the two sources' scores on the left-out proteins. */
async function fitReferenceTermModels(
  graph: Graph,
  tested: Tested[],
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
      rows.push({ aspectBits: evidence.aspectBits, frequencies: model.organism.related });
    }
    await pause();
  }
  const scoresOf = (term: number): Float32Array[] => {
    const output = findSorted(tested[0].model.networkTerms, term);
    const [homology, network] = [new Float32Array(rows.length), new Float32Array(rows.length)];
    for (let i = 0; i < rows.length; i++) {
      homology[i] = blend(0, rows[i].aspectBits[graph.aspects[term]], rows[i].frequencies[term]);
      network[i] = output < 0 ? Number.NaN : proteins[i].alone[output];
    }
    const pairs = carried.get(term) ?? [];
    for (let at = 0; at < pairs.length; at += 2) homology[pairs[at]] = pairs[at + 1];
    return [homology, network];
  };
  return fitTermModels(known, theta, CLASSIFIERS, scoresOf, pause);
}
