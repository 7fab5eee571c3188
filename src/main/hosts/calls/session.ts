import type { EngineEvent } from '../../contract/events.ts';
import { toFailure, UserError } from '../../engine/base/errors.ts';
import type { Task } from '../../engine/base/task.ts';
import { keepCopy } from '../../engine/service/review/recovery.ts';
import { Review } from '../../engine/service/review/review.ts';
import { Workbench } from '../../engine/service/review/workbench.ts';

const PROGRESS_MS = 100;
/** A copy of the decisions is made this long after the first that it lacks, and later in a long log, which takes longer to write. */
const COPY_DELAY_MS = 2000;
const COPY_DELAY_PER_PROTEIN_MS = 4;

interface OpenProject {
  workbench: Workbench;
  /** The pieces of work that hold it open. */
  holds: number;
}

/** What the engine keeps between the window's calls: the open project and the run in progress. */
export class Session {
  private opened: OpenProject | undefined;
  private closing = new AbortController();
  private checks = new AbortController();
  /** By file: the project on screen, and those that the window has left while work holds them open. */
  private readonly projects = new Map<string, OpenProject>();
  private running: AbortController | undefined;
  private readonly notify: (event: EngineEvent) => void;
  private readonly copiesFolder: string | undefined;
  private copyTimer: NodeJS.Timeout | undefined;

  /** Recent copies of each project's decisions are kept below `copiesFolder`. */
  constructor(notify: (event: EngineEvent) => void, copiesFolder?: string) {
    this.notify = notify;
    this.copiesFolder = copiesFolder;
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
    this.opened = this.projects.get(file) ?? openProject(file, this.quietTask());
    this.projects.set(file, this.opened);
    this.closing.abort();
    this.closing = new AbortController();
    this.closeUnused();
    const { review } = this;
    review.onRecord = () => this.keepCopySoon();
    clearTimeout(this.copyTimer);
    this.copyTimer = undefined;
    // Decisions may have been made from the command line, or just before the window was closed.
    if (review.history.decidedProteins().length > 0) this.keepCopySoon();
  }

  /** Keeps the open project open until `work` has ended, even if the window goes on to another. */
  async holding<T>(work: (review: Review) => Promise<T>): Promise<T> {
    const { review } = this;
    const opened = this.opened as OpenProject;
    opened.holds++;
    try {
      return await work(review);
    } finally {
      opened.holds--;
      this.closeUnused();
    }
  }

  /** A run on the open project. */
  runOnProject<T>(work: (review: Review, task: Task) => Promise<T>, task?: Task): Promise<T> {
    return this.holding((review) => this.run((own) => work(review, own), task));
  }

  /** A run that changes the open project's scores or evidence. */
  async changeProject<T>(work: (review: Review, task: Task) => Promise<T>): Promise<T> {
    const { review } = this;
    const result = await this.runOnProject(work);
    this.reload(review);
    return result;
  }

  private closeUnused(): void {
    for (const [file, project] of this.projects) {
      if (project === this.opened || project.holds > 0) continue;
      project.workbench.review[Symbol.dispose]();
      this.projects.delete(file);
    }
  }

  private keepCopySoon(): void {
    const { review, copiesFolder } = this;
    if (!copiesFolder || this.copyTimer) return;
    const { signal, note } = this.projectTask();
    const copy = (): void => {
      this.copyTimer = undefined;
      keepCopy(review, copiesFolder, signal).catch((error) => {
        if (!signal.aborted)
          note(`The project is saved, but not the spare copy of its decisions. ${toFailure(error).message}`);
      });
    };
    this.copyTimer = setTimeout(
      copy,
      COPY_DELAY_MS + COPY_DELAY_PER_PROTEIN_MS * review.history.decidedProteins().length,
    ).unref();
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

  /** For work whose notes are kept with its result. */
  silentTask(): Task {
    return { ...this.quietTask(), note() {} };
  }

  /** A quiet task that stops when the open project is closed. */
  projectTask(): Task {
    // A signal of its own, since that is what tells one run's inputs from another's.
    return this.quietTask(AbortSignal.any([this.closing.signal]));
  }

  /** A task on the open project whose result is wanted only until `stopChecks`. */
  checkTask(): Task {
    return this.quietTask(AbortSignal.any([this.closing.signal, this.checks.signal]));
  }

  stopChecks(): void {
    this.checks.abort();
    this.checks = new AbortController();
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

function openProject(file: string, task: Task): OpenProject {
  using resources = new DisposableStack();
  const workbench = new Workbench(resources.use(new Review(file, 'write', task)));
  resources.move();
  return { workbench, holds: 0 };
}
