import { useEffect, useEffectEvent, useState } from 'react';
import type { CurvePoint } from '../../main/contract/events.ts';
import type { EncoderResult } from '../../main/contract/models.ts';
import type { ReferenceSummary } from '../../main/contract/views.ts';
import { bridge, CallError, reload } from '../app/engine.ts';
import { say } from '../app/messages.tsx';

export type TrainingResult = { reference: ReferenceSummary } | { encoder: EncoderResult };

export interface TrainingRecord {
  title: string;
  isRunning: boolean;
  points: CurvePoint[];
  notes: string[];
  result?: TrainingResult;
  problem?: string;
}

export type StartTraining = (title: string, work: () => Promise<TrainingResult>) => Promise<void>;

/** The latest training, which outlives the Models screen. The engine's notes go into it while it runs, and otherwise on screen. */
export function useTraining(
  follow: <T>(work: () => Promise<T>) => Promise<T>,
): [TrainingRecord | undefined, StartTraining] {
  const [record, setRecord] = useState<TrainingRecord>();
  const update = (change: (now: TrainingRecord) => Partial<TrainingRecord>): void =>
    setRecord((now) => now && { ...now, ...change(now) });
  const hear = useEffectEvent((message: string) =>
    record?.isRunning ? update(({ notes }) => ({ notes: [...notes, message] })) : say(message),
  );
  const plot = useEffectEvent((point: CurvePoint) => update(({ points }) => ({ points: [...points, point] })));
  useEffect(
    () =>
      bridge.listen((event) => {
        if (event.kind === 'note') hear(event.message);
        if (event.kind === 'curve') plot(event.point);
      }),
    [],
  );
  const start: StartTraining = async (title, work) => {
    setRecord({ title, isRunning: true, points: [], notes: [] });
    try {
      const result = await follow(work);
      update(() => ({ isRunning: false, result }));
      say(`${title}: finished.`);
      await reload();
    } catch (error) {
      const isCancelled = error instanceof CallError && error.code === 'cancelled';
      const problem = isCancelled
        ? 'Stopped. Start it again with the same files and name to go on.'
        : (error as Error).message;
      update(() => ({ isRunning: false, problem }));
    }
  };
  return [record, start];
}
