import { type ReactElement, type ReactNode, useId, useLayoutEffect, useRef, useState } from 'react';

/** What an action returns if it is not over, as when it has asked a question. */
export const STAY_OPEN = Symbol('stay open');

interface Props {
  title: string;
  wide?: boolean;
  /** Without it the dialog only informs. A failure is shown in the dialog, which stays open. */
  action?: { label: string; disabled?: boolean; run(form: FormData): unknown };
  onClose(): void;
  children: ReactNode;
}

/** A modal form: Enter confirms and Escape cancels. */
export function Dialog({ title, wide, action, onClose, children }: Props): ReactElement {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [problem, setProblem] = useState('');
  const [isWorking, setWorking] = useState(false);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-focus]')?.focus();
    return () => dialog?.close();
  }, []);
  const submit = async (form: HTMLFormElement): Promise<void> => {
    if (isWorking || action?.disabled) return;
    setWorking(true);
    try {
      if ((await action?.run(new FormData(form))) === STAY_OPEN) setWorking(false);
      else onClose();
    } catch (error) {
      setProblem(error instanceof Error ? error.message : String(error));
      setWorking(false);
    }
  };
  return (
    <dialog ref={element} className={wide ? 'wide' : undefined} aria-labelledby={heading} onCancel={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
        }}
      >
        <h2 id={heading}>{title}</h2>
        <div className="dialog-body" tabIndex={action ? undefined : 0}>
          {children}
        </div>
        {problem && (
          <p className="problem" role="alert">
            {problem}
          </p>
        )}
        <footer>
          {action && (
            <button type="button" onClick={onClose}>
              Cancel
            </button>
          )}
          <button type="submit" className="primary" aria-disabled={action?.disabled || isWorking} data-focus>
            {action?.label ?? 'Close'}
          </button>
        </footer>
      </form>
    </dialog>
  );
}
