import type { ReactElement } from 'react';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { REVIEW_TITLES, when, whole } from '../parts/format.ts';
import { Waiting } from '../parts/waiting.tsx';

const PREFIXES = { decide: '', undo: 'Undo: ', redo: 'Redo: ' };

export function LogScreen(): ReactElement {
  const { data: entries, error } = useCall('log', undefined);
  return (
    <div className="page">
      <section className="card">
        <div className="row">
          <h2 className="spacer">Decision log</h2>
          <CommandButton command="mergeDecisions" />
          <CommandButton command="exportDecisions" />
        </div>
        {!entries && <Waiting error={error}>Reading the log…</Waiting>}
        {entries?.length === 0 && (
          <p className="muted">Nothing has been decided yet. Every decision, undo and redo will be listed here.</p>
        )}
        {entries && entries.length > 0 && (
          <table>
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
              {entries.map(({ id, time, curator, authors, kind, label, reviews, decisions }) => (
                <tr key={id}>
                  <td className="nowrap">{when(time)}</td>
                  <td>{[...new Set([curator, ...(kind === 'decide' ? authors : [])])].join(', ')}</td>
                  <td>{PREFIXES[kind] + label}</td>
                  <td>{reviews.map((review) => REVIEW_TITLES[review]).join(', ')}</td>
                  <td className="number">{whole(decisions)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
        {entries && entries.length < entries[0]?.id && (
          <p className="muted">These are the latest {whole(entries.length)} actions. The project keeps them all.</p>
        )}
      </section>
    </div>
  );
}
