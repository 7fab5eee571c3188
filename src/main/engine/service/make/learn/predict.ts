import { chunks, pick, range } from '../../../base/arrays.ts';
import { logit } from '../../../base/logistic.ts';
import { seededRandom } from '../../../base/random.ts';
import { startStage, type Task } from '../../../base/task.ts';
import type { PredictedProtein } from '../../../curation/protein-result.ts';
import { type CalibratedTerm, groupPatterns } from '../../../learn/calibration.ts';
import { AncestorWalker, isRoot } from '../../../ontology/graph.ts';
import type { Ontology } from '../../../ontology/ontology.ts';
import { CERTAIN, compactLogOdds, worthStoring } from '../../../reconcile/protein-scores.ts';
import type { Hit } from '../../../search/hits.ts';
import type { Workers } from '../../../workers/workers.ts';
import type { DataType } from './data-types.ts';
import { type Examples, svmLabels } from './examples.ts';
import { planKernels } from './kernel-series.ts';
import { runSvms } from './svm-stage.ts';

const TERMS_PER_JOB = 16;
/** With less than this over a term's mere frequency, the protein's own data do not support it. */
const MIN_ODDS_RATIO = 2;
/** A neighbour in the data has no alignment. */
const UNALIGNED = {
  expect: 0,
  identities: 0,
  length: 1,
  queryStart: 0,
  queryEnd: 0,
  targetStart: 0,
  targetEnd: 0,
  targetLength: 0,
  cigar: '',
};

interface TrainingData {
  ontology: Ontology;
  types: DataType[];
  examples: Examples;
  /** Ascending and ancestor-closed. */
  terms: Int32Array;
  theta: Float64Array;
  floor: number;
  seed: number;
  /** For checkpoints. */
  folder: string;
}

/** Trains and calibrates the SVMs, and returns the function that gives each protein's predictions. */
export async function predictFromData(
  workers: Workers,
  data: TrainingData,
  task: Task,
): Promise<(protein: number) => PredictedProtein & { hits: Hit[] }> {
  const { ontology, types, examples, terms, theta, floor, seed, folder } = data;
  const { graph } = ontology;
  const { training, direct, known, counts } = examples;
  const learned = terms.filter((term) => !isRoot(graph, term));
  const roots = terms.length - learned.length;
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
  const advance = startStage(task, 'Calibrating', learned.length);
  const calibrateSome = async (some: number[]): Promise<CalibratedTerm[]> => {
    const own = some.map((i) => ({
      scores: scores[i],
      labels: labels[i].map((label) => Number(label === 1)),
      withParents: known.withAllParents(learned[i]),
      theta: theta[learned[i]],
    }));
    const result = await workers.threads.run('calibrateTerms', { patterns, training, terms: own });
    advance(some.length);
    return result;
  };
  const calibrated = (await Promise.all(chunks(range(learned.length), TERMS_PER_JOB).map(calibrateSome))).flat();

  const walker = new AncestorWalker(graph);
  const carriedBy = new Int32Array(graph.aspects.length);
  return (protein) => {
    const column = (name: keyof CalibratedTerm, ofRoot: number): Float32Array =>
      new Float32Array(terms.length).map((_, i) => (i < roots ? ofRoot : calibrated[i - roots][name][protein]));
    const predicted = column('predicted', 1);
    const kept = worthStoring(graph, terms, predicted, floor);
    carriedBy.fill(0);
    for (const [rank, other] of neighbours[protein].entries())
      for (const term of walker.visit(direct[other])) carriedBy[term] |= 1 << rank;
    const isLifted = (i: number): boolean =>
      logit(predicted[i]) - logit(counts.carriers[terms[i]] / counts.proteins) >= Math.log(MIN_ODDS_RATIO);
    const predictions = {
      terms: pick(terms, kept, Int32Array),
      predicted: pick(predicted, kept, Float32Array),
      support: Int32Array.from(kept, (i) => (i < roots || isLifted(i) ? carriedBy[terms[i]] : 0)),
      network: new Float16Array(kept.length).fill(Number.NaN),
      context: new Float16Array(kept.length).fill(Number.NaN),
      likelihood: compactLogOdds(pick(column('likelihood', CERTAIN), kept, Float32Array)),
      cascade: compactLogOdds(pick(column('cascade', CERTAIN), kept, Float32Array)),
    };
    const hits = neighbours[protein].map((target): Hit => ({ ...UNALIGNED, target, bits: 1 }));
    return { predictions, hits, identities: hits.map(() => 0) };
  };
}
