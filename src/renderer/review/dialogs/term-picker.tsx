import { type ReactElement, useId } from 'react';
import type { CandidateTerm } from '../../../main/contract/protein.ts';
import { counted, percent, score } from '../../parts/format.ts';
import { StatusMark } from '../../parts/scores.tsx';
import { scrollIntoView } from '../../parts/scroll-into-view.ts';
import { Codes, donorTitle } from '../protein/donor.tsx';

interface Props {
  placeholder: string;
  text: string;
  terms: CandidateTerm[];
  /** What to say if there are none. */
  emptyText: string;
  position: number;
  onText(text: string): void;
  onPosition(position: number): void;
}

/** A search field whose arrow keys choose among terms, each with the evidence for it. */
export function TermPicker({ placeholder, text, terms, emptyText, position, onText, onPosition }: Props): ReactElement {
  const list = useId();
  const chosen = terms.at(position);
  return (
    <>
      <input
        role="combobox"
        aria-label="Term"
        aria-expanded
        aria-controls={list}
        aria-activedescendant={chosen && `${list}${chosen.term}`}
        placeholder={placeholder}
        data-focus
        value={text}
        onChange={(event) => {
          onText(event.target.value);
          onPosition(0);
        }}
        onKeyDown={(event) => {
          const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
          if (!step) return;
          event.preventDefault();
          onPosition(Math.max(0, Math.min(terms.length - 1, position + step)));
        }}
      />
      <div id={list} className="list candidates" role="listbox" aria-label="Matching terms" tabIndex={-1}>
        {terms.map((term, i) => (
          <div
            key={term.term}
            id={`${list}${term.term}`}
            role="option"
            tabIndex={-1}
            aria-selected={term === chosen}
            ref={term === chosen ? scrollIntoView : undefined}
            onMouseDown={(event) => {
              // The keys stay with the field.
              event.preventDefault();
              onPosition(i);
            }}
          >
            <StatusMark status={term.status} />
            <span className="clipped" title={term.name}>
              {term.name}
            </span>
            <span className="muted">{term.aspect}</span>
            <Carriers term={term} />
            <span className="number">{score(term.score)}</span>
          </div>
        ))}
      </div>
      <p className="definition">
        {chosen ? (
          <>
            <strong>{chosen.goId}</strong> {chosen.restriction && <em>No row: {chosen.restriction}. </em>}
            {chosen.definition}
          </>
        ) : (
          <span className="muted">{emptyText}</span>
        )}
      </p>
    </>
  );
}

function Carriers({ term: { best, carriers, needsCitation } }: { term: CandidateTerm }): ReactElement {
  if (!best) return <span className="muted">{needsCitation ? 'needs your own evidence' : 'no hit carries it'}</span>;
  const { extent } = best;
  return (
    <span className="clipped" title={`The best is ${donorTitle(best)}`}>
      <Codes codes={best.codes} /> {counted(carriers, 'hit')}
      {extent && (
        <span className="muted">{`, best ${percent(extent.identity)} · ${Math.round(extent.bits)} bits`}</span>
      )}
    </span>
  );
}
