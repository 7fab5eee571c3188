import { type ReactElement, useState } from 'react';
import type { Choice, Filter } from '../../main/contract/inputs.ts';
import type { CommandHandlers } from '../app/commands.ts';
import { call, change } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import type { Cursor } from './cursor.ts';
import { AddTermDialog } from './dialogs/add-term-dialog.tsx';
import { BulkDialog } from './dialogs/bulk-dialog.tsx';
import { CommentDialog, ConflictDialog, IssDialog, ParentDialog } from './dialogs/term-dialogs.tsx';
import { describeFilter } from './filter-bar.tsx';
import type { Selection } from './use-selection.ts';

interface Moves {
  /** Goes on from a suggestion that has been settled. */
  advance(): Promise<void>;
  /** Notes where an action was made, for its undo to come back to. */
  remember(action: number): void;
  pick(term: number): void;
  nextRow(): void;
  audit(sample: Filter): void;
}

/** The commands of the Decide menu, and the dialog that one of them has open. */
export function useDecisions(
  cursor: Cursor,
  selection: Selection,
  moves: Moves,
): { commands: CommandHandlers; dialog: ReactElement | undefined } {
  // A conflict is asked about after the dialog that raised it has closed, so each has its own slot.
  const [dialog, setDialog] = useState<ReactElement>();
  const [question, setQuestion] = useState<ReactElement>();
  const { protein, node, evidence, focus } = selection;
  const onClose = (): void => setDialog(undefined);

  const decide = async (parts: Omit<Choice, 'protein'>[], then: () => unknown): Promise<void> => {
    if (!protein) return;
    const choices = parts.map((part) => ({ ...part, protein: protein.protein }));
    const apply = async (): Promise<void> => {
      moves.remember(await change('decide', { choices }));
      await then();
    };
    const conflicts = await call('conflicts', { choices });
    if (conflicts.length === 0) return apply();
    setQuestion(<ConflictDialog conflicts={conflicts} onConfirm={apply} onClose={() => setQuestion(undefined)} />);
  };
  const stay = (): void => {};
  const goOn = node?.term === focus ? moves.advance : stay;
  const withTerm = (run: (term: number) => unknown) => () => node && run(node.term);
  const verdict = (word: Choice['verdict']): (() => unknown) =>
    withTerm((term) => decide([{ term, verdict: word }], goOn));
  const bulk = (title: string, filter: Filter, scope: string): void => {
    const rule = [scope, describeFilter(filter)].filter(Boolean).join(', ');
    setDialog(<BulkDialog title={title} filter={filter} rule={rule} onAudit={moves.audit} onClose={onClose} />);
  };

  const commands: CommandHandlers = {
    accept: verdict('accept'),
    async acceptProtein() {
      if (!protein) return;
      const terms = protein.nodes.filter((each) => each.isSuggested && each.isExported && each.status === 'undecided');
      const filter = { ids: [protein.id], terms: terms.map((each) => each.term) };
      if (terms.length > 0)
        await change('decideInBulk', { filter, verdict: 'accept', comment: `the GAF terms of ${protein.id}` });
      moves.nextRow();
    },
    reject: verdict('reject'),
    defer: verdict('defer'),
    withdraw: withTerm((term) => decide([{ term, verdict: 'withdraw' }], stay)),
    markDone: () => decide([{ term: 0, verdict: 'done' }], protein?.isDone ? stay : moves.nextRow),
    comment: withTerm((term) =>
      setDialog(
        <CommentDialog onSave={(comment) => decide([{ term, verdict: 'comment', comment }], stay)} onClose={onClose} />,
      ),
    ),
    acceptChecked: withTerm((term) => {
      const donors = evidence?.donors.filter((donor) => donor.supportsIss) ?? [];
      if (donors.length === 0)
        return say('ISS needs an aligned donor with direct experimental evidence for this term, and there is none.');
      setDialog(
        <IssDialog
          donors={donors}
          onAccept={(checkedDonor) => decide([{ term, verdict: 'accept', checkedDonor }], goOn)}
          onClose={onClose}
        />,
      );
    }),
    replaceByParent: withTerm((term) => {
      const replace = (parent: number): Promise<void> =>
        decide(
          [
            { term, verdict: 'reject' },
            { term: parent, verdict: 'accept' },
          ],
          goOn,
        );
      setDialog(<ParentDialog nodes={protein?.nodes ?? []} term={term} onReplace={replace} onClose={onClose} />);
    }),
    addTerm() {
      if (!protein) return;
      const add = (choice: Omit<Choice, 'protein'>): Promise<void> => decide([choice], () => moves.pick(choice.term));
      setDialog(<AddTermDialog proteinId={protein.id} onAdd={add} onClose={onClose} />);
    },
    reconcileAgain: () =>
      protein?.holdsDecisionsFixed
        ? say("This protein's scores already follow its decisions.")
        : decide([{ term: 0, verdict: 'reconcile' }], () =>
            say('Reconciled again, with accepted terms held at 1 and rejected ones at 0.'),
          ),
    bulkFilter: () =>
      bulk(
        'Decide all that the filter shows',
        cursor.filter,
        cursor.filter.under === undefined ? '' : 'under one slim term',
      ),
    bulkTerm: withTerm((term) =>
      bulk(`Decide “${node?.name}” wherever it is suggested`, { ...cursor.filter, terms: [term] }, node?.name ?? ''),
    ),
    bulkFamily: withTerm((term) =>
      bulk(
        `Decide “${node?.name}” in this protein's family`,
        { terms: [term], familyOf: protein?.protein },
        `${node?.name} in the family of ${protein?.id}`,
      ),
    ),
  };
  return { commands, dialog: dialog ?? question };
}
