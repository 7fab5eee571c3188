import type { EngineEvent } from '../../contract/events.ts';
import { UserError } from '../../engine/base/errors.ts';
import type { Task } from '../../engine/base/task.ts';
import { Review } from '../../engine/service/review/review.ts';
import { Workbench } from '../../engine/service/review/workbench.ts';

const PROGRESS_MS = 100;

/** What the engine keeps between the window's calls: the open project and the run in progress. */
export class Session {
  private opened: { workbench: Workbench; closing: AbortController } | undefined;
  private running: AbortController | undefined;
  private readonly notify: (event: EngineEvent) => void;

  constructor(notify: (event: EngineEvent) => void) {
    this.notify = notify;
  }

  get workbench(): Workbench {
    if (!this.opened) throw new UserError('cancelled', 'No project is open.');
    return this.opened.workbench;
  }

  get review(): Review {
    return this.workbench.review;
  }

  open(file: string): void {
    if (this.opened?.workbench.review.project.file === file) return;
    const workbench = new Workbench(new Review(file, 'write'));
    this.opened?.closing.abort();
    this.opened?.workbench.review[Symbol.dispose]();
    this.opened = { workbench, closing: new AbortController() };
  }

  /** Rebuilds the queues and indexes of a project whose scores or evidence have changed. */
  reload(review: Review): void {
    if (this.opened?.workbench.review === review) this.opened.workbench = new Workbench(review);
  }

  /** A task that shows its notes but no progress. */
  quietTask(signal: AbortSignal = new AbortController().signal): Task {
    return {
      signal,
      progress() {},
      note: (message) => this.notify({ kind: 'note', message }),
      curve: (point) => this.notify({ kind: 'curve', point }),
    };
  }

  /** A quiet task that stops when the open project is closed. */
  projectTask(): Task {
    return this.quietTask(this.opened?.closing.signal);
  }

  /** Long work runs one piece at a time, shows its progress and can be cancelled. */
  async run<T>(work: (task: Task) => Promise<T>, task: Task = this.quietTask()): Promise<T> {
    if (this.running) throw new UserError('bad-input', 'Another run is in progress. Wait for it, or cancel it.');
    this.running = new AbortController();
    let reported = { stage: '', time: 0 };
    const progress: Task['progress'] = (update) => {
      if (update.stage === reported.stage && performance.now() - reported.time < PROGRESS_MS) return;
      reported = { stage: update.stage, time: performance.now() };
      this.notify({ kind: 'progress', progress: update });
    };
    try {
      return await work({ ...task, progress, signal: AbortSignal.any([this.running.signal, task.signal]) });
    } finally {
      this.running = undefined;
    }
  }

  cancelRun(): void {
    this.running?.abort();
  }
}
