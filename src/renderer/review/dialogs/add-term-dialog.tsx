import { type ReactElement, useState } from 'react';
import type { Choice } from '../../../main/contract/inputs.ts';
import { callOptions, queries, useCall } from '../../app/engine.ts';
import { Dialog } from '../../parts/dialog.tsx';

interface Props {
  proteinId: string;
  onAdd(choice: Omit<Choice, 'protein'>): Promise<void>;
  onClose(): void;
}

export function AddTermDialog({ proteinId, onAdd, onClose }: Props): ReactElement {
  const [text, setText] = useState('');
  const [position, setPosition] = useState(0);
  const search = useCall('searchTerms', { text });
  const found = search.data ?? [];
  const add = async (form: FormData): Promise<void> => {
    // Enter may come before the search has answered.
    const chosen = (await queries.fetchQuery(callOptions('searchTerms', { text })))[position];
    if (!chosen) throw new Error('No term matches. Try other words, or a GO id.');
    const [evidence, reference, withFrom] = ['evidence', 'reference', 'withFrom'].map((name) => `${form.get(name)}`);
    await onAdd({ term: chosen.term, verdict: 'accept', citation: { evidence, reference, withFrom } });
  };
  return (
    <Dialog title={`Add a term to ${proteinId}`} action={{ label: 'Add', run: add }} onClose={onClose}>
      <input
        aria-label="Term"
        placeholder="Part of a term's name, or a GO id"
        data-focus
        value={text}
        onChange={(event) => {
          setText(event.target.value);
          setPosition(0);
        }}
        onKeyDown={(event) => {
          const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
          if (step) setPosition(Math.max(0, Math.min(found.length - 1, position + step)));
        }}
      />
      <select
        aria-label="Matching terms"
        size={7}
        tabIndex={-1}
        value={position}
        onChange={(event) => setPosition(Number(event.target.value))}
      >
        {found.map(({ term, goId, name, aspect }, i) => (
          <option key={term} value={i}>{`${name} (${aspect}, ${goId})`}</option>
        ))}
      </select>
      <div className="row">
        <label>
          Evidence code
          <input name="evidence" required placeholder="IDA" />
        </label>
        <label>
          Reference
          <input name="reference" required placeholder="PMID:…" />
        </label>
        <label>
          With/From
          <input name="withFrom" placeholder="if the code needs it" />
        </label>
      </div>
    </Dialog>
  );
}
