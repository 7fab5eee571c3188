// Everything that a reference learns from its proteins.

import { join } from 'node:path';
import { joined, listAt, range, toLists } from '../../base/arrays.ts';
import type { Jobs } from '../../base/pool.ts';
import { seededRandom } from '../../base/random.ts';
import type { Task } from '../../base/task.ts';
import { findActivityLinks, processImplier } from '../../ontology/activity-links.ts';
import { positiveTerms } from '../../ontology/annotation-set.ts';
import { forbiddenTerms, violatedBy } from '../../ontology/taxon-constraints.ts';
import { countTerms, informationAccretion, totalInformation } from '../../ontology/term-counts.ts';
import { planFolds } from '../../predict/calibration/folds.ts';
import { donorTermsOf, experimentalTerms } from '../../predict/evidence.ts';
import { FEATURE_SOURCES, type SourceModels } from '../../predict/fusion/features.ts';
import { type Donors, modelOf, type TrainingData, type TrainingTools } from '../../predict/source.ts';
import { esm, PROTEIN_MODEL_FILES } from '../../predict/sources/esm/index.ts';
import { SOURCES } from '../../predict/sources/index.ts';
import { numberSpecies } from '../../predict/species.ts';
import { chooseCommonTerms, speciesWeights, termFrequencies } from '../../predict/statistics.ts';
import type { TermVectors } from '../../similarity/vectors.ts';
import type { Exemplars } from '../../store/donor-tables.ts';
import type { SharedModel } from '../../store/reference/arrays.ts';
import { trainingTools } from '../../workers/training.ts';
import type { Workers } from '../../workers/workers.ts';
import { learnVectors } from '../tools/encoding/encode.ts';
import { loadTermVectors } from '../tools/encoding/vector-files.ts';
import { findModel } from '../tools/pretrained-models.ts';
import { type Calibration, calibrate } from './calibrate.ts';
import { arrangeDonors, teachingFilter } from './donors.ts';
import type { ReferenceInputs, ReferenceProtein } from './inputs.ts';
import { testLeftOut } from './left-out.ts';
import { leastCitedScores } from './neighbour-accuracy.ts';

/** With fewer proteins that have experiments, all records tell how much a term says. */
const MIN_EXPERIMENTAL = 1000;

export interface ModelOptions {
  /** A file of term vectors. Without one, `onto2vec` is trained. */
  vectors?: string;
  /** ESM-2: a folder, or a Hugging Face name. */
  proteinModel?: string;
  /** Also fit the fusion with each source left out. */
  ablations?: boolean;
}

export interface Models extends Calibration, SharedModel {
  /** By the source's name. */
  models: Record<string, unknown>;
  features: string[];
  /** In their stored order, with the processes that their activities imply. */
  proteins: ReferenceProtein[];
  experimental: number;
  exemplars: Exemplars[];
  vectors: TermVectors;
}

/** Every long step leaves checkpoints in `folder`. */
export async function learnModels(
  workers: Workers,
  inputs: ReferenceInputs,
  options: ModelOptions & { seed: number; folder: string },
  task: Task,
): Promise<Models> {
  const { ontology, taxonomy } = inputs;
  const { graph } = ontology;
  const { seed, folder } = options;
  const proteinModel = options.proteinModel && (await findModel(options.proteinModel, PROTEIN_MODEL_FILES, task));
  const arranged = await arrangeDonors(inputs.proteins, ontology, task);
  const { experimental, representatives } = arranged;
  const links = findActivityLinks(inputs);
  const imply = processImplier(graph, links);
  const stored = arranged.proteins.map((protein) => ({ ...protein, annotations: imply(protein.annotations) }));
  const proteins = arranged.proteins.slice(0, arranged.searched);
  const everyone = range(proteins.length);
  const teaches = teachingFilter(ontology);
  const donorTerms = donorTermsOf(
    graph,
    everyone.map((protein) => stored[protein].annotations.filter(teaches)),
  );
  const direct = proteins.map(({ annotations }) => positiveTerms(annotations.filter(teaches)));
  const recorded = { graph, terms: toLists(direct) };
  const counts = countTerms(graph, direct);
  const experiments = experimentalTerms(donorTerms);
  const experimentCounts = countTerms(
    graph,
    range(experimental).map((protein) => listAt(experiments, protein)),
  );
  const vectors = options.vectors
    ? await loadTermVectors(options.vectors, ontology, task)
    : graph.parents.items.length > 0
      ? await learnVectors(workers, { encoder: 'onto2vec', seed, stem: join(folder, 'vectors') }, inputs, direct, task)
      : { width: 1, values: new Float32Array(graph.aspects.length) };

  const taxa = proteins.map(({ taxon }) => taxon);
  const species = numberSpecies(taxa, (taxon) => taxonomy.lineageOf(taxon) ?? []);
  const importance = speciesWeights(species.of);
  const plan = planFolds(Int32Array.from(taxa), seededRandom(seed, 2));
  const donors: Donors = {
    ...donorTerms,
    frequencies: termFrequencies(recorded, everyone, importance),
    commonTerms: chooseCommonTerms(recorded),
    links,
    accretion: joined([new Float32Array(informationAccretion(graph, counts))], true),
    experimentalShares: joined(
      [Float32Array.from(counts.carriers, (all, term) => (experimentCounts.carriers[term] + 1) / (all + 2))],
      true,
    ),
  };
  const data: TrainingData = {
    ...donors,
    sequences: proteins.map(({ sequence }) => sequence),
    experimental,
    truth: recorded.terms,
    species,
    forbidden: forbiddenBySpecies(
      inputs,
      range(species.taxa.length).map((each) => [...listAt(species.lineages, each)]),
    ),
    importance,
    leftOut: plan.folds.map(({ leftOut }) => Uint8Array.from(everyone, (protein) => Number(leftOut.has(protein)))),
    vectors,
    proteinModel,
    seed,
    models: {},
  };

  const features = Object.keys(FEATURE_SOURCES).filter(
    (name) => proteinModel || !FEATURE_SOURCES[name].includes(esm.name),
  );
  const folds = data.leftOut.map((leftOut): SourceModels => {
    const frequencies = termFrequencies(
      recorded,
      everyone.filter((protein) => !leftOut[protein]),
      importance,
    );
    return { donors: { ...donors, frequencies }, features, models: {} };
  });
  const exemplars: Exemplars[] = [];
  for (const source of SOURCES) {
    const trained = await source.train(data, trainingTools(workers, folder, task) as TrainingTools<Jobs>);
    if (!trained) continue;
    data.models[source.name] = trained.model;
    for (const [i, fold] of folds.entries()) fold.models[source.name] = trained.folds?.[i] ?? trained.model;
    if (trained.exemplars) exemplars.push(trained.exemplars);
  }

  // Electronic records make ATP binding as common as catalytic activity is among experiments.
  const weighing = experimental >= MIN_EXPERIMENTAL ? experimentCounts : counts;
  const tested = await testLeftOut(workers, data, plan, folds, task);
  const calibration = await calibrate(
    workers,
    { ...options, donors, features, plan, tested, counts, weighing, species, ontology },
    task,
  );
  if (proteinModel) modelOf(esm, data).leastScores = leastCitedScores(calibration.leftOut.byNeighbours);
  return {
    ...calibration,
    donors,
    counts,
    information: totalInformation(graph, weighing),
    proteins: stored,
    experimental,
    representatives,
    models: data.models,
    features,
    exemplars,
    vectors,
  };
}

/** Thousands of species break only a few dozen sets of constraints, so they share their arrays. */
function forbiddenBySpecies({ ontology: { graph }, constraints }: ReferenceInputs, lineages: number[][]): Uint8Array[] {
  const known = new Map<string, Uint8Array>();
  return lineages.map((lineage) => {
    const broken = lineage.length > 0 ? violatedBy(constraints, lineage) : [];
    const key = broken.map(({ term }) => term).join();
    if (!known.has(key)) known.set(key, forbiddenTerms(graph, broken, lineage));
    return known.get(key) as Uint8Array;
  });
}
