import type { ReactElement, ReactNode } from 'react';
import { attempt } from '../app/messages.tsx';

interface Props {
  title: string;
  action: string;
  isReady: boolean;
  onSubmit(): unknown;
  children: ReactNode;
}

export function FormCard({ title, action, isReady, onSubmit, children }: Props): ReactElement {
  return (
    <form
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
        <button type="submit" className="primary" disabled={!isReady}>
          {action}
        </button>
      </div>
    </form>
  );
}
