// The commands that work on a project.
import { isForComparisonOnly, METHOD_NAMES, type MethodName } from '../../../contract/methods.ts';
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { checkCurator, checkExportSettings } from '../../../engine/curation/citations.ts';
import { type ExportRequest, exportProject } from '../../../engine/service/export/export.ts';
import { type ConflictChoice, decideFromFile, mergeDecisions } from '../../../engine/service/review/decision-files.ts';
import { addEvidence } from '../../../engine/service/review/outside-evidence.ts';
import { Review } from '../../../engine/service/review/review.ts';
import { switchMethod } from '../../../engine/service/review/switch-method.ts';
import type { ComputeOptions } from '../../../engine/workers/workers.ts';
import { host } from '../../installation.ts';
import { counted, type OutputOptions, outputOf } from './shared.ts';

export async function exportFile(
  task: Task,
  file: string,
  options: OutputOptions & Omit<ExportRequest, 'out'>,
): Promise<void> {
  using review = new Review(file, 'read');
  const rows = await exportProject(review, { ...options, out: outputOf(options) }, task);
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

export async function addResults(task: Task, file: string, results: string[]): Promise<void> {
  using review = new Review(file, 'write');
  for (const each of results)
    task.note(`${each}: evidence on ${counted(await addEvidence(review, each, task), 'protein')}.`);
}
