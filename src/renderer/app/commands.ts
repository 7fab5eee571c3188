import { useEffect, useEffectEvent, useState } from 'react';
import { COMMANDS, type CommandId } from '../../main/contract/commands.ts';
import { bridge } from './engine.ts';
import { attempt } from './messages.tsx';

export type CommandHandlers<Seen = void> = Partial<Record<CommandId, (seen: Seen) => unknown>>;

const ARROWS: Record<string, CommandId> = {
  ArrowDown: 'nextItem',
  ArrowUp: 'previousItem',
  ArrowRight: 'nextRow',
  ArrowLeft: 'previousRow',
};
const BY_KEY = new Map(
  Object.entries(COMMANDS).map(([id, { key }]): [string, CommandId] => [key.toUpperCase(), id as CommandId]),
);
const listeners = new Set<(command: CommandId) => void>();

/** Keys, menu items and buttons all arrive here. */
export function runCommand(command: CommandId): void {
  if (document.querySelector('dialog[open]')) return;
  for (const listener of listeners) listener(command);
}

/** Returns the function that stops listening. */
export function onCommand(listener: (command: CommandId) => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function keyLabel(command: CommandId): string {
  return COMMANDS[command].key.replace('CmdOrCtrl', navigator.platform.startsWith('Mac') ? '⌘' : 'Ctrl');
}

function commandFor(event: KeyboardEvent): CommandId | undefined {
  const hasModifier = event.ctrlKey || event.metaKey;
  // Some layouts need Shift for a digit or a slash, so it counts with letters only.
  const shift = event.shiftKey && /^[a-z]$/i.test(event.key) ? 'Shift+' : '';
  const command =
    BY_KEY.get(`${hasModifier ? 'CmdOrCtrl+' : ''}${shift}${event.key}`.toUpperCase()) ?? ARROWS[event.key];
  const target = event.target as HTMLElement;
  // In a filter's menu the arrows choose, but a letter is a review key and must not pick another option.
  const isReviewKey = target.matches('.filter-bar select') && event.key.length === 1;
  const isTyping = !isReviewKey && target.matches('input:not([type=checkbox]), textarea, select');
  // The arrows move a divider between panes.
  if (target.matches('[role=separator]') && event.key in ARROWS) return undefined;
  const belongsToField =
    isTyping && command !== 'help' && (!hasModifier || command === 'undo' || command === 'redo' || event.key in ARROWS);
  // A held key repeats navigation, but never a decision.
  const isHeldDecision = event.repeat && command !== undefined && COMMANDS[command].menu === 'Decide';
  return belongsToField || isHeldDecision || document.querySelector('dialog[open]') ? undefined : command;
}

window.addEventListener('keydown', (event) => {
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  // The arrows are then review keys again too.
  if (event.target instanceof HTMLSelectElement) event.target.blur();
  runCommand(command);
});
bridge.listen((event) => event.kind === 'command' && runCommand(event.command));

/**
 * Runs these commands one at a time, each once `isReady` holds. Keys typed ahead of the screen then
 * act on what they were meant for, and none is lost. Each is told what was `seen` when it was typed.
 * Returns whether any is still to finish.
 */
export function useCommands<Seen = void>(handlers: CommandHandlers<Seen>, isReady = true, seen?: Seen): boolean {
  const [waiting, setWaiting] = useState<[CommandId, Seen][]>([]);
  const [isBusy, setBusy] = useState(false);
  const accept = useEffectEvent((command: CommandId) => {
    if (command in handlers) setWaiting((commands) => [...commands, [command, seen as Seen]]);
  });
  const run = useEffectEvent((command: CommandId, seenThen: Seen) => {
    // Keys typed before a dialog appeared were not meant for what lies behind it.
    if (document.querySelector('dialog[open]')) return;
    setBusy(true);
    attempt(() => handlers[command]?.(seenThen)).then(() => setBusy(false));
  });
  useEffect(() => onCommand((command) => accept(command)), []);
  useEffect(() => {
    if (!isReady || isBusy || waiting.length === 0) return;
    setWaiting((commands) => commands.slice(1));
    run(...waiting[0]);
  }, [isReady, isBusy, waiting]);
  return isBusy || waiting.length > 0;
}
