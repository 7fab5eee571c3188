import { setImmediate } from 'node:timers/promises';
import type { CurvePoint, Progress } from '../../contract/events.ts';

/** What a host gives to long work: a way to stop it and somewhere to report. */
export interface Task {
  signal: AbortSignal;
  progress(update: Progress): void;
  note(message: string): void;
  curve?(point: CurvePoint): void;
}

/** Starts a named stage of `total` units and returns the function that counts units as done. */
export function startStage(task: Task, stage: string, total = 0): (units?: number) => void {
  task.signal.throwIfAborted();
  const started = performance.now();
  let done = 0;
  task.progress({ stage, fraction: total > 0 ? 0 : null, secondsLeft: null });
  return (units = 1) => {
    task.signal.throwIfAborted();
    done += units;
    const fraction = Math.min(1, done / total);
    const seconds = (performance.now() - started) / 1000;
    task.progress({ stage, fraction, secondsLeft: fraction > 0.02 ? seconds / fraction - seconds : null });
  };
}

const TURN_MS = 50;

/** For long loops on the engine's own thread: awaiting the result lets other calls and a cancellation be heard. */
export function pacer(task: Task): () => Promise<void> {
  let turnStarted = performance.now();
  return async () => {
    if (performance.now() - turnStarted < TURN_MS) return;
    await setImmediate();
    task.signal.throwIfAborted();
    turnStarted = performance.now();
  };
}

const SHOWN_EXAMPLES = 5;

/** Counts repeated oddities, so that each kind becomes one note with a few examples. */
export class Tally {
  private readonly kinds = new Map<string, { count: number; examples: string[] }>();

  add(kind: string, example?: string): void {
    const entry = this.kinds.get(kind) ?? { count: 0, examples: [] };
    this.kinds.set(kind, entry);
    entry.count++;
    if (example && entry.examples.length < SHOWN_EXAMPLES) entry.examples.push(example);
  }

  notes(): string[] {
    return [...this.kinds].map(([kind, { count, examples }]) => {
      const listed = `${examples.join('; ')}${count > examples.length ? '; …' : ''}`;
      return `${kind}: ${count.toLocaleString('en')}${examples.length > 0 ? ` (${listed})` : ''}`;
    });
  }
}
