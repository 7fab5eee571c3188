import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { ExportFormat } from '../../../contract/exports.ts';
import { UserError } from '../../base/errors.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { isSameFile } from '../../base/protected-files.ts';
import type { Task } from '../../base/task.ts';
import type { Review } from '../review/review.ts';
import type { GenomeRequest } from './annotated-genome.ts';
import type { Layout } from './annotations.ts';
import { associationLayouts } from './associations.ts';
import { geneTableLayout } from './gene-table.ts';
import { gff3Layout } from './gff3.ts';
import { goLayouts } from './go-files.ts';
import { reportLayout } from './report.ts';
import { featureTableLayout, genBankLayout } from './submission.ts';
import { tableLayouts } from './tables.ts';

export interface ExportRequest extends GenomeRequest {
  format: ExportFormat;
  out: Output;
  /** For `slim`: the name of a subset of GO. */
  slim?: string;
}

/** Writes one export and returns its number of rows. */
export async function exportProject(
  review: Review,
  { format, out, slim, ...genome }: ExportRequest,
  task: Task,
): Promise<number> {
  const { file, run } = review.project;
  // Told apart before the file is opened, since closing it again would end this process's lock on it.
  if (isSameFile(out.path, file))
    throw new UserError('exists', `${out.path} is the project itself. Choose another name for the export.`);
  if (basename(out.path) === run.fastaName && existsSync(out.path))
    throw new UserError(
      'exists',
      `${out.path} has the name of this project's input, which is never replaced. Choose another name.`,
    );
  using _ = review.holdStill();
  if (format === 'xlsx') return await (await import('./spreadsheet.ts')).writeSpreadsheet(review, out, task);
  const layouts: Record<typeof format, () => Layout | Promise<Layout>> = {
    ...goLayouts(review, task),
    ...associationLayouts(review, slim, task),
    ...tableLayouts(review, task),
    gff3: () => gff3Layout(review, genome, task),
    genes: () => geneTableLayout(review, genome, task),
    tbl: () => featureTableLayout(review, genome, task),
    genbank: () => genBankLayout(review, genome, task),
    report: () => reportLayout(review, task),
  };
  const { header, groups } = await layouts[format]();
  let rows = 0;
  const text = async function* (): AsyncGenerator<string> {
    yield header;
    for await (const lines of groups) {
      rows += lines.length;
      yield lines.join('');
    }
  };
  await writeOutput(out, text(), task.signal);
  return rows;
}
