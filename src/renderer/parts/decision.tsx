import type { ReactElement } from 'react';
import type { Verdict } from '../../main/contract/review.ts';
import type { DecisionView } from '../../main/contract/views.ts';
import { citationInWords, namesInWords } from '../../main/contract/words.ts';
import { REVIEW_TITLES, when } from './format.ts';

const VERBS: Record<Verdict, string> = {
  accept: 'accepted',
  reject: 'rejected',
  defer: 'deferred',
  comment: 'commented on',
  withdraw: 'withdrew a decision on',
  reconcile: 'reconciled',
  done: 'finished',
  name: 'named',
  return: 'is to look again at',
  undo: 'undid a decision on',
};

/** A decision with all that the curator wrote. */
export function Decision({ decision, namesProtein }: { decision: DecisionView; namesProtein?: boolean }): ReactElement {
  const { verdict, protein, on, review, curator, time, comment, citation, withFrom, names, reason } = decision;
  const object = on ? `“${on.name}”${namesProtein ? ` for ${protein}` : ''}` : namesProtein ? protein : 'the protein';
  const how = review === 'term' || verdict === 'return' ? '' : ` ${REVIEW_TITLES[review]}`;
  const basis = citationInWords(citation) || namesInWords(names) || (withFrom && `With/From ${withFrom}`);
  return (
    <p className="decision">
      {`${curator} ${VERBS[verdict]} ${object}${how}, ${when(time)}`}
      {reason && <span className="basis muted">{reason}</span>}
      {basis && <strong className="basis">{basis}</strong>}
      {comment && <q>{comment}</q>}
    </p>
  );
}
