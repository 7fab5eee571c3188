import { Fragment, type ReactElement } from 'react';
import type { DecisionView } from '../../main/contract/views.ts';

/** The protein of a conflict. An id such as `sp|P47384|RS19_MYCGE` breaks only at its bars. */
export function ProteinCell({ decision: { protein, proteinName } }: { decision: DecisionView }): ReactElement {
  return (
    <td>
      {protein.split(/(?<=\|)/).map((part) => (
        <Fragment key={part}>
          {part}
          <wbr />
        </Fragment>
      ))}
      <p className="muted">{proteinName}</p>
    </td>
  );
}
