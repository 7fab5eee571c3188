import { type ReactElement, useState } from 'react';
import { change, useCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { CommandButton } from '../parts/command-button.tsx';
import { Dialog } from '../parts/dialog.tsx';
import { counted } from '../parts/format.ts';

export function SourcesCard(): ReactElement {
  const { data: sources = [] } = useCall('evidenceSources', undefined);
  const [removed, setRemoved] = useState<string>();
  return (
    <section className="card" aria-label="Other tools' results">
      <div className="row">
        <h2 className="spacer">Other tools' results</h2>
        <CommandButton command="addEvidence" hideKey>
          Add…
        </CommandButton>
      </div>
      <p className="muted">
        A trusted source's terms go into the GAF unless you reject them. Those of the others wait for review.
      </p>
      {sources.map(({ source, proteins, terms, isTrusted }) => (
        <div key={source} className="row">
          <strong className="clipped">{source}</strong>
          <span className="muted spacer">{`${counted(terms, 'term')} on ${counted(proteins, 'protein')}`}</span>
          <label className="row">
            <input
              type="checkbox"
              aria-label={`Trust ${source}`}
              checked={isTrusted}
              onChange={() => attempt(() => change('trustSource', { source, isTrusted: !isTrusted }))}
            />
            Trust
          </label>
          <button type="button" aria-label={`Remove ${source}`} onClick={() => setRemoved(source)}>
            Remove…
          </button>
        </div>
      ))}
      {removed && (
        <Dialog
          title={`Remove ${removed}?`}
          action={{ label: 'Remove', run: () => change('removeSource', { source: removed }) }}
          onClose={() => setRemoved(undefined)}
        >
          <p>Its suggestions and domains leave the project. Your decisions on its terms stay.</p>
        </Dialog>
      )}
    </section>
  );
}
