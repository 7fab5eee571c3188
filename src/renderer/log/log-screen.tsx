import { type ReactElement, useDeferredValue, useState } from 'react';
import { useCommands } from '../app/commands.ts';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { Decision } from '../parts/decision.tsx';
import { REVIEW_TITLES, when, whole } from '../parts/format.ts';
import { Waiting } from '../parts/waiting.tsx';
import { ConflictsCard } from './conflicts-card.tsx';

const PREFIXES = { decide: '', change: '', undo: 'Undo: ', redo: 'Redo: ' };

export function LogScreen(): ReactElement {
  const [typed, setText] = useState('');
  const text = useDeferredValue(typed).trim();
  const { data: entries, error } = useCall('log', { text });
  useCommands({ search: () => document.querySelector<HTMLInputElement>('#log-search')?.select() });
  return (
    <div className="page">
      <ConflictsCard />
      <section className="card">
        <div className="row">
          <h2 className="spacer">Decision log</h2>
          <input
            id="log-search"
            type="search"
            aria-label="Search the log"
            placeholder="Search comments, citations, ids   /"
            maxLength={1000}
            value={typed}
            onChange={(event) => setText(event.target.value)}
          />
          <CommandButton command="mergeDecisions" />
          <CommandButton command="exportDecisions" />
        </div>
        {!entries && <Waiting error={error}>Reading the log…</Waiting>}
        {entries?.length === 0 && (
          <p className="muted">
            {text
              ? 'Nothing in the log holds these words.'
              : 'Nothing has been decided yet. Every decision, undo and redo will be listed here.'}
          </p>
        )}
        {entries && entries.length > 0 && (
          <table className="log">
            <thead>
              <tr>
                <th>When</th>
                <th>Who</th>
                <th>What</th>
                <th>Kind of review</th>
                <th className="number">Decisions</th>
              </tr>
            </thead>
            <tbody>
              {entries.map(({ id, time, curator, authors, kind, label, reviews, decisions, shown, notShown }) => (
                <tr key={id}>
                  <td className="nowrap">{when(time)}</td>
                  <td>{[...new Set([curator, ...(kind === 'decide' ? authors : [])])].join(', ')}</td>
                  <td>
                    {PREFIXES[kind] + label}
                    {shown.map((decision) => (
                      <Decision key={decision.id} decision={decision} namesProtein />
                    ))}
                    {notShown > 0 && (
                      <p className="muted">{`And ${whole(notShown)} more, which a ${text ? 'narrower ' : ''}search will find.`}</p>
                    )}
                  </td>
                  <td>{reviews.map((review) => REVIEW_TITLES[review]).join(', ')}</td>
                  <td className="number">{decisions > 0 && whole(decisions)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {entries && !text && entries.length < entries[0]?.id && (
          <p className="muted">These are the latest {whole(entries.length)} actions. The project keeps them all.</p>
        )}
      </section>
    </div>
  );
}
