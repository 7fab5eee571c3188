// The ways to give a protein a term that is not among its suggestions.

import { type ComponentProps, type ReactElement, useState } from 'react';
import type { Input } from '../../../main/contract/calls.ts';
import type { Citation } from '../../../main/contract/inputs.ts';
import type { CandidateTerm } from '../../../main/contract/protein.ts';
import type { TermLabel } from '../../../main/contract/review.ts';
import type { ProteinLabel } from '../../../main/contract/views.ts';
import { callOptions, queries, useCall } from '../../app/engine.ts';
import { usePlace } from '../../app/place.ts';
import { Dialog } from '../../parts/dialog.tsx';
import { useKept } from '../../parts/use-kept.ts';
import { TermPicker } from './term-picker.tsx';

interface AddProps {
  protein: ProteinLabel;
  preset?: TermLabel;
  onAdd(term: number, citation: Citation): unknown;
  onClose(): void;
}

export function AddTermDialog({ protein, preset, onAdd, onClose }: AddProps): ReactElement {
  const [text, setText] = useState(preset?.goId ?? '');
  const [position, setPosition] = useState(0);
  const search = { protein: protein.protein, text };
  const { data: found = [], isFetching } = useCall('searchTerms', search);
  // One paper often gives a protein several terms.
  const file = usePlace((place) => place.file);
  const [citation, setCitation] = useKept(`citation ${file} ${protein.id}`, {
    evidence: '',
    reference: '',
    withFrom: '',
  });
  const add = async (): Promise<unknown> => {
    const terms = await queries.fetchQuery(callOptions('searchTerms', search));
    const chosen = terms.at(position);
    if (!chosen) throw new Error('No term matches. Try other words, or a GO id.');
    // Enter may come before the search has answered, and must not then choose among terms that were never on screen.
    if (isFetching && terms.length > 1 && chosen.name.toLowerCase() !== text.trim().toLowerCase())
      throw new Error('Several terms match. Choose one, and press Enter again.');
    return onAdd(chosen.term, citation);
  };
  const field = (name: keyof Citation): ComponentProps<'input'> => ({
    value: citation[name],
    onChange: (event) => setCitation({ [name]: event.target.value }),
  });
  return (
    <Dialog title={`Add a term to ${protein.id}`} wide action={{ label: 'Add', run: add }} onClose={onClose}>
      <TermPicker
        placeholder="Part of a term's name, or a GO id"
        text={text}
        terms={found}
        emptyText={text.trim() ? 'No term matches.' : 'Any term of GO can be added on your own evidence.'}
        position={position}
        onText={setText}
        onPosition={setPosition}
      />
      <div className="row citation">
        <label>
          Evidence code
          <input {...field('evidence')} required placeholder="IDA" />
        </label>
        <label>
          Reference
          <input {...field('reference')} required placeholder="PMID:…" />
        </label>
        <label>
          With/From
          <input {...field('withFrom')} placeholder="if the code needs it" />
        </label>
      </div>
    </Dialog>
  );
}

interface ChoiceProps {
  protein: ProteinLabel;
  onChoose(term: CandidateTerm): unknown;
  onClose(): void;
}

export function HitTermsDialog({ donor, ...props }: ChoiceProps & { donor: number | undefined }): ReactElement {
  return (
    <TermChoiceDialog
      {...props}
      title="Take a hit's term"
      emptyText="The hits have no term that the GAF does not state already."
      source={['termsOfHits', { protein: props.protein.protein, donor }]}
    />
  );
}

export function TermsBelowDialog({ term, ...props }: ChoiceProps & { term: TermLabel }): ReactElement {
  return (
    <TermChoiceDialog
      {...props}
      title={`More specific than “${term.name}”`}
      emptyText="GO has no term below it for this organism."
      source={['termsBelow', { protein: props.protein.protein, term: term.term }]}
    />
  );
}

interface ListProps extends ChoiceProps {
  title: string;
  emptyText: string;
  source: ['termsOfHits', Input<'termsOfHits'>] | ['termsBelow', Input<'termsBelow'>];
}

function TermChoiceDialog({ title, emptyText, source: [name, input], onChoose, onClose }: ListProps): ReactElement {
  const [text, setText] = useState('');
  const [position, setPosition] = useState(0);
  const { data: all } = useCall(name, input);
  const words = text.toLowerCase().split(/\s+/);
  const terms = (all ?? []).filter((term) =>
    words.every((word) => `${term.goId} ${term.name}`.toLowerCase().includes(word)),
  );
  const chosen = terms.at(position);
  const action = {
    label: chosen?.needsCitation ? 'Cite your evidence…' : 'Accept',
    disabled: !chosen || chosen.restriction !== undefined,
    run: () => chosen && onChoose(chosen),
  };
  return (
    <Dialog title={title} wide action={action} onClose={onClose}>
      <TermPicker
        placeholder="Type to narrow the list, and choose with ↑ and ↓"
        text={text}
        terms={terms}
        emptyText={all ? (all.length > 0 ? 'No term matches.' : emptyText) : ''}
        position={position}
        onText={setText}
        onPosition={setPosition}
      />
    </Dialog>
  );
}
