import type { ComponentProps, ReactElement } from 'react';
import { attempt } from '../app/messages.tsx';
import { useRunTitle } from '../app/runs.ts';

interface Props extends Omit<ComponentProps<'form'>, 'onSubmit'> {
  title: string;
  action: string;
  /** The first thing that the form still lacks, such as "Choose the proteins". */
  lacking: string | undefined;
  /** Stands beside the button once the form is ready. */
  remark?: string;
  onSubmit(): unknown;
}

/** A form that starts a run. While it cannot, it says why. */
export function FormCard({ title, action, lacking, remark, onSubmit, children, ...form }: Props): ReactElement {
  const obstacle = useRunTitle() ? 'Another run is in progress' : lacking;
  return (
    <form
      {...form}
      className="card"
      aria-label={title}
      onSubmit={(event) => {
        event.preventDefault();
        attempt(onSubmit);
      }}
    >
      <h2>{title}</h2>
      {children}
      <div className="row submit">
        <button type="submit" className="primary" disabled={obstacle !== undefined}>
          {action}
        </button>
        <span className="muted">{obstacle ? `${obstacle}.` : remark}</span>
      </div>
    </form>
  );
}

/** For `lacking`: the advice of the first need that is not met. */
export const firstLacking = (needs: Record<string, unknown>): string | undefined =>
  Object.keys(needs).find((advice) => !needs[advice]);
