import { isForComparisonOnly, METHOD_NAMES, type MethodName } from '../../../contract/methods.ts';
import type { UpgradePreview } from '../../../contract/views.ts';
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { checkCurator, checkExportSettings } from '../../../engine/curation/citations.ts';
import { textCell } from '../../../engine/formats/text/identifiers.ts';
import { type ConflictChoice, decideFromFile, mergeDecisions } from '../../../engine/service/review/decision-files.ts';
import { Review } from '../../../engine/service/review/review.ts';
import { switchMethod } from '../../../engine/service/review/switch-method.ts';
import { type UpgradeRequest, upgradeProject } from '../../../engine/service/upgrade/upgrade.ts';
import type { ComputeOptions } from '../../../engine/workers/workers.ts';
import { host } from '../../installation.ts';
import { counted, table } from '../output.ts';

interface OnProject {
  file: string;
}

export async function decide({ file, decisions }: OnProject & { decisions: string }, task: Task): Promise<void> {
  using review = new Review(file, 'write');
  task.note(
    `Applied ${counted(await decideFromFile(review, decisions, task), 'decision')}. "ontoscribe undo" takes them back.`,
  );
}

export async function importDecisions(
  { file, decisions, keep }: OnProject & { decisions: string; keep?: ConflictChoice },
  task: Task,
): Promise<void> {
  using review = new Review(file, 'write');
  const preview = await mergeDecisions(review, decisions, keep, task);
  for (const { protein, mine, theirs } of preview.conflicts) {
    const [ours, others] = [mine, theirs].map(({ curator, verdict, on }) => `${verdict} ${on.goId} (${curator})`);
    task.note(`Conflict on ${protein}: mine is ${ours}, theirs is ${others}.`);
  }
  if (!keep && preview.conflictCount > 0) {
    throw new UserError(
      'bad-input',
      `${counted(preview.conflictCount, 'conflict')}; nothing was applied. Give --keep mine or --keep theirs.`,
    );
  }
  const { taken } = keep ? preview : await mergeDecisions(review, decisions, 'mine', { ...task, note() {} });
  task.note(`Took in ${counted(taken, 'decision')}; ${preview.alreadyPresent.toLocaleString('en')} were here already.`);
}

export async function undo({ file }: OnProject, task: Task): Promise<void> {
  using review = new Review(file, 'write');
  task.note(`Undid: ${review.undo().label}`);
}

export async function redo({ file }: OnProject, task: Task): Promise<void> {
  using review = new Review(file, 'write');
  task.note(`Redid: ${review.redo().label}`);
}

type SettingOptions = Partial<Record<'prefix' | 'group' | 'methodReference' | 'curator' | 'orcid', string>>;

export async function settings({ file, curator, orcid, ...exported }: OnProject & SettingOptions): Promise<void> {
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
  { file, name, ...options }: OnProject & ComputeOptions & { name?: MethodName },
  task: Task,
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

export async function upgrade(
  { file, ...options }: OnProject & UpgradeRequest & { proteins?: string },
  task: Task,
): Promise<void> {
  if (options.proteins && !options.reference)
    throw new UserError('bad-input', 'New proteins need a reference to be annotated with. Give --reference.');
  using old = new Review(file, 'read');
  console.log(upgradeReport(await upgradeProject(host, old, { ...options, fasta: options.proteins }, task)));
  task.note(
    options.apply
      ? `${options.project} is ready. ${file} is unchanged.`
      : 'This is a preview. Add --apply to carry it out.',
  );
}

function upgradeReport({ proteins, carried, renamed, returned, orphaned, cases }: UpgradePreview): string {
  const totals = table([
    ['proteins', proteins],
    ['decisions that follow', carried],
    ['of these, to a term with a new id', renamed],
    ['decisions that return to the queue', returned],
    ['decisions whose protein is gone', orphaned],
  ]);
  const rows = cases.map(({ protein, term, reason, suggested }) =>
    [protein, term, reason, suggested.join('; ')].map(textCell),
  );
  return rows.length === 0
    ? totals
    : `${totals}\n\n${table([['protein', 'term', 'cannot follow, because', 'suggested'], ...rows])}`;
}
