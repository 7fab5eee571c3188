import { useEffect, useState } from 'react';
import type { Progress } from '../../main/contract/events.ts';
import { bridge } from './engine.ts';

export interface Run {
  project: string;
  /** Absent once the run has finished. */
  progress?: Progress;
}

interface RunControl {
  run: Run | undefined;
  /** Resolves when the run has finished. */
  follow(project: string, work: () => Promise<void>): Promise<void>;
  forget(): void;
}

/** The run going on in the background, if any. */
export function useRun(): RunControl {
  const [run, setRun] = useState<Run>();
  useEffect(
    () =>
      bridge.listen((event) => {
        if (event.kind === 'progress') setRun((now) => (now?.progress ? { ...now, progress: event.progress } : now));
      }),
    [],
  );
  return {
    run,
    forget: () => setRun((now) => (now?.progress ? now : undefined)),
    async follow(project, work) {
      setRun({ project, progress: { stage: 'Starting', fraction: null, secondsLeft: null } });
      try {
        await work();
        setRun({ project });
      } catch (error) {
        setRun(undefined);
        throw error;
      }
    },
  };
}
