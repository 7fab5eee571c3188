// The networks of a reference: one that ships, and one without each fold.

import { chunks, joined, listAt, pick, range } from '../../../base/arrays.ts';
import { type Random, seededRandom, shuffled } from '../../../base/random.ts';
import { sequenceAt } from '../../../search/sequences.ts';
import { modelOf, type NamedWeights, type TrainedSource, type TrainingData, type TrainingTools } from '../../source.ts';
import { termFrequencies } from '../../statistics.ts';
import { trainingEmbedding } from '../esm/embeddings.ts';
import { esm, type ProteinModel } from '../esm/index.ts';
import { homology } from '../homology/index.ts';
import type { TrainingHits } from '../homology/training-hits.ts';
import { lineage } from '../lineage/index.ts';
import { cladeFlags } from '../lineage/relatives.ts';
import { SUMMARY_SIZE } from './homolog-terms.ts';
import { inferNetwork, type NetworkJobs } from './inference.ts';
import type { TrainingSet } from './jobs.ts';
import { labelProteins } from './labels.ts';
import { trainNetworks } from './train.ts';
import { frozenVectors } from './weights.ts';

const MAX_STEPS = 2000;
const EXEMPLARS_PER_TERM = 8;
const EXEMPLARS_PER_JOB = 512;

export async function trainReferenceNetworks(
  data: TrainingData,
  tools: TrainingTools<NetworkJobs>,
): Promise<TrainedSource<NamedWeights>> {
  const { graph, terms, supports, species, forbidden, importance, commonTerms, vectors, seed } = data;
  const { targets, trainingHits } = modelOf(homology, data);
  const { members, ...found } = trainingHits as TrainingHits;
  const { clades } = modelOf(lineage, data);
  const proteinModel: ProteinModel | undefined = modelOf(esm, data);
  const labelled = { graph, terms: data.truth };
  // The members were drawn by their importance, so each counts alike.
  const set: TrainingSet = {
    ...labelProteins(labelled, targets, commonTerms, new Float32Array(importance.length).fill(1)),
    extras: proteinModel?.embeddings ?? new Float32Array(),
    frozen: frozenVectors(vectors, commonTerms),
    relatives: { ...found, graph, terms, supports, commonTerms, species, clades, forbidden },
  };
  const plans = [undefined, ...data.leftOut].map((leftOut, i) => {
    const seen = members.filter((protein) => !leftOut?.[protein]);
    return {
      name: i === 0 ? 'network' : `network (without fold ${i})`,
      members: seen,
      leftOut,
      frequencies: pick(termFrequencies(labelled, seen), commonTerms, Float32Array),
    };
  });
  const architecture = {
    extras: (proteinModel?.means.length ?? 0) + clades.length + SUMMARY_SIZE,
    readsHomologs: true,
    termWidth: vectors.width,
  };
  const [model, ...folds] = await trainNetworks(set, plans, { architecture, maxSteps: MAX_STEPS, seed }, tools);

  const carriers = chooseExemplars(set, commonTerms, seededRandom(seed, 3));
  const exemplars = [...new Set(carriers.map(([, donor]) => donor))];
  const inputs = exemplars.map((protein) => ({
    residues: sequenceAt(targets, protein),
    extras: joined([
      trainingEmbedding(proteinModel, protein),
      cladeFlags(clades, listAt(species.lineages, species.of[protein])),
    ]),
  }));
  const outputs = await Promise.all(
    chunks(inputs, EXEMPLARS_PER_JOB).map((some) => inferNetwork(tools.device, model, some)),
  );
  const embeddings = outputs.flat().map(({ embedding }, i): [number, Uint8Array] => [exemplars[i], embedding]);
  return { model, folds, exemplars: { carriers, embeddings } };
}

/** Every term takes its carriers from the front of one shuffled list, so that terms share exemplars. */
function chooseExemplars(
  { labels, importance }: TrainingSet,
  commonTerms: Int32Array,
  random: Random,
): [term: number, donor: number][] {
  const counts = new Int32Array(commonTerms.length);
  const carriers: [number, number][] = [];
  for (const protein of shuffled(range(importance.length), random)) {
    for (const output of listAt(labels, protein))
      if (counts[output]++ < EXEMPLARS_PER_TERM) carriers.push([commonTerms[output], protein]);
  }
  return carriers;
}
