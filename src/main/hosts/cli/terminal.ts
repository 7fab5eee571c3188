import { SingleBar } from 'cli-progress';
import { FITTING_THREADS, LIMIT_NOTE, shareAddresses } from '../../engine/base/address-space.ts';
import { errorCode, toFailure } from '../../engine/base/errors.ts';
import type { Task } from '../../engine/base/task.ts';
import { isOutputFailure } from './streams.ts';

const INTERRUPTED = 130;
/** How long a clean stop may take. Nothing can cancel the wait for the other end of a named pipe. */
const STOPPING_MS = 3000;

/** Runs a command with progress on a terminal, a clean stop on Ctrl-C, and errors as one message. */
export async function runInTerminal(work: (task: Task) => Promise<void>): Promise<void> {
  const stop = new AbortController();
  // One Ctrl-C can arrive several times, since npm and the launcher pass it on.
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.on(signal, () => {
      stop.abort();
      const end = (): boolean => process.removeAllListeners(signal).kill(process.pid, signal);
      setTimeout(end, STOPPING_MS).unref();
      // A shell leaves its loop or script only if the command ends by the signal itself.
      if (process.platform !== 'win32') process.once('exit', end);
    });
  const bar = new SingleBar({
    format: '{stage} {bar} {percentage}%{left}',
    barsize: 24,
    clearOnComplete: true,
    gracefulExit: false,
  });
  let stage: string | undefined;
  const clear = (): void => {
    if (stage !== undefined) bar.stop();
    stage = undefined;
  };
  const task: Task = {
    signal: stop.signal,
    note(message) {
      clear();
      console.error(message);
    },
    progress(update) {
      if (!process.stderr.isTTY) return;
      const shown = {
        stage: update.stage,
        left: update.secondsLeft === null ? '' : `, about ${duration(update.secondsLeft)} left`,
      };
      if (update.stage !== stage) {
        clear();
        bar.start(1, 0, shown);
        stage = update.stage;
      }
      bar.update(update.fraction ?? 0, shown);
    },
  };
  try {
    // Downloads use WebAssembly before any worker has started.
    shareAddresses(FITTING_THREADS);
    await work(task);
    clear();
  } catch (error) {
    if (errorCode(error) === 'EPIPE' || isOutputFailure(error)) return;
    const { code, message } = toFailure(stop.signal.aborted ? stop.signal.reason : error);
    task.note(code === 'cancelled' ? 'Stopped. Give the same command again to go on.' : `ontoscribe: ${message}`);
    if (LIMIT_NOTE && (code === 'internal' || code === 'backend'))
      task.note(`${LIMIT_NOTE}, which may be the cause. Raise that, or give fewer --threads.`);
    if (code === 'internal' && process.env.ONTOSCRIBE_DEBUG) console.error(error);
    process.exitCode = code === 'cancelled' ? INTERRUPTED : 1;
  }
}

function duration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}
