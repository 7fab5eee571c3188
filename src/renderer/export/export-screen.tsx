import type { ReactElement } from 'react';
import type { ExportFormat } from '../../main/contract/review.ts';
import type { ExportPreview, ProjectInfo } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { CommandButton } from '../parts/command-button.tsx';
import { counted, whole } from '../parts/format.ts';
import { Waiting } from '../parts/waiting.tsx';
import { saveExport } from './save-export.ts';
import { SettingsForm } from './settings-form.tsx';

const TABLES: [ExportFormat, string][] = [
  ['scores', 'Reconciled scores…'],
  ['predicted', 'Predicted scores…'],
  ['proteins', 'Proteins and their ids…'],
  ['decisions', 'Decisions…'],
];

export function ExportScreen({ project }: { project: ProjectInfo }): ReactElement {
  const { data: preview, error, isFetching } = useCall('previewExport', undefined);
  return (
    <div className="page export">
      <div className="stack">
        <SettingsForm project={project} />
        <section className="card">
          <h2>Tables</h2>
          {TABLES.map(([format, label]) => (
            <button key={format} type="button" onClick={() => attempt(() => saveExport(project, format))}>
              {label}
            </button>
          ))}
        </section>
      </div>
      <div className="stack" aria-busy={isFetching}>
        <section className="card">
          <div className="row">
            <h2 className="spacer">
              {preview
                ? `GAF 2.2: ${counted(preview.rows, 'row')} on ${counted(preview.proteins, 'protein')}`
                : 'GAF 2.2'}
            </h2>
            {preview?.byEvidence.map(([code, rows]) => (
              <span key={code} className="badge">{`${whole(rows)} ${code}`}</span>
            ))}
            <CommandButton command="exportGaf" className="primary" />
          </div>
          {project.sampleNotice && <p className="note">{project.sampleNotice}</p>}
          {preview?.referenceNotice && (
            <p className="note">{preview.referenceNotice} Cite your own method in the settings.</p>
          )}
          {preview ? (
            <textarea
              className="listing"
              aria-label="First lines of the GAF"
              readOnly
              wrap="off"
              rows={11}
              value={preview.header + preview.firstLines.join('')}
            />
          ) : (
            <Waiting error={error}>Making the rows…</Waiting>
          )}
        </section>
        {preview && <Checks preview={preview} />}
      </div>
    </div>
  );
}

function Checks({ preview: { leftOut, rules } }: { preview: ExportPreview }): ReactElement {
  return (
    <div className="cards two">
      <section className="card">
        <h2>Likely terms that are left out</h2>
        <p className="muted">
          A protein's most specific terms predicted at 0.5 or more. The nearest ancestor that qualifies takes their
          place.
        </p>
        <table>
          <tbody>
            {leftOut.map(({ reason, count, example }) => (
              <tr key={reason}>
                <td className="number">{whole(count)}</td>
                <td>
                  because {reason}
                  <div className="muted">such as {example}</div>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      <section className="card">
        <h2>GO's annotation rules</h2>
        <table className="compact">
          <tbody>
            {rules
              .toSorted((a, b) => b.failures - a.failures)
              .map(({ rule, requirement, failures, example }) => (
                <tr key={rule}>
                  <td className={failures > 0 ? 'rejected' : 'accepted'}>{failures > 0 ? 'warning' : 'passes'}</td>
                  <td className="number">{rule}</td>
                  <td>
                    {requirement}
                    {failures > 0 && <div className="muted">{`${counted(failures, 'row')}, such as ${example}`}</div>}
                  </td>
                </tr>
              ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}
