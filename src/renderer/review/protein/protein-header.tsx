import type { ReactElement } from 'react';
import { NO_NAME, type Sourced } from '../../../main/contract/names.ts';
import type { ProteinView } from '../../../main/contract/views.ts';
import { CommandButton } from '../../parts/command-button.tsx';
import { Copyable } from '../../parts/copyable.tsx';
import { whole } from '../../parts/format.ts';

/** A longer name takes two smaller lines, in the room of one. */
const LONG_NAME = 36;

export function ProteinHeader({ protein }: { protein: ProteinView }): ReactElement {
  const { id, gene, exportId, symbol, product, length, crossReferences } = protein;
  return (
    <header className="protein-header">
      <div className="row">
        <h2 className={protein.name.length > LONG_NAME ? 'long' : 'clipped'} title={protein.description}>
          {protein.name || (length > 0 ? NO_NAME : id)}
        </h2>
        {symbol && <i className="symbol">{symbol}</i>}
        <Origin product={product} />
        {protein.isDone && <span className="badge">done</span>}
        <span className="spacer" />
        <CommandButton command="editNames">Rename</CommandButton>
      </div>
      <p className="facts muted">
        <Copyable text={id} />
        {!id.includes(gene) && gene !== exportId && <Copyable text={gene} />}
        {!id.includes(exportId) && (
          <span>
            exported as <Copyable text={exportId} />
          </span>
        )}
        {length > 0 && (
          <CommandButton command="copySequence" className="copyable" hideKey>
            {whole(length)} aa
          </CommandButton>
        )}
        {[...new Set(crossReferences.map((each) => each.id))].map((each) => (
          <Copyable key={each} text={each.replace(/^\S+ /, '')}>
            {each}
          </Copyable>
        ))}
      </p>
      {protein.note && <p className="note">{protein.note}</p>}
    </header>
  );
}

function Origin({ product: { source, confidence } }: { product: Sourced }): ReactElement | undefined {
  if (!confidence) return source === 'curator' ? <span className="badge">edited</span> : undefined;
  return (
    <span className="badge" title={`Proposed from ${source}, with ${confidence} confidence`}>
      proposed · {confidence}
    </span>
  );
}
