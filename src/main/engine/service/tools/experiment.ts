// Task 3 of Duong et al.: what term vectors are worth to an annotation model.

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Measures } from '../../../contract/evaluation.ts';
import { type AnnotationModel, LABEL_CUT_OFFS } from '../../../contract/models.ts';
import { chunks, joined, listAt, Numbering, range, toLists } from '../../base/arrays.ts';
import { digest } from '../../base/digest.ts';
import { inputError, UserError } from '../../base/errors.ts';
import { sigmoid } from '../../base/logistic.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { startStage, type Task } from '../../base/task.ts';
import { temporaryFolder } from '../../base/temporary.ts';
import { planWord2vec } from '../../encode/plans/skip-gram.ts';
import { GroundTruth, labelScores } from '../../evaluate/entries.ts';
import { measure } from '../../evaluate/measures.ts';
import { readInteractions } from '../../formats/tables/data-tables.ts';
import { joinKey } from '../../formats/text/identifiers.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { positiveTerms } from '../../ontology/annotation-set.ts';
import { isRoot } from '../../ontology/graph.ts';
import { countTerms, informationAccretion } from '../../ontology/term-counts.ts';
import { embedTrainingProteins, trainingEmbedding } from '../../predict/sources/esm/embeddings.ts';
import { PROTEIN_MODEL_FILES } from '../../predict/sources/esm/index.ts';
import { inferNetwork } from '../../predict/sources/network/inference.ts';
import { labelProteins } from '../../predict/sources/network/labels.ts';
import { trainNetworks } from '../../predict/sources/network/train.ts';
import { frozenVectors } from '../../predict/sources/network/weights.ts';
import { countCarriers, termFrequencies } from '../../predict/statistics.ts';
import { packSequences, sequenceAt } from '../../search/sequences.ts';
import { checkpointed, trainingTools } from '../../workers/training.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from '../../workers/workers.ts';
import { type ReferenceFiles, readReferenceInputs } from '../reference/inputs.ts';
import { trainEncoder } from './encoding/train-encoder.ts';
import { loadTermVectors } from './encoding/vector-files.ts';
import { findModel } from './pretrained-models.ts';

const DEFAULT_STEPS = 1000;
const TEST_SHARE = 0.2;
const MAX_TESTED = 4000;
/** The split and the network's vectors do not follow `--seed`, so that every run is tested alike. */
const FIXED_SEED = 1;
const NODE_WIDTH = 64;
const [WALKS_PER_NODE, WALK_LENGTH] = [8, 8];

export interface ExperimentRequest extends ReferenceFiles, ComputeOptions {
  model: AnnotationModel;
  labels: keyof typeof LABEL_CUT_OFFS;
  network?: string;
  vectors?: string;
  proteinModel?: string;
  steps?: number;
  /** For checkpoints. */
  work?: string;
}

export async function runExperiment(
  host: Host,
  request: ExperimentRequest,
  task: Task,
): Promise<Measures & { labels: number }> {
  const { model, seed = DEFAULT_SEED, steps = DEFAULT_STEPS } = request;
  const needed = (option: 'network' | 'vectors'): string => {
    if (request[option]) return request[option];
    throw new UserError('bad-input', `The model "${model}" needs --${option}.`);
  };
  const [networkFile, vectorFile] = [
    model === 'deepgoseq' ? undefined : needed('network'),
    model === 'vectors' ? needed('vectors') : undefined,
  ];
  const { ontology, proteins } = await readReferenceInputs(request, task, true);
  const { graph } = ontology;
  const direct = proteins.map((protein) => positiveTerms(protein.annotations));
  const donors = { graph, terms: toLists(direct) };
  const carriers = countCarriers(donors, proteins.keys());
  const terms = Int32Array.from(
    range(carriers.length).filter(
      (term) => carriers[term] >= LABEL_CUT_OFFS[request.labels][graph.aspects[term]] && !isRoot(graph, term),
    ),
  );
  if (terms.length === 0)
    throw inputError(
      request.annotations ?? request.sequences,
      undefined,
      `has no term that reaches the ${request.labels} cut-offs`,
    );
  const members = shuffled(proteins.keys(), seededRandom(FIXED_SEED));
  const tested = members.splice(0, Math.ceil(TEST_SHARE * members.length)).slice(0, MAX_TESTED);

  using scratch = request.work ? undefined : temporaryFolder();
  const work = request.work ?? (scratch?.path as string);
  await using workers = new Workers(host, request, task);
  const sequences = proteins.map(({ sequence }) => sequence);
  const vectors = vectorFile ? await loadTermVectors(vectorFile, ontology, task) : undefined;
  const nodes = networkFile
    ? await learnNodeVectors(
        workers,
        networkFile,
        proteins.map(({ fastaId }) => joinKey(fastaId)),
        work,
        task,
      )
    : undefined;
  mkdirSync(work, { recursive: true });
  const proteinModel = request.proteinModel && (await findModel(request.proteinModel, PROTEIN_MODEL_FILES, task));
  const language = proteinModel
    ? await embedTrainingProteins(proteinModel, sequences, trainingTools(workers, work, task))
    : undefined;
  const extras = proteins.map((_, i) => joined([nodes?.[i] ?? new Float32Array(), trainingEmbedding(language, i)]));
  const data = {
    ...labelProteins(donors, packSequences(sequences), terms, new Float32Array(proteins.length).fill(1)),
    extras: joined(extras, true),
    frozen: vectors ? frozenVectors(vectors, terms) : {},
  };
  const architecture = { extras: extras[0].length, termWidth: model === 'baseline2' ? 0 : vectors?.width };
  const folder = join(work, digest([data, architecture, steps, seed]));
  mkdirSync(folder, { recursive: true });
  const shares = termFrequencies(donors, members);
  const plan = {
    name: model,
    members: Int32Array.from(members),
    frequencies: Float32Array.from(terms, (term) => shares[term]),
  };
  const [network] = await trainNetworks(
    data,
    [plan],
    { architecture, maxSteps: steps, seed },
    trainingTools(workers, folder, task),
  );

  startStage(task, 'Testing');
  const inputs = tested.map((protein) => ({ residues: sequenceAt(data.sequences, protein), extras: extras[protein] }));
  const outputs = await Promise.all(chunks(inputs, 512).map((some) => inferNetwork(workers.onDevice, network, some)));
  const groundTruth = new GroundTruth(
    graph,
    tested.map((protein) => listAt(data.labels, protein).map((label) => terms[label])),
  );
  const counts = countTerms(
    graph,
    members.map((protein) => direct[protein]),
  );
  const labelled = labelScores(
    groundTruth,
    outputs.flat().map(({ alone }) => ({ terms, scores: alone.map(sigmoid) })),
  );
  return {
    labels: terms.length,
    ...measure(groundTruth, labelled, { sizes: counts.carriers, information: informationAccretion(graph, counts) }),
  };
}

/** DeepWalk: word2vec on random walks. Each protein gets a vector with entries of about 0.5, or zeros if it has no link. */
async function learnNodeVectors(
  workers: Workers,
  file: string,
  ids: string[],
  work: string,
  task: Task,
): Promise<Float32Array[]> {
  const links = (await readInteractions(fileSource(file, task.signal))).filter(({ weight }) => weight > 0);
  const nodes = new Numbering<string>();
  const ends = links.map(({ first, second }) => [first, second].map((id) => nodes.numberOf(joinKey(id))));
  const neighbours = nodes.items.map((): number[] => []);
  for (const [first, second] of ends) {
    neighbours[first].push(second);
    neighbours[second].push(first);
  }
  const numbers = new Map(nodes.items.map((id, node) => [id, node]));
  if (!ids.some((id) => numbers.has(id))) throw inputError(file, undefined, 'links none of the annotated proteins');
  const stem = join(work, `nodes-${digest(ends)}`);
  mkdirSync(work, { recursive: true });
  const { values } = await checkpointed(`${stem}.safetensors`, async () => {
    const random = seededRandom(FIXED_SEED, 1);
    const walks = range(WALKS_PER_NODE * neighbours.length).map((i) => {
      const walk = [i % neighbours.length];
      for (let here = walk[0]; walk.length < WALK_LENGTH; walk.push(here))
        here = neighbours[here][Math.floor(random() * neighbours[here].length)];
      return walk;
    });
    const run = {
      device: await workers.device(),
      seed: FIXED_SEED,
      sizes: { stepFactor: 1, rateFactor: 1 },
      heldOut: [],
      stem,
    };
    const vectors = await trainEncoder(
      planWord2vec(toLists(walks), [neighbours.length, NODE_WIDTH], random),
      run,
      task,
    );
    vectors.removeCheckpoints();
    return { values: vectors.values };
  });
  return ids.map((id) => {
    const node = numbers.get(id);
    const row =
      node === undefined ? new Float32Array(NODE_WIDTH) : values.subarray(node * NODE_WIDTH, (node + 1) * NODE_WIDTH);
    const scale = Math.sqrt(NODE_WIDTH) / 2 / (Math.hypot(...row) || 1);
    return row.map((value) => value * scale);
  });
}
