import type { ReactElement } from 'react';
import { useCall } from '../app/engine.ts';
import { Waiting } from '../parts/waiting.tsx';
import { EncoderForm } from './encoder-form.tsx';
import { ReferenceForm } from './reference-form.tsx';
import { TrainingCard } from './training-card.tsx';
import type { StartTraining, TrainingRecord } from './use-training.ts';

interface Props {
  isRunning: boolean;
  record: TrainingRecord | undefined;
  onStart: StartTraining;
}

export function ModelsScreen({ isRunning, record, onStart }: Props): ReactElement {
  const { data: backends, error } = useCall('backends', undefined);
  const used = backends?.find(({ works }) => works);
  return (
    <div className="page">
      {record && <TrainingCard record={record} />}
      <div className="cards three">
        <ReferenceForm isRunning={isRunning} onStart={onStart} />
        <EncoderForm isRunning={isRunning} onStart={onStart} />
        <section className="card" aria-label="Device">
          <h2>Device</h2>
          {!backends && <Waiting error={error}>Testing the back ends…</Waiting>}
          {backends?.map((backend) => (
            <p key={backend.name} className={backend.works ? undefined : 'muted'}>
              <strong>{backend.name}</strong> {backend === used && <span className="badge">in use</span>}
              <br />
              {backend.detail}
            </p>
          ))}
        </section>
      </div>
    </div>
  );
}
