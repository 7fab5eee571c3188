import { type ReactElement, useSyncExternalStore } from 'react';
import { CallError } from './engine.ts';

interface Message {
  id: number;
  text: string;
  isError: boolean;
}

const SHOWN = 4;
const LIFETIME_MS = 7000;

let messages: Message[] = [];
let nextId = 0;
const listeners = new Set<() => void>();

function publish(next: Message[]): void {
  messages = next;
  for (const listener of listeners) listener();
}

const dismiss = (id: number): void => publish(messages.filter((message) => message.id !== id));

/** An error stays until it is dismissed. */
export function say(text: string, isError = false): void {
  const id = nextId++;
  publish([...messages.filter((message) => message.text !== text), { id, text, isError }].slice(-SHOWN));
  if (!isError) setTimeout(() => dismiss(id), LIFETIME_MS);
}

/** Runs something that the user asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!(error instanceof CallError && error.code === 'cancelled'))
      say(error instanceof Error ? error.message : String(error), true);
  }
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function Messages(): ReactElement {
  return (
    <div className="messages" role="status">
      {useSyncExternalStore(subscribe, () => messages).map(({ id, text, isError }) => (
        <div key={id} className={isError ? 'message error' : 'message'}>
          <span>{text}</span>
          <button type="button" className="plain" aria-label="Dismiss" onClick={() => dismiss(id)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
