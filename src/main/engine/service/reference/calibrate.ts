import { join } from 'node:path';
import { SUPPORT } from '../../../contract/evidence.ts';
import { DEFAULT_METHOD, type MethodMeasures } from '../../../contract/methods.ts';
import { ABLATED_SOURCES } from '../../../contract/models.ts';
import { range, sum } from '../../base/arrays.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import type { Training } from '../../compute/training/plan.ts';
import type { Weights } from '../../compute/training/training.ts';
import { reconcileForTaxon } from '../../curation/protein-result.ts';
import { ASPECTS } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { priorsFrom, type TermCounts } from '../../ontology/term-counts.ts';
import { fitToClassifiers } from '../../predict/calibration/classifier-scores.ts';
import type { Folds } from '../../predict/calibration/folds.ts';
import type { TermModels } from '../../predict/calibration/term-models.ts';
import { transferable } from '../../predict/evidence.ts';
import { initialFusion, type TestedProtein } from '../../predict/fusion/examples.ts';
import type { Donors } from '../../predict/source.ts';
import type { Species } from '../../predict/species.ts';
import { trainModels } from '../../workers/training.ts';
import type { Workers } from '../../workers/workers.ts';
import { trialMethods } from '../make/method-trials.ts';
import { EXPORT_THRESHOLD, type LeftOutAccuracy, type LeftOutProtein, measureLeftOut } from './accuracy.ts';
import type { Tested } from './left-out.ts';

/** With fewer tested proteins in an aspect, the unfitted blend is safer than a fit. */
const MIN_PROTEINS_TO_FIT = 50;
const MAX_STEPS = 8000;
/** About ten passes over few examples, which more would learn by heart. */
const EXAMPLES_PER_STEP = 100;
/** Enough to place each method's threshold; the slowest methods make more a waste. */
const TRIAL_PROTEINS = 1000;

export interface CalibrationInputs {
  donors: Donors;
  features: string[];
  plan: Folds;
  tested: Tested[];
  counts: TermCounts;
  /** The counts that say how much a term is worth. */
  weighing: TermCounts;
  species: Species;
  ontology: Ontology;
  seed: number;
  folder: string;
  ablations?: boolean;
}

export interface Calibration {
  /** `all`, and perhaps one without each source, under that source's name. */
  fusions: Record<string, Weights>;
  isFitted: boolean[];
  termModels: TermModels;
  methods: MethodMeasures;
  leftOut: Partial<LeftOutAccuracy> & { by: Folds['by']; proteins: number };
}

/** Fits the fusion on proteins that neither the network nor the search has seen the species of, and measures it. */
export async function calibrate(workers: Workers, inputs: CalibrationInputs, task: Task): Promise<Calibration> {
  const { donors, plan, tested, counts, seed } = inputs;
  const { graph } = donors;
  const { threads } = workers;
  const members = tested.flatMap(({ proteins }) => proteins.map(({ known }) => known));
  const isFitted = ASPECTS.map((name, aspect) => {
    const annotated = members.filter((known) => known.some((term) => graph.aspects[term] === aspect));
    if (annotated.length >= MIN_PROTEINS_TO_FIT) return true;
    task.note(
      `Too few proteins to calibrate ${name}: its scores are each term's share of the hits, not probabilities.`,
    );
    return false;
  });

  const examplesWithout = (without?: string): Promise<Float32Array[]> =>
    Promise.all(
      tested.map(({ predictor, proteins }) =>
        threads.run('fusionExamples', { predictor: { ...predictor, without }, proteins, isFitted, seed }),
      ),
    );
  const examples = await examplesWithout();
  // Precision is promised for a new species, so it is measured with a fusion that has not seen the fold either.
  const withoutFolds = range(plan.folds.length > 1 ? plan.folds.length : 0).map((fold) =>
    planFusion(
      workers,
      inputs,
      `fusion without fold ${fold + 1}`,
      examples.filter((_, i) => tested[i].fold !== fold),
    ),
  );
  const [all, ...foldFusions] = await trainModels(
    'Calibrating',
    [planFusion(workers, inputs, 'fusion', examples), ...withoutFolds],
    task,
  );
  const fusions: Record<string, Weights> = { all };
  for (const source of inputs.ablations ? ABLATED_SOURCES : []) {
    const training = planFusion(workers, inputs, `fusion without ${source}`, await examplesWithout(source));
    [fusions[source]] = await trainModels(`Calibrating without ${source}`, [training], task);
  }

  startStage(task, 'Fitting the reconciliation methods');
  // The methods are tried on proteins that their own models were not fitted to.
  const isTrial = (some: Tested, protein: TestedProtein): boolean =>
    plan.folds.length > 1 ? some.fold === plan.folds.length - 1 : protein.donor % 3 === 0;
  const facts = { id: inputs.ontology.idNumbers, ...priorsFrom(counts) };
  const scored = await Promise.all(
    tested.map((some) =>
      threads.run('scoreByClassifiers', {
        ...some,
        proteins: some.proteins.filter((protein) => !isTrial(some, protein)),
      }),
    ),
  );
  const termModels = await fitToClassifiers(graph, scored.flat(), facts.theta, pacer(task));

  startStage(task, 'Measuring the accuracy');
  const nothingForbidden = new Uint8Array(graph.aspects.length);
  const predictSome = async (some: Tested): Promise<(LeftOutProtein & { isTrial: boolean })[]> => {
    const fusion = { weights: foldFusions[some.fold] ?? all, isFitted };
    const predictor = { ...some.predictor, fusion, termModels, theta: facts.theta };
    const results = await threads.run('predictExamined', { predictor, proteins: some.proteins });
    return some.proteins.map((protein, i) => {
      const { predictions } = results[i];
      const reconciled = reconcileForTaxon(
        { graph, facts, forbidden: protein.forbidden, method: DEFAULT_METHOD },
        predictions,
      );
      return {
        predictions,
        reconciled,
        known: protein.known,
        experimental: transferable(donors, protein.donor, nothingForbidden, SUPPORT.experiment),
        taxon: inputs.species.taxa[inputs.species.of[protein.donor]],
        isTrial: isTrial(some, protein),
      };
    });
  };
  const predicted = (await Array.fromAsync(workers.inOrder(tested, predictSome))).flat();
  const trial = shuffled(
    predicted.filter((each) => each.isTrial),
    seededRandom(seed, 4),
  ).slice(0, TRIAL_PROTEINS);
  const methods = await trialMethods(
    workers,
    { graph, facts, forbidden: nothingForbidden },
    trial,
    task,
    EXPORT_THRESHOLD,
  );
  const accuracy = predicted.length > 0 && measureLeftOut(inputs.ontology, predicted, inputs);
  return { fusions, isFitted, termModels, methods, leftOut: { by: plan.by, proteins: members.length, ...accuracy } };
}

function planFusion(
  { threads }: Workers,
  { features, seed, folder }: CalibrationInputs,
  name: string,
  examples: Float32Array[],
): Training {
  const rows = sum(examples.map(({ length }) => length)) / (features.length + 2);
  const totalSteps = Math.min(MAX_STEPS, Math.ceil(rows / EXAMPLES_PER_STEP));
  const schedule = { totalSteps, learningRate: 0.01, weightDecay: 0.01 };
  return {
    model: name,
    checkpoint: join(folder, `${name}.safetensors`),
    weights: initialFusion(features, seededRandom(seed, 7)),
    totalSteps,
    stepsPerCheckpoint: 500,
    advance: (state, endStep) => threads.run('trainFusion', { examples, state, endStep, schedule, seed }),
  };
}
