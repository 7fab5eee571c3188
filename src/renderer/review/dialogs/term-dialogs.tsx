import { type ReactElement, useState } from 'react';
import type { DonorView } from '../../../main/contract/protein.ts';
import type { DecisionView, TermNode } from '../../../main/contract/views.ts';
import { useCall } from '../../app/engine.ts';
import { ancestorDistances } from '../../graph/fold.ts';
import { Decision } from '../../parts/decision.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { percent } from '../../parts/format.ts';
import { Scores } from '../../parts/scores.tsx';
import { Alignment } from '../protein/alignment.tsx';
import { DonorSummary } from '../protein/donor.tsx';

interface Closable {
  onClose(): void;
}

export function ConflictDialog({
  conflicts,
  onConfirm,
  onClose,
}: Closable & { conflicts: DecisionView[]; onConfirm(): Promise<void> }): ReactElement {
  const isSeveral = conflicts.length > 1;
  return (
    <Dialog
      title="This goes against an earlier decision"
      action={{ label: 'Overrule', run: onConfirm }}
      onClose={onClose}
    >
      <p>Accepting a term accepts the terms above it, and rejecting one rejects those below it.</p>
      {conflicts.map((decision) => (
        <Decision key={decision.id} decision={decision} />
      ))}
      <p>
        {`If you go on, ${isSeveral ? 'these decisions' : 'that decision'} will no longer have any effect`}
        {conflicts.some(({ citation }) => citation) ? ', and the citation leaves the GAF.' : '.'}
      </p>
    </Dialog>
  );
}

export function CommentDialog({ onSave, onClose }: Closable & { onSave(comment: string): unknown }): ReactElement {
  return (
    <Dialog
      title="Comment on this term"
      action={{ label: 'Save', run: (form) => onSave(`${form.get('comment')}`) }}
      onClose={onClose}
    >
      <input name="comment" aria-label="Comment" required maxLength={10_000} data-focus />
    </Dialog>
  );
}

type ParentProps = Closable & { nodes: TermNode[]; term: number; onReplace(parent: number): unknown };

export function ParentDialog({ nodes, term, onReplace, onClose }: ParentProps): ReactElement {
  const position = nodes.findIndex((node) => node.term === term);
  const ancestors = [...ancestorDistances(nodes, position).keys()].slice(1).map((index) => nodes[index]);
  const choices = ancestors.filter((node) => node.isPermitted);
  const action = {
    label: 'Replace',
    disabled: choices.length === 0,
    run: (form: FormData) => onReplace(Number(form.get('parent'))),
  };
  return (
    <Dialog title={`Replace “${nodes[position].name}”`} action={action} onClose={onClose}>
      <p>
        {choices.length > 0
          ? 'It will be rejected, and this ancestor accepted:'
          : 'No term above it may stand in a GAF.'}
      </p>
      {choices.map((node, i) => (
        <label key={node.term} className="inline option">
          <input type="radio" name="parent" value={node.term} defaultChecked={i === 0} data-focus />
          <span className="spacer">{node.name}</span>
          <Scores {...node} />
        </label>
      ))}
    </Dialog>
  );
}

/** GO's rough guide for an ISS. */
const ISS_IDENTITY = 0.3;
const ISS_COVERAGE = 0.8;

interface IssProps extends Closable {
  termName: string;
  protein: number;
  donors: DonorView[];
  first: DonorView;
  onAccept(donor: number): unknown;
}

export function IssDialog({ termName, protein, donors, first, onAccept, onClose }: IssProps): ReactElement {
  const [chosen, setChosen] = useState(first);
  const { data: hit } = useCall('hit', { protein, donor: chosen.donor });
  const { identity = 0, queryCoverage = 0, donorCoverage = 0 } = chosen.extent ?? {};
  const isShort = identity < ISS_IDENTITY || Math.min(queryCoverage, donorCoverage) < ISS_COVERAGE;
  const action = {
    label: 'I have checked it: accept as ISS',
    disabled: hit?.donor !== chosen.donor,
    run: () => onAccept(chosen.donor),
  };
  return (
    <Dialog title={`Check the alignment and the orthology for “${termName}”`} wide action={action} onClose={onClose}>
      <p>The row will cite GO_REF:0000024 and this donor.</p>
      <p className={isShort ? 'note' : undefined}>
        {`It ${isShort ? 'falls short of' : 'meets'} GO's rough guide: ${percent(ISS_IDENTITY)} identity across ${percent(ISS_COVERAGE)} of both proteins.`}
      </p>
      <div className="iss">
        <div>
          {donors.map((donor) => (
            <label key={donor.donor} className="inline option">
              <input
                type="radio"
                name="donor"
                checked={donor === chosen}
                onChange={() => setChosen(donor)}
                data-focus={donor === first || undefined}
              />
              <DonorSummary donor={donor} />
            </label>
          ))}
        </div>
        {hit?.alignment && <Alignment alignment={hit.alignment} width={60} />}
      </div>
    </Dialog>
  );
}
