import { type ReactElement, useEffect } from 'react';
import { EXPORT_FORMATS, EXPORTS } from '../../main/contract/exports.ts';
import type { ExportChecks, ProjectInfo } from '../../main/contract/views.ts';
import { call, useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { showRows } from '../app/place.ts';
import { AuditButton } from '../parts/audit-button.tsx';
import { CommandButton } from '../parts/command-button.tsx';
import { counted, whole } from '../parts/format.ts';
import { RulesTable } from '../parts/rules-table.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { Precision } from './precision.tsx';
import { saveExport } from './save-export.ts';
import { SettingsForm } from './settings-form.tsx';
import { SourcesCard } from './sources-card.tsx';
import { SubmissionCard } from './submission-card.tsx';
import { ThresholdCard } from './threshold-card.tsx';

const GROUPS = [...Map.groupBy(EXPORT_FORMATS, (format) => EXPORTS[format].group)].filter(([title]) => title);

export function ExportScreen({ project }: { project: ProjectInfo }): ReactElement {
  const { data: preview, error, isFetching } = useCall('previewExport', undefined);
  // These go through every protein's scores, so they wait for the preview, and stop when they are no longer wanted.
  const checks = useCall('checkExport', undefined, !isFetching);
  useEffect(() => {
    if (!isFetching) return () => void call('stopChecks');
  }, [isFetching]);
  return (
    <div className="page export">
      <div className="stack">
        <SettingsForm project={project} />
        <SubmissionCard project={project} />
        <section className="card">
          <h2>Other formats</h2>
          {GROUPS.map(([title, formats]) => (
            <div key={title} className="formats">
              <h3>{title}</h3>
              {formats.map((format) => (
                <button key={format} type="button" onClick={() => attempt(() => saveExport(project, format))}>
                  {EXPORTS[format].title}…
                </button>
              ))}
            </div>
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
              rows={14}
              value={preview.header + preview.firstLines.join('')}
            />
          ) : (
            <Waiting error={error}>Making the rows…</Waiting>
          )}
        </section>
        <ThresholdCard project={project} isIdle={!isFetching} />
        <section className="card">
          <div className="row">
            <h2 className="spacer">How often the unreviewed rows are right</h2>
            <AuditButton
              filter={{ status: 'undecided', isExported: true }}
              onAudit={(sample) => showRows('confidence', sample)}
            />
          </div>
          {project.precision ? (
            <Precision table={project.precision} threshold={project.threshold} expected={preview?.precision} />
          ) : (
            <p className="muted">This has not been measured for this project and method. An audit gives an estimate.</p>
          )}
        </section>
        <SourcesCard />
        {checks.data ? (
          <Checks checks={checks.data} />
        ) : (
          <Waiting error={checks.error}>Checking every row against GO's rules…</Waiting>
        )}
      </div>
    </div>
  );
}

function Checks({ checks: { leftOut, rules } }: { checks: ExportChecks }): ReactElement {
  return (
    <div className="cards fitting">
      <section className="card">
        <h2>Likely terms that are left out</h2>
        <p className="muted">
          A protein's most specific terms that reach the threshold, before or after reconciliation. The nearest ancestor
          that qualifies takes their place.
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
        <RulesTable rules={rules} />
      </section>
    </div>
  );
}
