// Long work. It goes on whatever the screen or the open project, and always ends in a message.
import { create } from 'zustand';
import { withControlNames } from '../../main/contract/controls.ts';
import type { CurvePoint, Progress } from '../../main/contract/events.ts';
import { bridge, isCancellation, queries } from './engine.ts';
import { dismissErrors, type Message, messageOf, say } from './messages.tsx';

export interface Work<Result> {
  /** Such as "Making genome.ontoscribe". */
  title: string;
  isResumable?: boolean;
  start(): Promise<Result>;
  /** Takes in the result, and says what has come of it. */
  finish(result: Result): Message | Promise<Message>;
  /** Take the engine's notes, which are otherwise shown as messages, and its training curves. */
  onNote?(note: string): void;
  onCurve?(point: CurvePoint): void;
}

export const useRun = create<{ work?: Work<unknown>; progress?: Progress }>(() => ({}));

/** Of the run in progress, if there is one. */
export const useRunTitle = (): string | undefined => useRun(({ work }) => work?.title);

bridge.listen((event) => {
  const { work } = useRun.getState();
  if (event.kind === 'progress' && work) useRun.setState({ progress: event.progress });
  if (event.kind === 'curve') work?.onCurve?.(event.point);
  if (event.kind === 'note') (work?.onNote ?? say)(withControlNames(event.message));
});

let dismissOutcome = (): void => {};

/** Never fails, since a failure is a message too. */
export async function runInBackground<Result>(work: Work<Result>): Promise<void> {
  if (useRun.getState().work)
    return void say('Another run is in progress. Wait for it, or cancel it.', { isError: true });
  dismissOutcome();
  dismissErrors();
  useRun.setState({ work, progress: { stage: 'Starting', fraction: null, secondsLeft: null } });
  const { text, ...manner } = await outcomeOf(work);
  await queries.invalidateQueries({ queryKey: ['startup'] });
  useRun.setState({}, true);
  dismissOutcome = say(text, manner);
}

async function outcomeOf<Result>({ title, isResumable, start, finish }: Work<Result>): Promise<Message> {
  try {
    return await finish(await start());
  } catch (error) {
    if (!isCancellation(error)) return { text: `${title} failed. ${messageOf(error)}`, isError: true, stays: true };
    return { text: `${title} was stopped.${isResumable ? ' You can resume it from the Start screen.' : ''}` };
  }
}
