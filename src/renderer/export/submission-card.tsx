import { type ReactElement, useState } from 'react';
import { EXPORTS, type ExportFormat, GENOME_FORMATS } from '../../main/contract/exports.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { attempt } from '../app/messages.tsx';
import { usePaths } from '../parts/use-paths.tsx';
import { saveExport } from './save-export.ts';

export function SubmissionCard({ project }: { project: ProjectInfo }): ReactElement {
  const [files, field] = usePaths<'gff' | 'genome'>();
  const [prefix, setPrefix] = useState('');
  const [replaceNames, setReplaceNames] = useState(false);
  const save = (format: ExportFormat): Promise<void> =>
    attempt(() => saveExport(project, format, { ...files, locusPrefix: prefix.trim() || undefined, replaceNames }));
  return (
    <section className="card" aria-label="For a submission">
      <h2>For a submission</h2>
      <p className="muted">
        A project made from proteins alone needs its gene models. Your own GFF3 is copied with the terms added.
      </p>
      {field('gff', 'gff', 'My GFF3 or GTF…')}
      {field('genome', 'genome', 'Contigs…')}
      <label>
        Locus tag prefix, for new tags
        <input value={prefix} onChange={(event) => setPrefix(event.target.value)} />
      </label>
      <label className="row">
        <input type="checkbox" checked={replaceNames} onChange={(event) => setReplaceNames(event.target.checked)} />
        Replace the input's own names
      </label>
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
