import type { ReactElement } from 'react';
import { create } from 'zustand';
import { isCancellation } from './engine.ts';

export interface Message {
  text: string;
  isError?: boolean;
  /** It stays until it is dismissed. Another error goes when the user tries again or leaves the screen. */
  stays?: boolean;
  /** The next step. */
  action?: { label: string; run(): unknown };
}

const SHOWN_PASSING = 3;
const LIFETIME_MS = 7000;

const useMessages = create<Message[]>(() => []);

const dismiss = (gone: Message): void => useMessages.setState((all) => all.filter((each) => each !== gone), true);
const isPassing = ({ isError, stays }: Message): boolean => !isError && !stays;

/** Returns the function that takes the message away. */
export function say(text: string, manner: Omit<Message, 'text'> = {}): () => void {
  const message = { text, ...manner };
  const all = [...useMessages.getState().filter((each) => each.text !== text), message];
  // Nothing pushes out the outcome of a run.
  const recent = all.filter(({ stays }) => !stays).slice(-SHOWN_PASSING);
  useMessages.setState(
    all.filter((each) => each.stays || recent.includes(each)),
    true,
  );
  if (isPassing(message)) setTimeout(() => dismiss(message), LIFETIME_MS);
  return () => dismiss(message);
}

export const dismissErrors = (): void =>
  useMessages.setState((all) => all.filter(({ isError, stays }) => stays || !isError), true);

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Runs something that the user asked for, and tells them if it fails. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!isCancellation(error)) say(messageOf(error), { isError: true });
  }
}

export function Messages(): ReactElement {
  const act = (message: Message): void => {
    dismiss(message);
    attempt(() => message.action?.run());
  };
  return (
    <div className="messages" role="status">
      {useMessages().map((message) => (
        <div key={message.text} className={message.isError ? 'message error' : 'message'}>
          <span className="spacer">{message.text}</span>
          {message.action && (
            <button type="button" className="next-step" onClick={() => act(message)}>
              {message.action.label}
            </button>
          )}
          <button type="button" className="plain" aria-label="Dismiss" onClick={() => dismiss(message)}>
            ×
          </button>
        </div>
      ))}
    </div>
  );
}
