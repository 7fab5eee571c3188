import type { CommandHandlers } from './commands.ts';
import { change } from './engine.ts';
import { say } from './messages.tsx';

/** `onChange` is told when the step was a change of settings or evidence, after which the queues are new. */
export function historyCommands(onChange: () => void, onUndo?: (action: number) => void): CommandHandlers {
  const step = (kind: 'undo' | 'redo', verb: string) => async (): Promise<void> => {
    const { action, label, isChange } = await change(kind);
    if (isChange) onChange();
    else if (kind === 'undo') onUndo?.(action);
    say(`${verb}: ${label}`);
  };
  return { undo: step('undo', 'Undid'), redo: step('redo', 'Redid') };
}
