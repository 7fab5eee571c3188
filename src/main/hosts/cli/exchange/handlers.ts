import type { Validation } from '../../../contract/views.ts';
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { textCell } from '../../../engine/formats/text/identifiers.ts';
import { type ExportRequest, exportProject } from '../../../engine/service/export/export.ts';
import { addEvidence } from '../../../engine/service/review/outside-evidence.ts';
import { Review } from '../../../engine/service/review/review.ts';
import type { OntologyChoice } from '../../../engine/service/tools/ontology-choice.ts';
import { validateGaf } from '../../../engine/service/tools/validate.ts';
import { counted, type OutputOptions, outputOf, table } from '../output.ts';

export async function exportFile(
  { file, ...options }: OutputOptions & Omit<ExportRequest, 'out'> & { file: string },
  task: Task,
): Promise<void> {
  using review = new Review(file, 'read');
  const rows = await exportProject(review, { ...options, out: outputOf(options) }, task);
  if (review.project.run.isSample)
    task.note('This project was made with the starter reference, which is only for trying Ontoscribe.');
  task.note(`${options.out}: ${counted(rows, 'row')}.`);
}

export async function addResults({ file, results }: { file: string; results: string[] }, task: Task): Promise<void> {
  using review = new Review(file, 'write');
  for (const each of results)
    task.note(`${each}: evidence on ${counted(await addEvidence(review, each, task), 'protein')}.`);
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
      `${file}: GO would drop rows, by rule ${broken.map(({ rule }) => rule).join(', ')}.`,
    );
  task.note(`${file}: ${counted(validation.rows, 'row')}, of which GO would drop none.`);
}

function validationReport({ rules }: Validation): string {
  return table([
    ['rule', 'result', 'rows', 'requirement', 'first case'],
    ...rules.map(({ rule, drops, failures, requirement, example = '' }) => [
      rule,
      failures === 0 ? 'passes' : drops ? 'error' : 'warning',
      failures,
      requirement,
      textCell(example),
    ]),
  ]);
}
