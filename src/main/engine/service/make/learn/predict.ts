import { SUPPORT } from '../../../../contract/evidence.ts';
import { chunks, pick, range } from '../../../base/arrays.ts';
import { logit } from '../../../base/logistic.ts';
import { seededRandom } from '../../../base/random.ts';
import { startStage, type Task } from '../../../base/task.ts';
import { type CalibratedTerm, groupPatterns } from '../../../learn/calibration.ts';
import { isRoot } from '../../../ontology/graph.ts';
import type { Ontology } from '../../../ontology/ontology.ts';
import { donorTermsOf, type Evidence, type PredictedProtein, supportFinder } from '../../../predict/evidence.ts';
import { CERTAIN, compactLogOdds, worthStoring } from '../../../reconcile/protein-scores.ts';
import type { Workers } from '../../../workers/workers.ts';
import type { DataType } from './data-types.ts';
import { type Examples, svmLabels } from './examples.ts';
import { planKernels } from './kernel-series.ts';
import { runSvms } from './svm-stage.ts';

const TERMS_PER_JOB = 16;
/** With less than this over a term's mere frequency, the protein's own data do not support it. */
const MIN_ODDS_RATIO = 2;

interface SvmInputs {
  ontology: Ontology;
  types: DataType[];
  examples: Examples;
  /** Ascending and ancestor-closed. */
  terms: Int32Array;
  forbidden: Uint8Array;
  floor: number;
  seed: number;
  /** For checkpoints. */
  folder: string;
}

type Predict = (protein: number) => PredictedProtein;

/** Trains the SVMs. The result calibrates them on any of the annotated proteins, with those proteins' priors. */
export async function trainOnData(
  workers: Workers,
  data: SvmInputs,
  task: Task,
): Promise<(fitted: number[], theta: Float64Array) => Promise<Predict>> {
  const { ontology, types, examples, terms, seed, folder } = data;
  const { training, direct, known } = examples;
  const learned = terms.filter((term) => !isRoot(ontology.graph, term));
  const plans = planKernels(types, workers);
  const labels = svmLabels(ontology, examples, learned);
  const { scores, neighbours } = await runSvms(
    workers,
    plans,
    { proteins: direct.length, training, labels, random: seededRandom(seed, 1), folder },
    task,
  );

  const ofProtein = new Int32Array(direct.length);
  for (const [i, { members }] of types.entries()) for (const protein of members) ofProtein[protein] |= 1 << i;
  const patterns = groupPatterns(
    ofProtein,
    plans.map((plan) => plan.types),
  );
  return async (fitted, theta) => {
    const isFitted = new Set(fitted);
    const advance = startStage(task, 'Calibrating', learned.length);
    const calibrateSome = async (some: number[]): Promise<CalibratedTerm[]> => {
      const own = some.map((i) => ({
        scores: scores[i],
        labels: labels[i].map((label) => Number(label === 1)),
        withParents: known.withAllParents(learned[i]).filter((protein) => isFitted.has(protein)),
        theta: theta[learned[i]],
      }));
      const result = await workers.threads.run('calibrateTerms', { patterns, training: fitted, terms: own });
      advance(some.length);
      return result;
    };
    const calibrated = (await Promise.all(chunks(range(learned.length), TERMS_PER_JOB).map(calibrateSome))).flat();
    return predictor(data, calibrated, neighbours);
  };
}

function predictor(
  { ontology: { graph }, examples, terms, forbidden, floor }: SvmInputs,
  calibrated: CalibratedTerm[],
  neighbours: number[][],
): Predict {
  const { counts } = examples;
  const roots = terms.length - calibrated.length;
  const findSupport = supportFinder(
    donorTermsOf(
      graph,
      examples.donors.map(({ annotations }) => annotations),
    ),
  );
  return (protein) => {
    const column = (name: keyof CalibratedTerm, ofRoot: number): Float32Array =>
      new Float32Array(terms.length).map((_, i) => (i < roots ? ofRoot : calibrated[i - roots][name][protein]));
    const predicted = column('predicted', 1);
    const kept = worthStoring(graph, terms, predicted, floor);
    const evidence = neighbours[protein].map((donor): Evidence => ({ kind: 'neighbour', donor }));
    const own = pick(terms, kept, Int32Array);
    const { support, identity } = findSupport(evidence, own, forbidden);
    const isLifted = (i: number): boolean =>
      logit(predicted[i]) - logit(counts.carriers[terms[i]] / counts.proteins) >= Math.log(MIN_ODDS_RATIO);
    const predictions = {
      terms: own,
      predicted: pick(predicted, kept, Float32Array),
      support: support.map((level, at) => (kept[at] < roots || isLifted(kept[at]) ? level : SUPPORT.none)),
      identity,
      bySource: {},
      likelihood: compactLogOdds(pick(column('likelihood', CERTAIN), kept, Float32Array)),
      cascade: compactLogOdds(pick(column('cascade', CERTAIN), kept, Float32Array)),
    };
    return { predictions, evidence };
  };
}
