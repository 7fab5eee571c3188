import type { ReactElement } from 'react';
import { CONTROLS } from '../../main/contract/controls.ts';
import { EXPORTS, type ExportFormat, GENOME_FORMATS } from '../../main/contract/exports.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { attempt } from '../app/messages.tsx';
import { CheckField, TextField } from '../parts/text-field.tsx';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { saveExport } from './save-export.ts';

export function SubmissionCard({ project }: { project: ProjectInfo }): ReactElement {
  const form = `${project.file} submission`;
  const [files, field] = usePaths<'gff' | 'genome'>(form);
  const [{ prefix, replaceNames }, change] = useKept(form, { prefix: '', replaceNames: false });
  const save = (format: ExportFormat): Promise<void> =>
    attempt(() => saveExport(project, format, { ...files, locusPrefix: prefix.trim() || undefined, replaceNames }));
  return (
    <section className="card" aria-label="For a submission">
      <h2>For a submission</h2>
      <p className="muted">
        A project made from proteins alone needs its gene models. Your own GFF3 is copied with the terms added.
      </p>
      {field('gff', 'gff', CONTROLS.gff)}
      {field('genome', 'genome', CONTROLS.genome)}
      <TextField
        label="Locus tag prefix"
        hint="for new tags"
        value={prefix}
        onChange={(text) => change({ prefix: text })}
      />
      <CheckField checked={replaceNames} onChange={(isChecked) => change({ replaceNames: isChecked })}>
        Replace the input's own names
      </CheckField>
      <div className="buttons">
        {GENOME_FORMATS.map((format) => (
          <button key={format} type="button" onClick={() => save(format)}>
            {EXPORTS[format].title}…
          </button>
        ))}
      </div>
    </section>
  );
}
