import { mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import { type EncoderName, PRESET_BERTS, type PresetName } from '../../../../contract/encoders.ts';
import type { EncoderResult } from '../../../../contract/models.ts';
import { toLists } from '../../../base/arrays.ts';
import { inputError, UserError } from '../../../base/errors.ts';
import { checkOutput, isStream, type Output, writeOutput } from '../../../base/output.ts';
import { seededRandom } from '../../../base/random.ts';
import { startStage, type Task } from '../../../base/task.ts';
import { temporaryPath } from '../../../base/temporary.ts';
import { BERT_FILES } from '../../../encode/bert-tokens.ts';
import { PLANNERS } from '../../../encode/plans/index.ts';
import { PRESETS } from '../../../encode/plans/presets.ts';
import { preparePairs } from '../../../encode/term-pairs.ts';
import { vectorFileContent } from '../../../formats/tensors/term-vectors.ts';
import type { ReadOntology } from '../../../ontology/read-ontology.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from '../../../workers/workers.ts';
import { findModel } from '../pretrained-models.ts';
import { loadKnownTerms, loadOntologyFile } from '../score-table.ts';
import { pairAuc, trainEncoder } from './train-encoder.ts';
import { loadWordVectors } from './vector-files.ts';

interface EncoderChoice {
  encoder: EncoderName;
  preset?: PresetName;
  /** The pretrained BERT: a folder, or a Hugging Face name. */
  model?: string;
  /** A word2vec file, for `bilstm`. */
  words?: string;
  dimensions?: number;
  seed?: number;
}

export interface EncodeRequest extends EncoderChoice, ComputeOptions {
  ontology: string;
  /** For the information content that chooses the training pairs. */
  annotations?: string;
  out: Output;
}

/** Trains an encoder and writes a vector for every live term. */
export async function encodeTerms(host: Host, request: EncodeRequest, task: Task): Promise<EncoderResult> {
  const { out } = request;
  if (request.words && request.encoder !== 'bilstm')
    throw new UserError('bad-input', 'Only bilstm reads word vectors.');
  checkOutput(out);
  startStage(task, 'Reading the input files');
  const read = await loadOntologyFile(request.ontology, task);
  const { ontology } = read;
  if (ontology.graph.parents.items.length === 0)
    throw inputError(request.ontology, undefined, 'has no edges to learn from');
  const known = request.annotations ? await loadKnownTerms(request.annotations, ontology, task) : undefined;
  const stem = isStream(out.path) ? temporaryPath(tmpdir()) : out.path;
  mkdirSync(dirname(stem), { recursive: true });
  await using workers = new Workers(host, request, task);
  const { values, removeCheckpoints, result } = await learnVectors(
    workers,
    { ...request, stem },
    read,
    known?.values(),
    task,
  );
  await writeOutput(out, vectorFileContent(out.path, ontology.idNumbers, values), task.signal);
  removeCheckpoints();
  return result;
}

export async function learnVectors(
  workers: Workers,
  choice: EncoderChoice & { stem: string },
  read: Pick<ReadOntology, 'ontology' | 'texts'>,
  annotated: Iterable<number[]> | undefined,
  task: Task,
): Promise<Awaited<ReturnType<typeof trainEncoder>> & { result: EncoderResult }> {
  const { preset = 'laptop', seed = DEFAULT_SEED, words: file, stem } = choice;
  const { ontology, texts } = read;
  const sizes = PRESETS[preset](choice.dimensions);
  const random = seededRandom(seed);
  const { parents, pairs, heldOut } = preparePairs(read, annotated, random);
  const plan = await PLANNERS[choice.encoder]({
    texts,
    parents,
    pairs,
    sizes,
    random,
    graph: ontology.graph,
    isA: toLists(ontology.terms.map((term) => term.isA)),
    findBert: () => findModel(choice.model ?? PRESET_BERTS[preset], BERT_FILES, task),
    readWords: file ? (words) => loadWordVectors(file, words, task) : undefined,
  });
  const vectors = await trainEncoder(plan, { device: await workers.device(), seed, sizes, heldOut, stem }, task);
  const result = {
    terms: texts.length,
    width: vectors.width,
    heldOutPairs: heldOut.length,
    auc: pairAuc(heldOut, vectors),
  };
  return { ...vectors, result };
}
