import { useEffect, useState } from 'react';
import type { Progress } from '../../main/contract/events.ts';
import { bridge } from './engine.ts';

interface RunControl {
  /** Of the long work going on in the background, if any. */
  progress: Progress | undefined;
  follow<T>(work: () => Promise<T>): Promise<T>;
}

export function useRun(): RunControl {
  const [progress, setProgress] = useState<Progress>();
  useEffect(
    () => bridge.listen((event) => event.kind === 'progress' && setProgress((now) => now && event.progress)),
    [],
  );
  return {
    progress,
    async follow(work) {
      if (progress) throw new Error('Another run is in progress. Wait for it, or cancel it.');
      setProgress({ stage: 'Starting', fraction: null, secondsLeft: null });
      return work().finally(() => setProgress(undefined));
    },
  };
}
