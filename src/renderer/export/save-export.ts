import type { Input } from '../../main/contract/calls.ts';
import { EXPORTS, type ExportFormat } from '../../main/contract/exports.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call } from '../app/engine.ts';
import { attempt, dismissErrors, say } from '../app/messages.tsx';
import { baseName, counted, stemOf } from '../parts/format.ts';

export async function saveExport(
  project: ProjectInfo,
  format: ExportFormat,
  options: Omit<Input<'export'>, 'format' | 'file'> = {},
): Promise<void> {
  const file = await call('pickDestination', {
    name: `${stemOf(project.file)}.${EXPORTS[format].ending}`,
  });
  if (!file) return;
  dismissErrors();
  const dismiss = say(`Writing ${baseName(file)}…`, { stays: true });
  // Not awaited, so that other commands are heard meanwhile.
  void attempt(async () => {
    const rows = await call('export', { ...options, format, file }).finally(dismiss);
    say(`Wrote ${format === 'report' ? 'the report' : counted(rows, 'row')} to ${baseName(file)}.`);
  });
}
