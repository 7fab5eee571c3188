import { type ReactElement, useDeferredValue, useState } from 'react';
import type { Filter } from '../../../main/contract/inputs.ts';
import type { TermLabel } from '../../../main/contract/review.ts';
import type { ProteinLabel } from '../../../main/contract/views.ts';
import { useCall } from '../../app/engine.ts';
import { Dialog } from '../../parts/dialog.tsx';
import { counted, percent } from '../../parts/format.ts';
import { Waiting } from '../../parts/waiting.tsx';
import { Strength } from '../term/related-terms.tsx';

interface Props {
  onShow(filter: Filter): void;
  onClose(): void;
}

export function ExploreTermsDialog({ start, onShow, onClose }: Props & { start: TermLabel | undefined }): ReactElement {
  const [centre, setCentre] = useState(start);
  const [typed, setText] = useState('');
  const text = useDeferredValue(typed).trim();
  const byMeaning = useCall('termsByMeaning', { text }, text !== '');
  const related = useCall('relatedTerms', { term: centre?.term ?? 0 }, centre !== undefined);
  const { data: terms, error, isFetching } = text ? byMeaning : related;
  return (
    <Dialog title="Explore terms" wide onClose={onClose}>
      <input
        aria-label="Describe a function"
        placeholder="A GO id, or a function, process or place in your own words"
        data-focus
        value={typed}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
      />
      <h3>{text ? 'Closest in meaning' : centre && `Related to “${centre.name}”`}</h3>
      <div className="findings" aria-busy={isFetching}>
        {(error || (!terms && isFetching)) && <Waiting error={error}>Searching…</Waiting>}
        {terms?.length === 0 && <p className="muted">Nothing is close.</p>}
        {terms?.map((each) => (
          <div key={each.term} className="row">
            <button
              type="button"
              className="clipped"
              title="Show the terms related to this one"
              onClick={() => {
                setCentre(each);
                setText('');
              }}
            >
              {each.name} <span className="muted">{`${each.aspect} ${each.goId}`}</span>
            </button>
            <Strength of={each} />
            <button
              type="button"
              className="protein-count"
              aria-label={`${counted(each.proteins, 'protein')} with ${each.name}`}
              title="Those that have it in the GAF. Shows every suggestion at or below it."
              onClick={() => onShow({ under: each.term })}
            >
              {counted(each.proteins, 'protein')}
            </button>
          </div>
        ))}
      </div>
    </Dialog>
  );
}

export function SimilarProteinsDialog({ protein, onShow, onClose }: Props & { protein: ProteinLabel }): ReactElement {
  const { data: similar, error } = useCall('similarProteins', { protein: protein.protein });
  const showAll = (): void => onShow({ ids: [protein, ...(similar ?? [])].map(({ id }) => id) });
  return (
    <Dialog
      title={`Proteins of a function like that of ${protein.id}`}
      wide
      action={{ label: 'Review them together', disabled: !similar?.length, run: showAll }}
      onClose={onClose}
    >
      <p className="muted">By their accepted and likely terms, whatever their sequences.</p>
      <div className="findings">
        {!similar && <Waiting error={error}>Comparing…</Waiting>}
        {similar?.length === 0 && <p>None. A protein needs an accepted or likely term to be compared.</p>}
        {similar?.map(({ id, name, nearest, similarity }) => (
          <div key={id} className="row">
            <button type="button" className="clipped" onClick={() => onShow({ ids: [id] })}>
              <strong>{id}</strong> {name} <span className="muted">{nearest}</span>
            </button>
            <span className="number">{percent(similarity)}</span>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
