// Everything that a reference learns from its proteins.
import { join } from 'node:path';
import { chunks, joined, listAt, Numbering, range, toLists } from '../../base/arrays.ts';
import { type Random, seededRandom, shuffled } from '../../base/random.ts';
import type { Task } from '../../base/task.ts';
import { positiveTerms } from '../../ontology/annotation-set.ts';
import { forbiddenTerms, violatedBy } from '../../ontology/taxon-constraints.ts';
import { countTerms } from '../../ontology/term-counts.ts';
import { type Folds, planFolds } from '../../predict/calibration/folds.ts';
import { chooseClades, cladeFlags, countBySpecies } from '../../predict/sources/lineage/organism.ts';
import { SUMMARY_SIZE } from '../../predict/sources/network/homolog-context.ts';
import type { NamedWeights, TrainingSet } from '../../predict/sources/network/network-jobs.ts';
import { frozenVectors } from '../../predict/sources/network/network-weights.ts';
import { chooseNetworkTerms, labelProteins, speciesWeights, termFrequencies } from '../../predict/statistics.ts';
import { prepareTargets } from '../../search/search.ts';
import { sequenceAt } from '../../search/sequences.ts';
import type { TermVectors } from '../../similarity/vectors.ts';
import type { ProteinModel, ReferenceIndex } from '../../store/reference/reference.ts';
import type { Workers } from '../../workers/workers.ts';
import { inferNetwork } from '../make/evidence-pass.ts';
import { learnVectors } from '../tools/encoding/encode.ts';
import { loadTermVectors } from '../tools/encoding/vector-files.ts';
import { type Calibration, calibrate } from './calibrate.ts';
import type { ReferenceInputs } from './inputs.ts';
import { findOwnHits } from './own-hits.ts';
import { learnProteinModel } from './protein-model.ts';
import { trainNetworks } from './train-networks.ts';

const MAX_STEPS = 3000;
/** The networks' steps would hardly see more, and the search for their hits grows with the square. */
const MAX_TRAINING_PROTEINS = 100_000;
const EXEMPLARS_PER_TERM = 8;

export interface ModelOptions {
  /** A file of term vectors. Without one, `onto2vec` is trained. */
  vectors?: string;
  /** ESM-2: a folder, or a Hugging Face name. */
  proteinModel?: string;
  /** Also fit the fusion with each source left out. */
  ablations?: boolean;
}

export interface Models extends Calibration {
  index: ReferenceIndex;
  network: NamedWeights;
  vectors: TermVectors;
  proteinModel?: ProteinModel;
  plan: Folds;
  exemplars: Map<number, number[]>;
  embeddings: Map<number, Uint8Array>;
}

/** `lineageOf` is empty for an unknown taxon. Every long step leaves checkpoints in `folder`. */
export async function learnModels(
  workers: Workers,
  inputs: ReferenceInputs,
  options: ModelOptions & { seed: number; folder: string; lineageOf(taxon: number): number[] },
  task: Task,
): Promise<Models> {
  const { ontology, proteins } = inputs;
  const { graph } = ontology;
  const { seed, folder } = options;
  const direct = proteins.map((protein) => positiveTerms(protein.annotations));
  const donors = { graph, terms: toLists(direct) };
  const sequences = proteins.map((protein) => protein.sequence);
  const given = options.vectors ? await loadTermVectors(options.vectors, ontology, task) : undefined;
  const language = options.proteinModel
    ? await learnProteinModel(workers, options.proteinModel, sequences, folder, task)
    : undefined;
  const vectors =
    given ??
    (graph.parents.items.length > 0
      ? await learnVectors(workers, { encoder: 'onto2vec', seed, stem: join(folder, 'vectors') }, inputs, direct, task)
      : { width: 1, values: new Float32Array(graph.aspects.length) });

  const taxa = Int32Array.from(proteins, (protein) => protein.taxon);
  const numbering = new Numbering<number>();
  const species = {
    of: toLists([taxa.map(numbering.numberOf)]).items,
    lineages: toLists(numbering.items.map(options.lineageOf)),
  };
  const forbidden = forbiddenBySpecies(
    inputs,
    range(numbering.items.length).map((each) => [...listAt(species.lineages, each)]),
  );
  const clades = chooseClades(species);
  const targets = await prepareTargets(sequences, workers.threads);
  const everyone = range(proteins.length);
  const trainable = shuffled(everyone, seededRandom(seed, 6))
    .slice(0, MAX_TRAINING_PROTEINS)
    .sort((a, b) => a - b);
  const found = await findOwnHits(workers, { sequences, targets, species, taxa, members: trainable, folder }, task);

  const importance = speciesWeights(taxa);
  const networkTerms = chooseNetworkTerms(donors);
  const data: TrainingSet = {
    ...labelProteins(donors, targets, networkTerms, importance),
    extras: joined(language?.rows ?? [], true),
    frozen: frozenVectors(vectors, networkTerms),
    context: { ...donors, ...found, networkTerms, species, clades, forbidden },
  };
  const plan = planFolds(taxa, seededRandom(seed, 2));
  // The first view sees everything and is the one that ships. Each of the others lacks one fold.
  const views = [new Set<number>(), ...plan.folds.map((fold) => fold.leftOut)].map((leftOut) => {
    const seen = everyone.filter((protein) => !leftOut.has(protein));
    return {
      leftOut,
      frequencies: termFrequencies(donors, seen, importance),
      bySpecies: countBySpecies(donors, species, seen, importance),
    };
  });
  const plans = views.map(({ leftOut, frequencies }, i) => ({
    name: i === 0 ? 'network' : `network (without fold ${i})`,
    members: Int32Array.from(trainable.filter((protein) => !leftOut.has(protein))),
    leftOut: Uint8Array.from(everyone, (protein) => Number(leftOut.has(protein))),
    frequencies: Float32Array.from(networkTerms, (term) => frequencies[term]),
  }));
  const architecture = {
    extras: (language?.means.length ?? 0) + clades.length + SUMMARY_SIZE,
    readsHomologs: true,
    termWidth: vectors.width,
  };
  const [network, ...foldNetworks] = await trainNetworks(
    workers,
    data,
    plans,
    { architecture, maxSteps: MAX_STEPS, seed, folder },
    task,
  );

  const counts = countTerms(graph, direct);
  const shared = { ...donors, sequences, targets, species, clades, forbidden, networkTerms, extras: language?.rows };
  const folds = foldNetworks.map((own, i) => ({ ...views[i + 1], network: own }));
  const calibration = await calibrate(
    workers,
    { ...shared, seed, folder, ablations: options.ablations, plan, folds, counts, ontology },
    task,
  );

  const exemplars = chooseExemplars(data, networkTerms, seededRandom(seed, 3));
  const embedded = [...new Set([...exemplars.values()].flat())];
  const described = embedded.map((protein) => ({
    residues: sequenceAt(targets, protein),
    extras: joined([
      language?.rows[protein] ?? new Float32Array(),
      cladeFlags(clades, listAt(species.lineages, species.of[protein])),
    ]),
  }));
  const embeddings = await Promise.all(
    chunks(described, 512).map(async (some) => (await inferNetwork(workers, network, some)).embeddings),
  );
  const [{ frequencies, bySpecies }] = views;
  return {
    ...{ ...calibration, network, vectors, plan, exemplars, proteinModel: language },
    embeddings: new Map(embeddings.flat().map((embedding, i) => [embedded[i], embedding])),
    index: {
      targets,
      donorTerms: donors.terms,
      frequencies,
      networkTerms,
      counts,
      termModels: calibration.termModels,
      species,
      clades,
      bySpecies,
    },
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

/** Every term takes its carriers from the front of one shuffled list, so that terms share exemplars. */
function chooseExemplars(
  { labels, importance }: TrainingSet,
  networkTerms: Int32Array,
  random: Random,
): Map<number, number[]> {
  const exemplars = new Map(Array.from(networkTerms, (term): [number, number[]] => [term, []]));
  for (const protein of shuffled(range(importance.length), random)) {
    for (const output of listAt(labels, protein)) {
      const own = exemplars.get(networkTerms[output]) as number[];
      if (own.length < EXEMPLARS_PER_TERM) own.push(protein);
    }
  }
  return exemplars;
}
