import type { ReactElement } from 'react';
import { hasMoved, type Status } from '../../main/contract/review.ts';
import { STATUS_MARKS, score } from './format.ts';

/** The reconciled score, after the predicted one where reconciliation moved it. */
export function Scores({ predicted, reconciled }: { predicted: number | null; reconciled: number }): ReactElement {
  if (predicted === null)
    return <span className="scores muted">{reconciled > 0 ? score(reconciled) : 'unscored'}</span>;
  return (
    <span className="scores">
      {hasMoved(predicted, reconciled) && <span className="moved">{score(predicted)}→</span>}
      {score(reconciled)}
    </span>
  );
}

export function StatusMark({ status }: { status: Status }): ReactElement {
  return (
    <span className={`mark ${status}`} role="img" aria-label={status} title={status}>
      {STATUS_MARKS[status]}
    </span>
  );
}
