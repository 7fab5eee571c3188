import { existsSync } from 'node:fs';
import { isForComparisonOnly, METHOD_NAMES, type MethodName } from '../../../contract/methods.ts';
import type { Side } from '../../../contract/review.ts';
import type { DecisionView, UpgradePreview } from '../../../contract/views.ts';
import { citationInWords, counted, effectInWords, namesInWords } from '../../../contract/words.ts';
import { quote, UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { checkCurator, checkExportSettings } from '../../../engine/curation/citations.ts';
import { textCell } from '../../../engine/formats/text/identifiers.ts';
import { thresholdCurve } from '../../../engine/service/export/effect.ts';
import { referenceOrDefault } from '../../../engine/service/reference/default-place.ts';
import { type PolicyRequest, revisit, setPolicy, switchMethod } from '../../../engine/service/review/changes.ts';
import { decideFromFile } from '../../../engine/service/review/decision-files.ts';
import { describeDecision } from '../../../engine/service/review/describe.ts';
import { mergeDecisions, openConflicts, readMerge, settleConflicts } from '../../../engine/service/review/merging.ts';
import { salvage } from '../../../engine/service/review/recovery.ts';
import { Review } from '../../../engine/service/review/review.ts';
import { SuggestionIndex } from '../../../engine/service/review/suggestion-index.ts';
import { UPGRADE_HEADER, upgradeLine } from '../../../engine/service/upgrade/report.ts';
import { type UpgradeRequest, upgradeProject } from '../../../engine/service/upgrade/upgrade.ts';
import type { ComputeOptions } from '../../../engine/workers/workers.ts';
import { host } from '../../installation.ts';
import { type OutputOptions, outputOf, table } from '../output.ts';

interface OnProject {
  file: string;
}

export async function decide({ file, decisions }: OnProject & { decisions: string }, task: Task): Promise<void> {
  using review = new Review(file, 'write', task);
  const { applied, alreadyPresent } = await decideFromFile(review, decisions, task);
  const present = alreadyPresent > 0 ? `; ${alreadyPresent.toLocaleString('en')} stood already` : '';
  task.note(
    `Applied ${counted(applied, 'decision')}${present}.${applied > 0 ? ' "ontoscribe undo" takes them back.' : ''}`,
  );
}

export async function importDecisions(
  { file, decisions, keep }: OnProject & { decisions: string; keep?: Side },
  task: Task,
): Promise<void> {
  using review = new Review(file, 'write', task);
  const merge = await readMerge(review, decisions, task);
  const isRefused = !keep && merge.conflicts.length > 0;
  const { conflicts, reversed, taken, alreadyPresent, effect } = mergeDecisions(
    review,
    new SuggestionIndex(review),
    merge,
    { keep: keep ?? 'both' },
    !isRefused,
  );
  for (const { mine, theirs } of conflicts)
    task.note(`Conflict on ${mine.protein}: mine is ${inWords(mine)}, theirs is ${inWords(theirs)}.`);
  if (isRefused)
    throw new UserError(
      'bad-input',
      `${counted(conflicts.length, 'conflict')}; nothing was applied. Give --keep mine or --keep theirs, or --keep both to settle each later.`,
    );
  for (const each of reversed) task.note(`Overruled or taken back in that copy, on ${each.protein}: ${inWords(each)}.`);
  task.note(
    `Took in ${counted(taken, 'decision')}; ${alreadyPresent.toLocaleString('en')} were here already. ${effectInWords(effect)}`,
  );
  const open = openConflicts(review).length;
  if (open > 0) task.note(`${counted(open, 'conflict')} to settle: see "ontoscribe conflicts".`);
}

function inWords({ verdict, on, curator, comment, citation, names }: DecisionView): string {
  const about = [curator, citationInWords(citation), comment && `"${comment}"`].filter(Boolean);
  return textCell(`${verdict} ${on?.goId ?? namesInWords(names)} (${about.join(', ')})`);
}

export async function conflicts({ file, keep = [] }: OnProject & { keep?: string[] }, task: Task): Promise<void> {
  using review = new Review(file, keep.length > 0 ? 'write' : 'read', task);
  const open = openConflicts(review);
  const choices = keep.flatMap((id) => {
    const own = open.filter((pair) => pair.some((each) => each.id === id));
    if (own.length === 0) throw new UserError('bad-input', `No open conflict has a decision with the id ${quote(id)}.`);
    return own.map(([first, second]) => ({ keep: id, drop: first.id === id ? second.id : first.id }));
  });
  if (choices.some(({ drop }) => keep.includes(drop)))
    throw new UserError('bad-input', 'Both sides of one conflict cannot be kept.');
  if (choices.length > 0) settleConflicts(review, choices);
  const rows = openConflicts(review).map((pair) => {
    const [first, second] = pair.map((each) => describeDecision(review, each));
    return [textCell(first.protein), first.id, inWords(first), second.id, inWords(second)];
  });
  console.log(table([['protein', 'id', 'in force', 'other id', 'other'], ...rows]));
}

export async function undo({ file }: OnProject, task: Task): Promise<void> {
  using review = new Review(file, 'write', task);
  task.note(`Undid: ${(await revisit(host, review, 'undo', task)).label}`);
}

export async function redo({ file }: OnProject, task: Task): Promise<void> {
  using review = new Review(file, 'write', task);
  task.note(`Redid: ${(await revisit(host, review, 'redo', task)).label}`);
}

export async function salvageProject({ file, ...options }: OnProject & OutputOptions, task: Task): Promise<void> {
  const { decisions, isWhole } = await salvage(file, outputOf(options), task);
  const extent = isWhole ? 'That is all of them' : 'Part of the log could not be read, so some may be missing';
  task.note(
    `${options.out}: ${counted(decisions, 'decision')}. ${extent}. "ontoscribe import-decisions" takes them into a project.`,
  );
}

type SettingOptions = Partial<Record<'prefix' | 'group' | 'methodReference' | 'curator' | 'orcid', string>> &
  PolicyRequest;

export async function settings(
  { file, curator, orcid, threshold, experimentsOnly, ...exported }: OnProject & SettingOptions,
  task: Task,
): Promise<void> {
  const [setsExport, setsCurator] = [Object.keys(exported).length > 0, (curator ?? orcid) !== undefined];
  const setsPolicy = (threshold ?? experimentsOnly) !== undefined;
  using review = new Review(file, setsExport || setsCurator || setsPolicy ? 'write' : 'read', task);
  const { project } = review;
  const newExport = checkExportSettings({ ...project.settings.export, ...exported });
  const newCurator = checkCurator({ name: curator ?? review.curator.name, orcid: orcid ?? review.curator.orcid });
  if (setsPolicy) {
    await setPolicy(host, review, { threshold, experimentsOnly }, task);
    const [{ rows, precision }] = await thresholdCurve(review, task, [project.threshold]);
    const measured =
      precision === undefined
        ? ''
        : ` Of terms like its unreviewed rows, ${Math.round(100 * precision)}% were right in species left out of the reference.`;
    task.note(`The GAF now has ${counted(rows, 'row')}.${measured}`);
  }
  if (setsExport) project.updateSettings({ export: newExport });
  if (setsCurator) review.curator = newCurator;
  const policy = { threshold: project.threshold, experimentsOnly: project.settings.experimentsOnly };
  console.log(
    JSON.stringify({ ...newExport, curator: review.curator.name, orcid: review.curator.orcid, ...policy }, null, 2),
  );
}

export async function method(
  { file, name, ...options }: OnProject & ComputeOptions & { name?: MethodName },
  task: Task,
): Promise<void> {
  using review = new Review(file, name ? 'write' : 'read', task);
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
  { file, ...options }: OnProject & UpgradeRequest & { project: string; proteins?: string },
  task: Task,
): Promise<void> {
  using old = new Review(file, 'read');
  const { proteins: fasta, project } = options;
  const annotates = fasta || (old.project.run.source === 'sequence' && !existsSync(project));
  const reference = annotates ? referenceOrDefault(options.reference) : options.reference;
  if (reference !== options.reference) task.note(`Using the reference ${reference}.`);
  console.log(upgradeReport(await upgradeProject(host, old, { ...options, fasta, reference }, task)));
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
    ['decisions that stay behind', orphaned],
  ]);
  return cases.length === 0 ? totals : `${totals}\n\n${UPGRADE_HEADER}${cases.map(upgradeLine).join('').slice(0, -1)}`;
}
