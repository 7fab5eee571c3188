import type { ReactElement } from 'react';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call, useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { runInBackground, useRunTitle } from '../app/runs.ts';
import { baseName } from '../parts/format.ts';
import { useReference } from '../parts/use-reference.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { EncoderForm } from './encoder-form.tsx';
import { ReferenceForm } from './reference-form.tsx';
import { adoptVectors } from './training.ts';
import { TrainingCard } from './training-card.tsx';

export function ModelsScreen({ project }: { project: ProjectInfo | undefined }): ReactElement {
  return (
    <div className="page narrow">
      <TrainingCard project={project} />
      <div className="cards two">
        <div className="stack">
          <ReferenceForm />
          <ReferenceInUse />
        </div>
        <div className="stack">
          <EncoderForm />
          {project && <ProjectVectors project={project} />}
        </div>
      </div>
      <Device />
    </div>
  );
}

function ReferenceInUse(): ReactElement | undefined {
  const { folder, field } = useReference();
  const isRunning = useRunTitle() !== undefined;
  const pack = async (): Promise<void> => {
    const out = await call('pickDestination', { name: `${baseName(folder ?? '')}.tar.gz` });
    if (!out) return;
    await runInBackground({
      title: `Packing ${baseName(out)}`,
      start: () => call('packReference', { reference: folder, out }),
      finish: () => ({
        text: `Packed ${baseName(out)}. On the other computer, make a reference from it.`,
        stays: true,
      }),
    });
  };
  if (!folder) return undefined;
  return (
    <section className="card">
      <h2>The reference in use</h2>
      {field}
      <div className="row">
        <button type="button" disabled={isRunning} onClick={() => attempt(pack)}>
          Pack for another computer…
        </button>
      </div>
    </section>
  );
}

function ProjectVectors({ project }: { project: ProjectInfo }): ReactElement {
  const choose = async (): Promise<void> => {
    const file = await call('pickFile', { kind: 'vectors' });
    if (file) await adoptVectors(file);
  };
  return (
    <section className="card">
      <h2>Term vectors of {baseName(project.file)}</h2>
      <p className="muted">Other vectors change its related terms and similar proteins, and no score or export.</p>
      <div className="row">
        <button type="button" onClick={() => attempt(choose)}>
          Use a trained encoder's vectors…
        </button>
      </div>
    </section>
  );
}

function Device(): ReactElement {
  const { data: backends, error } = useCall('backends', undefined);
  const used = backends?.find(({ works }) => works);
  return (
    <section className="card" aria-label="Device">
      <h2>Device</h2>
      {!backends && <Waiting error={error}>Testing the back ends…</Waiting>}
      <table className="compact">
        <tbody>
          {backends?.map((backend) => (
            <tr key={backend.name} className={backend.works ? undefined : 'muted'}>
              <td className="nowrap">
                <strong>{backend.name}</strong> {backend === used && <span className="badge">in use</span>}
              </td>
              <td>{backend.detail}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
