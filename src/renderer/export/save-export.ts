import type { ExportFormat } from '../../main/contract/review.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { baseName, counted, stemOf } from '../parts/format.ts';

export async function saveExport(project: ProjectInfo, format: ExportFormat): Promise<void> {
  const file = await call('pickDestination', {
    name: `${stemOf(project.file)}.${format === 'gaf' ? 'gaf' : `${format}.tsv`}`,
  });
  if (file) say(`Wrote ${counted(await call('export', { format, file }), 'row')} to ${baseName(file)}.`);
}
