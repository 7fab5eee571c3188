import { useQueries } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type ReactElement, useEffect, useRef } from 'react';
import type { QueueRow } from '../../main/contract/views.ts';
import { callOptions } from '../app/engine.ts';
import { whole } from '../parts/format.ts';
import { Scores, StatusMark } from '../parts/scores.tsx';
import { PAGE_SIZE, pageAt, type QueueQuery } from './use-selection.ts';

const ROW_HEIGHT = 38;

interface Props {
  label: string;
  query: QueueQuery;
  total: number;
  selected: number;
  onSelect(row: number): void;
}

/** A queue of any length: only the rows in view are fetched and drawn. */
export function QueueList({ label, query, total, selected, onSelect }: Props): ReactElement {
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 3,
    // What comes next stays in view.
    scrollPaddingEnd: 2 * ROW_HEIGHT,
    useFlushSync: false,
  });
  const inView = list.getVirtualItems();
  const offsets = [...new Set(inView.map(({ index }) => index - (index % PAGE_SIZE)))];
  const pages = useQueries({ queries: offsets.map((offset) => callOptions('queue', pageAt(query, offset))) });
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new queue scrolls back even if the position is the same
  useEffect(() => list.scrollToIndex(selected), [list, selected, query.stamp, query.term]);
  return (
    <div ref={scroller} className="list" role="listbox" aria-label={label} tabIndex={0}>
      <div style={{ height: list.getTotalSize(), position: 'relative' }}>
        {inView.map(({ index, start }) => {
          const row = pages[offsets.indexOf(index - (index % PAGE_SIZE))].data?.rows[index % PAGE_SIZE];
          return (
            row && (
              <div
                key={index}
                className="queue-row"
                role="option"
                tabIndex={-1}
                aria-selected={index === selected}
                style={{ top: start, height: ROW_HEIGHT }}
                onMouseDown={() => onSelect(index)}
              >
                <RowContent row={row} showsTerm={query.term === undefined} />
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}

const RowContent = memo(({ row, showsTerm }: { row: QueueRow; showsTerm: boolean }): ReactElement => {
  const { protein, term, suggestion, suggestions, decided, bitsMoved } = row;
  const id = protein && shortId(protein.id);
  const lines =
    term && showsTerm
      ? [
          term.name,
          protein ? [protein.symbol ?? id, protein.name].filter(Boolean).join(' · ') : `${term.aspect} · ${term.goId}`,
        ]
      : protein?.name
        ? [protein.name, [protein.symbol, id].filter(Boolean).join(' · ')]
        : [id, protein?.leadingTerm ?? (protein?.state === 'annotated' ? 'nothing in the GAF' : protein?.state)];
  return (
    <>
      <span className="clipped" title={lines[0]}>
        {suggestion && suggestion.status !== 'undecided' && <StatusMark status={suggestion.status} />} {lines[0]}
      </span>
      <span className="row muted">
        <span className="clipped spacer" title={lines[1]}>
          {lines[1]}
        </span>
        {bitsMoved !== undefined && (
          <span className="scores moved" title="The information that reconciliation gained or lost">
            {`${bitsMoved < 0 ? '−' : '+'}${Math.abs(bitsMoved).toFixed(1)} bits`}
          </span>
        )}
        {suggestion && bitsMoved === undefined && <Scores {...suggestion} />}
        {!suggestion && suggestions > 0 && (
          <span className={decided === suggestions ? 'scores accepted' : 'scores'} title="Decided suggestions">
            {`${whole(decided)}/${whole(suggestions)}`}
          </span>
        )}
      </span>
    </>
  );
});

/** The accession of `sp|P12345|NAME`. */
const shortId = (id: string): string => id.replace(/^(?:sp|tr)\|([^|]+).*/, '$1');
