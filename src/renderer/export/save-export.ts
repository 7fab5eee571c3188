import { EXPORTS, type ExportFormat } from '../../main/contract/review.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { baseName, counted, stemOf } from '../parts/format.ts';

export async function saveExport(project: ProjectInfo, format: ExportFormat, gff?: string): Promise<void> {
  const file = await call('pickDestination', {
    name: `${stemOf(project.file)}.${EXPORTS[format].ending}`,
  });
  if (!file) return;
  const rows = await call('export', { format, file, gff });
  say(`Wrote ${format === 'report' ? 'the report' : counted(rows, 'row')} to ${baseName(file)}.`);
}

export async function addToOwnGff(project: ProjectInfo): Promise<void> {
  const gff = await call('pickFile', { kind: 'gff' });
  if (gff) await saveExport(project, 'gff3', gff);
}
