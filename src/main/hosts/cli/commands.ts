// What each command does once its arguments are parsed: call a use case, and print the outcome.

import { isForComparisonOnly, METHOD_NAMES, type MethodName } from '../../contract/methods.ts';
import { type ExportFormat, PROTEIN_STATES } from '../../contract/review.ts';
import { UserError } from '../../engine/base/errors.ts';
import { checkOutput, type Output } from '../../engine/base/output.ts';
import type { Task } from '../../engine/base/task.ts';
import { checkCurator, checkExportSettings } from '../../engine/curation/citations.ts';
import { annotate, type Genome, sampleGenome } from '../../engine/service/annotate.ts';
import { diagnose } from '../../engine/service/doctor.ts';
import { type EncodeRequest, encodeTerms } from '../../engine/service/encode.ts';
import { compareMethods, compareTables, type EvaluateRequest, evaluateTable } from '../../engine/service/evaluate.ts';
import { type LearnRequest, learn } from '../../engine/service/learn/learn.ts';
import { requireConsistent } from '../../engine/service/method-trials.ts';
import { type ReconcileRequest, reconcileTable } from '../../engine/service/reconcile.ts';
import { type BuildRequest, buildReference } from '../../engine/service/reference/build.ts';
import { type ConflictChoice, decideFromFile, mergeDecisions } from '../../engine/service/review/decision-files.ts';
import { exportProject } from '../../engine/service/review/export.ts';
import { Review } from '../../engine/service/review/review.ts';
import { switchMethod } from '../../engine/service/review/switch-method.ts';
import { search } from '../../engine/service/search.ts';
import { type SimilarityRequest, scoreSimilarity } from '../../engine/service/similarity.ts';
import type { ComputeOptions } from '../../engine/service/workers.ts';
import { holdsData } from '../../engine/store/project-draft.ts';
import { host } from '../installation.ts';
import { comparisonReport, measuresReport } from './reports.ts';

interface OutputOptions {
  out: string;
  force?: boolean;
}

const outputOf = ({ out, force }: OutputOptions): Output => ({ path: out, replace: force });
const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export async function build(task: Task, options: BuildRequest): Promise<void> {
  const { proteins, taxonConstraints } = await buildReference(host, options, task);
  task.note(`Built ${options.out}: ${counted(proteins, 'protein')}, ${counted(taxonConstraints, 'taxon constraint')}.`);
}

interface ProjectOptions extends ComputeOptions {
  project: string;
  method?: MethodName;
  gaf?: string;
  force?: boolean;
}

type AnnotateOptions = Partial<Genome> & ProjectOptions & { sample?: boolean };

export function annotateGenome(task: Task, fasta: string | undefined, options: AnnotateOptions): Promise<void> {
  const genome = chooseGenome(fasta, options);
  return makeProject(task, options, () => annotate(host, { ...options, ...genome }, task));
}

export function learnFromData(task: Task, options: LearnRequest & ProjectOptions): Promise<void> {
  return makeProject(task, options, () => learn(host, options, task));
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
  if (gaf) task.note(`${gaf.path}: ${counted(await exportProject(review, 'gaf', gaf, task), 'row')}.`);
}

function chooseGenome(fasta: string | undefined, options: AnnotateOptions): Genome {
  const { taxon, lineage, sample } = options;
  const reference = options.reference ?? process.env.ONTOSCRIBE_REFERENCE;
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
    fasta: fasta ?? refuse('Name a protein FASTA file, or give --sample to try Ontoscribe.'),
    taxon: taxon ?? refuse("Give the organism's NCBI taxon id with --taxon."),
    reference:
      reference ||
      refuse('Name a reference with --reference or ONTOSCRIBE_REFERENCE. "ontoscribe reference build" makes one.'),
    lineage,
  };
}

export async function exportFile(
  task: Task,
  file: string,
  options: OutputOptions & { format: ExportFormat },
): Promise<void> {
  using review = new Review(file, 'read');
  const rows = await exportProject(review, options.format, outputOf(options), task);
  if (review.project.run.isSample)
    task.note('This project was made with the starter reference, which is only for trying Ontoscribe.');
  task.note(`${options.out}: ${counted(rows, 'row')}.`);
}

export async function decide(task: Task, file: string, decisions: string): Promise<void> {
  using review = new Review(file, 'write');
  task.note(
    `Applied ${counted(await decideFromFile(review, decisions, task), 'decision')}. "ontoscribe undo" takes them back.`,
  );
}

export async function importDecisions(
  task: Task,
  file: string,
  decisions: string,
  options: { keep?: ConflictChoice },
): Promise<void> {
  using review = new Review(file, 'write');
  const preview = await mergeDecisions(review, decisions, options.keep, task);
  for (const { protein, mine, theirs } of preview.conflicts) {
    const [ours, others] = [mine, theirs].map(({ curator, verdict, on }) => `${verdict} ${on.goId} (${curator})`);
    task.note(`Conflict on ${protein}: mine is ${ours}, theirs is ${others}.`);
  }
  if (!options.keep && preview.conflictCount > 0) {
    throw new UserError(
      'bad-input',
      `${counted(preview.conflictCount, 'conflict')}; nothing was applied. Give --keep mine or --keep theirs.`,
    );
  }
  const { taken } = options.keep ? preview : await mergeDecisions(review, decisions, 'mine', { ...task, note() {} });
  task.note(`Took in ${counted(taken, 'decision')}; ${preview.alreadyPresent.toLocaleString('en')} were here already.`);
}

export async function undo(task: Task, file: string): Promise<void> {
  using review = new Review(file, 'write');
  task.note(`Undid: ${review.undo().label}`);
}

export async function redo(task: Task, file: string): Promise<void> {
  using review = new Review(file, 'write');
  task.note(`Redid: ${review.redo().label}`);
}

type SettingOptions = Partial<Record<'prefix' | 'group' | 'methodReference' | 'curator' | 'orcid', string>>;

export async function settings(
  _task: Task,
  file: string,
  { curator, orcid, ...exported }: SettingOptions,
): Promise<void> {
  const [setsExport, setsCurator] = [Object.keys(exported).length > 0, (curator ?? orcid) !== undefined];
  using review = new Review(file, setsExport || setsCurator ? 'write' : 'read');
  const { project } = review;
  const newExport = checkExportSettings({ ...project.settings.export, ...exported });
  const newCurator = checkCurator({ name: curator ?? review.curator.name, orcid: orcid ?? review.curator.orcid });
  if (setsExport) project.updateSettings({ export: newExport });
  if (setsCurator) review.curator = newCurator;
  console.log(JSON.stringify({ ...newExport, curator: review.curator.name, orcid: review.curator.orcid }, null, 2));
}

export function searchReference(
  task: Task,
  fasta: string,
  options: OutputOptions & ComputeOptions & { reference: string },
): Promise<void> {
  return search(host, { ...options, fasta, out: outputOf(options) }, task);
}

export function reconcile(
  task: Task,
  scores: string,
  options: OutputOptions & Omit<ReconcileRequest, 'scores' | 'out'>,
): Promise<void> {
  return reconcileTable({ ...options, scores, out: outputOf(options) }, task);
}

export function encode(task: Task, options: OutputOptions & Omit<EncodeRequest, 'out'>): Promise<void> {
  return encodeTerms(host, { ...options, out: outputOf(options) }, task);
}

export function similarity(
  task: Task,
  pairs: string,
  options: OutputOptions & Omit<SimilarityRequest, 'pairs' | 'out'>,
): Promise<void> {
  return scoreSimilarity({ ...options, pairs, out: outputOf(options) }, task);
}

export async function evaluate(
  task: Task,
  scores: string,
  options: EvaluateRequest & { json?: boolean },
): Promise<void> {
  const measures = await evaluateTable(scores, options, task);
  console.log(options.json ? JSON.stringify(measures) : measuresReport(measures));
}

type CompareOptions = Omit<EvaluateRequest, 'ontology'> & { ontology?: string; methods?: MethodName[]; json?: boolean };

export async function compare(task: Task, files: string[], options: CompareOptions): Promise<void> {
  const { ontology } = options;
  if (!ontology && files.length > 1)
    throw new UserError(
      'bad-input',
      'Give --ontology to compare score tables, or name one project to compare its methods.',
    );
  using review = ontology ? undefined : new Review(files[0], 'read');
  const comparison = await (review
    ? compareMethods(host, review, options, task)
    : compareTables(files, { ...options, ontology: ontology as string }, task));
  console.log(options.json ? JSON.stringify(comparison) : comparisonReport(comparison));
}

export async function method(
  task: Task,
  file: string,
  name: MethodName | undefined,
  options: ComputeOptions,
): Promise<void> {
  using review = new Review(file, name ? 'write' : 'read');
  if (name) await switchMethod(host, review, name, options, task);
  const { method: current, methods } = review.project.run;
  console.log('method\tthreshold\tprecision\tnote');
  for (const each of METHOD_NAMES) {
    const note = [each === current && 'in use', isForComparisonOnly(each, methods) && 'for comparison only']
      .filter(Boolean)
      .join(', ');
    const { threshold, precision } = methods[each] ?? {};
    if (threshold !== undefined)
      console.log([each, threshold.toPrecision(3), precision?.toFixed(3) ?? 'NA', note].join('\t'));
  }
}

export async function doctor(task: Task, options: { json?: boolean }): Promise<void> {
  const backends = await diagnose(host, task);
  const used = backends.find((backend) => backend.works);
  const lines = backends.map(({ name, works, detail }) => {
    return `${name.padEnd(8)}${(name === used?.name ? 'in use' : works ? 'works' : 'unavailable').padEnd(13)}${detail}`;
  });
  const system = `Ontoscribe ${host.version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`;
  console.log(options.json ? JSON.stringify({ used: used?.name, backends }, null, 2) : [system, ...lines].join('\n'));
  if (!used) throw new UserError('backend', 'No back end works.');
}
