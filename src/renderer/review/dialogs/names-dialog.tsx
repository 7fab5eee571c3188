import type { ReactElement } from 'react';
import type { Names, Sourced } from '../../../main/contract/names.ts';
import { change, useCall } from '../../app/engine.ts';
import { attempt } from '../../app/messages.tsx';
import { Dialog } from '../../parts/dialog.tsx';

const SOURCES: Record<string, string> = { input: 'from the input', curator: 'edited by a curator' };

function sourcesOf(names: (Sourced | undefined)[]): string {
  const given = names.flatMap((each) =>
    each?.source ? (SOURCES[each.source] ?? `from ${each.source}, ${each.confidence} confidence`) : [],
  );
  return given.length > 0 ? ` (${[...new Set(given)].join('; ')})` : '';
}

const listed = ({ ec }: Names): string => ec.map(({ value }) => value).join(', ');

export function NamesDialog({ protein, onClose }: { protein: number; onClose(): void }): ReactElement | undefined {
  const { data } = useCall('names', { protein });
  if (!data) return undefined;
  const { gene, isEdited, names, proposed, findings } = data;
  const save = (form: FormData): Promise<unknown> => {
    const [product, symbol, ec] = ['product', 'symbol', 'ec'].map((name) => String(form.get(name)));
    const changed = {
      ...(product !== names.product.value && { product }),
      ...(symbol !== (names.symbol?.value ?? '') && { symbol }),
      ...(ec !== listed(names) && { ec: [ec] }),
    };
    // Saving them as they are confirms them all.
    return change('editNames', {
      protein,
      names: Object.keys(changed).length > 0 ? changed : { product, symbol, ec: [ec] },
    });
  };
  const withdraw = (): Promise<void> => attempt(() => change('editNames', { protein }).then(onClose));
  return (
    <Dialog title={`Names of ${gene}`} action={{ label: 'Save', run: save }} onClose={onClose}>
      <label>
        Product{sourcesOf([names.product])}
        <input name="product" defaultValue={names.product.value} required data-focus />
      </label>
      <label>
        Gene symbol{sourcesOf([names.symbol])}
        <input name="symbol" defaultValue={names.symbol?.value} />
      </label>
      <label>
        EC numbers{sourcesOf(names.ec)}
        <input name="ec" defaultValue={listed(names)} />
      </label>
      {(isEdited || names.product.source in SOURCES) && (
        <p className="muted">
          Proposed: {[proposed.product.value, proposed.symbol?.value, listed(proposed)].filter(Boolean).join(' · ')}
          {sourcesOf([proposed.product])}
        </p>
      )}
      {isEdited && (
        <div className="row">
          <button type="button" onClick={withdraw}>
            Withdraw the edit
          </button>
        </div>
      )}
      {findings.length > 0 && <h3>Found by other tools</h3>}
      <table className="compact">
        <tbody>
          {findings.map(({ source, kind, id, name, start, end }) => (
            <tr key={[source, id, start, end].join()}>
              <td>{kind === 'domain' ? id : `${kind.toUpperCase()} ${id}`}</td>
              <td>{start && `${start}–${end}`}</td>
              <td>{name}</td>
              <td className="muted">{source}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  );
}
