import type { MethodName } from '../../../contract/methods.ts';
import { FUNCTION_TITLES, FUNCTIONS_KNOWN, PROTEIN_STATES } from '../../../contract/review.ts';
import { counted } from '../../../contract/words.ts';
import { UserError } from '../../../engine/base/errors.ts';
import { checkOutput } from '../../../engine/base/output.ts';
import type { Task } from '../../../engine/base/task.ts';
import { exportProject } from '../../../engine/service/export/export.ts';
import { type AnnotateRequest, annotate, type Genome, sampleGenome } from '../../../engine/service/make/annotate.ts';
import { type ImportRequest, importScores } from '../../../engine/service/make/import-scores.ts';
import { type LearnRequest, learn } from '../../../engine/service/make/learn/learn.ts';
import { mergeShards } from '../../../engine/service/make/merge.ts';
import { requireConsistent } from '../../../engine/service/make/method-trials.ts';
import { referenceOrDefault } from '../../../engine/service/reference/default-place.ts';
import { countFunctions } from '../../../engine/service/review/overview.ts';
import { Review } from '../../../engine/service/review/review.ts';
import { holdsData } from '../../../engine/store/project/reservation.ts';
import type { ComputeOptions } from '../../../engine/workers/workers.ts';
import { host } from '../../installation.ts';
import { outputOf } from '../output.ts';

interface ProjectOptions extends ComputeOptions {
  project: string;
  method?: MethodName;
  gaf?: string;
  force?: boolean;
}

type AnnotateOptions = Partial<AnnotateRequest> & ProjectOptions & { sample?: boolean };

export function annotateGenome(options: AnnotateOptions, task: Task): Promise<void> {
  const genome = chooseGenome(options);
  if (!options.sample && !options.reference) task.note(`Reference: ${genome.reference}`);
  const make = (): Promise<void> => annotate(host, { ...options, ...genome }, task);
  if (options.shard && options.gaf)
    throw new UserError('bad-input', 'A shard has no GAF of its own. Give --gaf to "ontoscribe merge".');
  return options.shard ? make() : makeProject(task, options, make);
}

export function learnFromData(options: LearnRequest & ProjectOptions, task: Task): Promise<void> {
  return makeProject(task, options, () => learn(host, options, task));
}

export function importTable(
  { taxon, ...options }: Omit<ImportRequest, 'taxon'> & ProjectOptions & { taxon?: number },
  task: Task,
): Promise<void> {
  if (!taxon) throw new UserError('bad-input', "Give the organism's NCBI taxon id with --taxon.");
  return makeProject(task, options, () => importScores(host, { ...options, taxon }, task));
}

export function merge(options: ProjectOptions & { shards: string[] }, task: Task): Promise<void> {
  return makeProject(task, options, async () => mergeShards(options.shards, options.project, task));
}

async function makeProject(task: Task, options: ProjectOptions, make: () => Promise<void>): Promise<void> {
  const gaf = options.gaf === undefined ? undefined : outputOf({ ...options, out: options.gaf });
  if (gaf && options.method) requireConsistent(options.method);
  if (gaf && !holdsData(options.project)) checkOutput(gaf);
  await make();
  using review = new Review(options.project, 'read');
  const states = Map.groupBy(review.project.proteins.keys(), (protein) => review.state(protein));
  const account = PROTEIN_STATES.map(
    (state) => `${(states.get(state)?.length ?? 0).toLocaleString('en')} ${state}`,
  ).join(', ');
  task.note(`${options.project}: ${counted(review.project.proteins.length, 'protein')} (${account}).`);
  const functions = countFunctions(review);
  task.note(
    `${FUNCTIONS_KNOWN.map((each) => `${functions[each].toLocaleString('en')} with ${FUNCTION_TITLES[each]}`).join(', ')}.`,
  );
  if (gaf) task.note(`${gaf.path}: ${counted(await exportProject(review, { format: 'gaf', out: gaf }, task), 'row')}.`);
}

function chooseGenome(options: AnnotateOptions): Genome {
  const { fasta, taxon, lineage, sample } = options;
  const refuse = (message: string): never => {
    throw new UserError('bad-input', message);
  };
  if (sample) {
    const hasOwn = fasta ?? taxon ?? lineage ?? options.reference;
    return hasOwn
      ? refuse('--sample brings its own proteins, taxon and reference. Leave those out, or leave out --sample.')
      : sampleGenome(host);
  }
  return {
    fasta: fasta ?? refuse('Name a protein FASTA, GenBank or GFF3 file, or give --sample to try Ontoscribe.'),
    taxon: taxon ?? refuse("Give the organism's NCBI taxon id with --taxon."),
    reference: referenceOrDefault(options.reference),
    lineage,
  };
}
