import type { Revisited } from '../../main/contract/calls/reviewing.ts';
import { change } from './engine.ts';
import { say } from './messages.tsx';

/** `onChange` is told when the step was a change of settings or evidence, after which the queues are new. */
export function historyCommands(
  onChange: () => void,
  onStep?: (step: Revisited) => void,
): Record<'undo' | 'redo', () => Promise<void>> {
  const step = (kind: 'undo' | 'redo', verb: string) => async (): Promise<void> => {
    const revisited = await change(kind);
    const { label, isChange } = revisited;
    if (isChange) onChange();
    else onStep?.(revisited);
    say(`${verb}: ${label}`);
  };
  return { undo: step('undo', 'Undid'), redo: step('redo', 'Redid') };
}
