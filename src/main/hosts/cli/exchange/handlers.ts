import { GENOME_FORMATS } from '../../../contract/exports.ts';
import { outcomeOf, type Validation } from '../../../contract/rules.ts';
import { counted } from '../../../contract/words.ts';
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { textCell } from '../../../engine/formats/text/identifiers.ts';
import { type ExportRequest, exportProject } from '../../../engine/service/export/export.ts';
import { changeNames, namesView, proteinsNamed } from '../../../engine/service/review/name-edits.ts';
import {
  addEvidence,
  evidenceSources,
  removeSource,
  trustSource,
} from '../../../engine/service/review/outside-evidence.ts';
import { Review } from '../../../engine/service/review/review.ts';
import type { OntologyChoice } from '../../../engine/service/tools/ontology-choice.ts';
import { validateGaf } from '../../../engine/service/tools/validate.ts';
import { type OutputOptions, outputOf, table } from '../output.ts';

export async function exportFile(
  { file, ...options }: OutputOptions & Omit<ExportRequest, 'out'> & { file: string },
  task: Task,
): Promise<void> {
  const { format, gff, genome, locusPrefix, replaceNames } = options;
  if ((gff ?? genome ?? locusPrefix ?? replaceNames) !== undefined && !GENOME_FORMATS.includes(format))
    throw new UserError(
      'bad-input',
      `--gff, --genome, --locus-prefix and --replace-names need --format ${GENOME_FORMATS.join(' or ')}.`,
    );
  using review = new Review(file, 'read');
  const rows = await exportProject(review, { ...options, out: outputOf(options) }, task);
  if (review.project.run.isSample)
    task.note('This project was made with the starter reference, which is only for trying Ontoscribe.');
  task.note(`${options.out}: ${counted(rows, 'row')}.`);
}

export async function addResults(
  { file, results, trust }: { file: string; results: string[]; trust?: boolean },
  task: Task,
): Promise<void> {
  using review = new Review(file, 'write', task);
  for (const each of results) {
    task.note(
      `${each}: evidence on ${counted(await addEvidence(review, each, task, trust), 'protein')}, of ${review.project.proteins.length.toLocaleString('en')}.`,
    );
  }
}

export async function manageSources(
  {
    file,
    trust,
    distrust,
    remove,
  }: {
    file: string;
    trust?: string;
    distrust?: string;
    remove?: string;
  },
  task: Task,
): Promise<void> {
  using review = new Review(file, trust || distrust || remove ? 'write' : 'read', task);
  if (trust) trustSource(review, trust, true);
  if (distrust) trustSource(review, distrust, false);
  if (remove) removeSource(review, remove);
  const rows = evidenceSources(review).map(({ source, proteins, terms, isTrusted }) => [
    textCell(source),
    proteins,
    terms,
    isTrusted ? 'yes' : 'no',
  ]);
  console.log(table([['source', 'proteins', 'terms', 'trusted'], ...rows]));
}

interface NameOptions {
  product?: string;
  symbol?: string;
  ec?: string;
  reset?: boolean;
}

export async function name(
  { file, id, reset, product, symbol, ec }: NameOptions & { file: string; id: string },
  task: Task,
): Promise<void> {
  const edits = reset || [product, symbol, ec].some((each) => each !== undefined);
  using review = new Review(file, edits ? 'write' : 'read', task);
  const proteins = proteinsNamed(review, id);
  if (edits)
    changeNames(review, proteins, reset ? undefined : { product, symbol, ec: ec === undefined ? undefined : [ec] });
  const rows = proteins.flatMap((protein) => {
    const { names } = namesView(review, protein);
    return Object.entries(names).flatMap(([kind, given]) =>
      [given ?? []]
        .flat()
        .map(({ value, source, confidence = '' }) =>
          [review.project.proteins[protein].fastaId, kind, value, source, confidence].map(textCell),
        ),
    );
  });
  console.log(table([['protein', 'name', 'value', 'source', 'confidence'], ...rows]));
}

export async function validate(
  { file, ...options }: OntologyChoice & { file: string; json?: boolean },
  task: Task,
): Promise<void> {
  const validation = await validateGaf({ ...options, file }, task);
  console.log(options.json ? JSON.stringify(validation) : validationReport(validation));
  const broken = validation.rules.filter(({ drops, failures }) => drops && failures > 0);
  if (broken.length > 0)
    throw new UserError(
      'bad-input',
      `${file}: GO would drop ${counted(validation.dropped, 'row')}, by rule ${broken.map(({ rule }) => rule).join(', ')}.`,
    );
  task.note(
    `${file}: ${counted(validation.rows, 'row')}, of which GO would drop none and warn of ${validation.warned.toLocaleString('en')}.`,
  );
}

const SHOWN_PROBLEMS = 20;

function validationReport({ rules, problems }: Validation): string {
  const byRule = [...Map.groupBy(problems, ({ rule, drops }) => `${rule} ${drops}`).values()];
  const shown = byRule.flatMap((own) => own.slice(0, SHOWN_PROBLEMS)).sort((a, b) => a.line - b.line);
  const summary = table([
    ['rule', 'result', 'rows', 'requirement'],
    ...rules.map((result) => {
      const { rule, failures, requirement, unchecked } = result;
      return [rule, outcomeOf(result), failures, requirement + (unchecked ? ` (${unchecked})` : '')];
    }),
  ]);
  const lines = shown.map(
    ({ line, rule, drops, message }) =>
      `line ${line}: ${drops ? 'error' : 'warning'}, rule ${rule}: ${textCell(message)}`,
  );
  if (shown.length < problems.length)
    lines.push(`These are the first ${SHOWN_PROBLEMS} of each rule; --json lists more.`);
  return [summary, ...(lines.length > 0 ? ['', ...lines] : [])].join('\n');
}
