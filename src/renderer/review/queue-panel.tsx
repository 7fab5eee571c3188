import type { ReactElement } from 'react';
import type { QueueMode } from '../../main/contract/review.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { counted, percent, whole } from '../parts/format.ts';
import type { Cursor } from './cursor.ts';
import { QueueList } from './queue-list.tsx';
import type { Selection } from './use-selection.ts';

const MODES = [
  ['protein', 'byProtein', 'Proteins', 'In the order of the genome, or of the listed ids'],
  ['term', 'byTerm', 'Terms', 'Often suggested, informative terms first'],
  ['confidence', 'byConfidence', 'Confidence', 'Highest reconciled score first'],
  ['inconsistency', 'byInconsistency', 'Inconsistent', 'Most information gained or lost by reconciliation first'],
] as const;
const NOUNS: Record<QueueMode, string> = {
  protein: 'protein',
  term: 'term',
  confidence: 'suggestion',
  inconsistency: 'suggestion',
};

interface Props {
  cursor: Cursor;
  selection: Selection;
  setCursor(cursor: Cursor): void;
}

export function QueuePanel({ cursor, selection, setCursor }: Props): ReactElement {
  const { queue, query, row, carriers, item, itemCount } = selection;
  const total = queue?.total ?? 0;
  return (
    <section className="pane" aria-label="Queue">
      <div className="modes">
        {MODES.map(([each, command, label, order]) => (
          <CommandButton key={each} command={command} title={order} aria-pressed={each === cursor.mode} hideKey>
            {label}
          </CommandButton>
        ))}
      </div>
      <div className="panel-heading">
        <span className="spacer queue-count">{`${total > 0 ? `${whole(row + 1)} of ` : ''}${counted(total, NOUNS[query.mode])}`}</span>
      </div>
      {cursor.origin && (
        <CommandButton command="back" className="back" hideKey>
          ← Back to where you were
        </CommandButton>
      )}
      {queue?.audit && <Audit {...queue.audit} />}
      {queue && queue.unknownIds.length > 0 && (
        <p className="note clipped" title={queue.unknownIds.join(' ')}>
          Not in the project: {queue.unknownIds.slice(0, 20).join(', ')}
        </p>
      )}
      {total > 0 && (
        <QueueList
          label="Queue"
          query={query}
          total={total}
          selected={row}
          onSelect={(chosen) => setCursor({ ...cursor, row: chosen, item: 0, picked: undefined })}
        />
      )}
      {carriers && (
        <>
          <div className="panel-heading">
            <span className="spacer">{counted(itemCount, 'protein')}</span>
            <CommandButton command="bulkTerm" hideKey>
              Decide these…
            </CommandButton>
          </div>
          <QueueList
            label="Proteins with the term"
            query={carriers}
            total={itemCount}
            selected={item}
            onSelect={(chosen) => setCursor({ ...cursor, item: chosen, picked: undefined })}
          />
        </>
      )}
      <div className="tools">
        <CommandButton command="bulkFilter" disabled={!queue?.suggestions}>
          Decide all…
        </CommandButton>
      </div>
    </section>
  );
}

/** With Wilson's 95% interval. */
function Audit({ accepted, rejected }: { accepted: number; rejected: number }): ReactElement {
  const [decided, z] = [accepted + rejected, 1.96];
  const spread = z * Math.sqrt((accepted * rejected) / decided + (z * z) / 4);
  const [low, high] = [-spread, spread].map((shift) => percent((accepted + (z * z) / 2 + shift) / (decided + z * z)));
  return (
    <p className="note">
      {decided === 0
        ? 'Audit: accept or reject each of these.'
        : `Audit: you accept ${accepted} of ${decided}, so you would likely accept ${low} to ${high} of the whole.`}
    </p>
  );
}
