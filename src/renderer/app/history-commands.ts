import type { CommandHandlers } from './commands.ts';
import { change } from './engine.ts';
import { say } from './messages.tsx';

export const HISTORY_COMMANDS: CommandHandlers = {
  undo: async () => say(`Undid: ${await change('undo')}`),
  redo: async () => say(`Redid: ${await change('redo')}`),
};
