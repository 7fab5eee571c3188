// What the Start screen offers again: recent projects, the last reference, and runs that have not finished.
import type { ErrorCode, Reply } from '../contract/events.ts';
import { outputOf, ResumableRun } from '../contract/runs.ts';
import type { EngineProcess } from './engine-process.ts';
import { readPreferences, updatePreferences } from './preferences.ts';

const MAX_RECENT = 8;
const MAKES_REFERENCE = ['buildReference', 'fetchReference', 'unpackReference'];
/** The same run would only fail again. */
const REFUSALS: ErrorCode[] = ['bad-input', 'exists', 'needs-lineage', 'newer-format'];

const runsOtherThan = (output: string): ResumableRun[] =>
  readPreferences().unfinishedRuns.filter((run) => outputOf(run) !== output);

export function forgetRun(output: string): void {
  updatePreferences({ unfinishedRuns: runsOtherThan(output) });
}

/** Passes a call to the engine. A run is listed before it starts, so that not even a power cut loses it. */
export async function remembering(
  engine: EngineProcess,
  call: string,
  input: Record<string, string> | undefined,
): Promise<Reply<unknown>> {
  const isUpgrade = call === 'upgrade';
  if (isUpgrade && !input?.apply) return engine.call(call, input);
  const run = ResumableRun.safeParse({ call, input, from: isUpgrade ? engine.openProject?.project : undefined }).data;
  if (run) updatePreferences({ unfinishedRuns: [run, ...runsOtherThan(outputOf(run))] });
  if (call === 'annotate') updatePreferences({ lastReference: input?.reference });
  const reply = await engine.call(call, input);
  if (run && (reply.ok || REFUSALS.includes(reply.failure.code))) forgetRun(outputOf(run));
  if (reply.ok && MAKES_REFERENCE.includes(call)) updatePreferences({ lastReference: input?.out });
  if (reply.ok && input?.project)
    updatePreferences({
      recentProjects: [...new Set([input.project, ...readPreferences().recentProjects])].slice(0, MAX_RECENT),
    });
  return reply;
}
