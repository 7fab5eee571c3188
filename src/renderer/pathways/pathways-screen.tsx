import { type ReactElement, useEffect, useRef } from 'react';
import type { PathwaySummary } from '../../main/contract/genome.ts';
import type { TermLabel } from '../../main/contract/review.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { useCommands } from '../app/commands.ts';
import { useCall, useGrowingCall } from '../app/engine.ts';
import { score, whole } from '../parts/format.ts';
import { Notes } from '../parts/notes.tsx';
import { SoFar } from '../parts/so-far.tsx';
import { useKept } from '../parts/use-kept.ts';
import { Waiting } from '../parts/waiting.tsx';
import { PathwayView } from './pathway-page.tsx';
import { StepMeter } from './step-meter.tsx';

const GROUPS = { near: 'Nearly complete', complete: 'Complete' };

export function PathwaysScreen({ project }: { project: ProjectInfo }): ReactElement {
  const [{ text, group, chosen }, change] = useKept(`${project.file} pathways`, {
    text: '',
    group: 'near' as keyof typeof GROUPS,
    chosen: undefined as number | undefined,
  });
  const { data: list, error } = useGrowingCall('pathways', undefined, ({ searched }) => searched);
  const isSearching = text.trim() !== '';
  const found = useCall('searchPathways', { text }, isSearching).data ?? [];
  const { near = [], complete = [] } = Object.groupBy(list?.pathways ?? [], ({ missing }) =>
    missing.length > 0 ? 'near' : 'complete',
  );
  const groups = { near, complete };
  const rows = isSearching
    ? found.map((each) => list?.pathways.find(({ term }) => term === each.term) ?? each)
    : groups[group];
  const term = chosen ?? rows[0]?.term;
  const position = rows.findIndex((each) => each.term === term);
  const move = (step: number) => (): void => change({ chosen: rows[position + step]?.term ?? term });
  useCommands({
    nextItem: move(1),
    previousItem: move(-1),
    search: () => document.querySelector<HTMLInputElement>('#pathway-search')?.select(),
    clearFilter: () => change({ text: '' }),
  });
  return (
    <div className="with-sidebar">
      <aside className="sidebar" aria-label="Pathways">
        <input
          id="pathway-search"
          type="search"
          aria-label="Find a process or complex"
          placeholder="Find any process or complex   /"
          maxLength={1000}
          value={text}
          onChange={(event) => change({ text: event.target.value, chosen: undefined })}
          onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'ArrowDown') && currentTarget.blur()}
        />
        {!isSearching && (
          <div className="buttons">
            {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((each) => (
              <button
                key={each}
                type="button"
                aria-pressed={each === group}
                onClick={() => change({ group: each, chosen: undefined })}
              >
                {GROUPS[each]} <span className="muted">{list && whole(groups[each].length)}</span>
              </button>
            ))}
          </div>
        )}
        {list && list.searched < 1 && <SoFar done={list.searched}>Searching for candidates</SoFar>}
        <div className="pathway-list">
          {!list && <Waiting error={error}>Looking for gaps…</Waiting>}
          {list && rows.length === 0 && (
            <p className="muted">{isSearching ? 'GO has no such process or complex.' : 'None.'}</p>
          )}
          {rows.map((row) => (
            <Entry
              key={row.term}
              row={row}
              isChosen={row.term === term}
              onChoose={() => change({ chosen: row.term })}
            />
          ))}
        </div>
      </aside>
      <div key={term} className="page">
        <Notes notes={list?.notes} />
        {term === undefined ? (
          <div className="introduction">
            <h2>Which steps does the genome have?</h2>
            <p>
              Find a process or complex by its name. Its page shows its activities, the genes that have each, and the
              best candidates for the others.
            </p>
          </div>
        ) : (
          <PathwayView term={term} onChoose={(next) => change({ chosen: next })} />
        )}
      </div>
    </div>
  );
}

interface EntryProps {
  row: PathwaySummary | TermLabel;
  isChosen: boolean;
  onChoose(): void;
}

function Entry({ row, isChosen, onChoose }: EntryProps): ReactElement {
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isChosen) element.current?.scrollIntoView({ block: 'nearest' });
  }, [isChosen]);
  const summary = 'missing' in row ? row : undefined;
  return (
    <button ref={element} type="button" aria-current={isChosen} onClick={onChoose}>
      <span className="row">
        <span className="spacer">{row.name}</span>
        {summary && <StepMeter {...summary} />}
      </span>
      {summary?.missing.map(({ term, name, best }) => (
        <span key={term} className="row muted">
          <span className="spacer">lacks {name.replace(/ activity$/, '')}</span>
          {best && (
            <span
              className="badge"
              title="The best candidate, and its score"
            >{`${best.symbol || best.id} ${score(best.score)}`}</span>
          )}
        </span>
      ))}
    </button>
  );
}
