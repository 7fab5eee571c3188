import { type ReactElement, useState } from 'react';
import type { Choice, Filter } from '../../main/contract/inputs.ts';
import type { CandidateTerm } from '../../main/contract/protein.ts';
import { narrowToQueue } from '../../main/contract/review.ts';
import type { CommandHandlers } from '../app/commands.ts';
import { call, change } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { STAY_OPEN } from '../parts/dialog.tsx';
import type { Cursor } from './cursor.ts';
import { AddTermDialog, HitTermsDialog, TermsBelowDialog } from './dialogs/add-term-dialogs.tsx';
import { BulkDialog } from './dialogs/bulk-dialog.tsx';
import { CommentDialog, ConflictDialog, IssDialog, ParentDialog } from './dialogs/term-dialogs.tsx';
import { describeFilter } from './filter-menus.ts';
import type { Moves } from './moves.ts';
import type { Subject } from './subject.ts';
import type { Selection } from './use-selection.ts';

type Part = Omit<Choice, 'protein'>;

interface Decisions {
  /** Each is told what was on screen when its key was pressed. */
  commands: CommandHandlers<Subject>;
  /** Accepts any term that the protein has evidence for, and shows it. */
  take(term: number): Promise<unknown>;
  dialogs: ReactElement;
}

/** The commands of the Decide menu, and the dialogs that they open. */
export function useDecisions(cursor: Cursor, selection: Selection, moves: Moves): Decisions {
  // A question opens above the dialog that raised it, which keeps its fields if the answer is no.
  const [dialog, setDialog] = useState<ReactElement>();
  const [question, setQuestion] = useState<ReactElement>();
  const { protein, node, evidence, focus, hit } = selection;
  const onClose = (): void => setDialog(undefined);

  const decide = async (parts: Part[], then?: () => unknown): Promise<unknown> => {
    if (!protein) return;
    const choices = parts.map((part) => ({ ...part, protein: protein.protein }));
    const apply = async (): Promise<void> => {
      moves.remember(await change('decide', { choices }));
      await then?.();
      onClose();
    };
    const conflicts = await call('conflicts', { choices });
    if (conflicts.length === 0) return apply();
    setQuestion(<ConflictDialog conflicts={conflicts} onConfirm={apply} onClose={() => setQuestion(undefined)} />);
    return STAY_OPEN;
  };
  const goOn = node?.term === focus ? moves.advance : undefined;
  const take = (term: number, citation?: Part['citation']): Promise<unknown> =>
    decide([{ term, verdict: 'accept', citation }], () => moves.pickAny(term));
  const add = (preset?: CandidateTerm): void =>
    setDialog(protein && <AddTermDialog protein={protein} preset={preset} onAdd={take} onClose={onClose} />);
  const takeOrCite = (candidate: CandidateTerm): unknown => {
    if (!candidate.needsCitation) return take(candidate.term);
    add(candidate);
    return STAY_OPEN;
  };
  const bulk = (title: string, filter: Filter, scope: string): void => {
    const rule = [scope, describeFilter(filter)].filter(Boolean).join(', ');
    const audit = (sample: Filter): void => moves.visit('confidence', sample);
    setDialog(<BulkDialog title={title} filter={filter} rule={rule} onAudit={audit} onClose={onClose} />);
  };

  // A key may be typed ahead of the screen, but only for a term that was on it.
  const onSeen = (run: () => unknown) => (seen: Subject) => {
    const wasShown = [seen.node, ...seen.listed].some((each) => each?.term === node?.term);
    if (seen.protein?.protein === protein?.protein && wasShown) return run();
    say('That key came before the next term was on screen, so it decided nothing.');
  };
  const onTerm = (run: (term: number) => unknown): ((seen: Subject) => unknown) => onSeen(() => node && run(node.term));
  const verdict = (word: Choice['verdict']): ((seen: Subject) => unknown) =>
    onTerm((term) => decide([{ term, verdict: word }], goOn));
  const shown = narrowToQueue(cursor.mode, cursor.filter);

  const commands: CommandHandlers<Subject> = {
    accept: verdict('accept'),
    reject: verdict('reject'),
    defer: verdict('defer'),
    withdraw: onTerm((term) => decide([{ term, verdict: 'withdraw' }])),
    acceptProtein: onSeen(async () => {
      if (!protein) return;
      const terms = selection.listed.filter((each) => each.isExported && each.status === 'undecided');
      const filter = { ids: [protein.id], terms: terms.map((each) => each.term) };
      if (terms.length > 0)
        moves.remember(
          await change('decideInBulk', { filter, verdict: 'accept', comment: `the GAF terms of ${protein.id}` }),
        );
      await moves.leaveProtein();
    }),
    markDone: onSeen(() => decide([{ term: 0, verdict: 'done' }], protein?.isDone ? undefined : moves.leaveProtein)),
    comment: onTerm((term) =>
      setDialog(
        <CommentDialog onSave={(comment) => decide([{ term, verdict: 'comment', comment }])} onClose={onClose} />,
      ),
    ),
    acceptChecked: onTerm((term) => {
      const donors = evidence?.donors.filter((donor) => donor.supportsIss) ?? [];
      if (!protein || donors.length === 0)
        return say('ISS needs an aligned donor with direct experimental evidence for this term, and there is none.');
      setDialog(
        <IssDialog
          termName={node?.name ?? ''}
          protein={protein.protein}
          donors={donors}
          first={donors.find(({ donor }) => donor === hit?.donor) ?? donors[0]}
          onAccept={(checkedDonor) => decide([{ term, verdict: 'accept', checkedDonor }], goOn)}
          onClose={onClose}
        />,
      );
    }),
    replaceByParent: onTerm((term) => {
      const replace = (parent: number): Promise<unknown> =>
        decide(
          [
            { term, verdict: 'reject' },
            { term: parent, verdict: 'accept' },
          ],
          goOn,
        );
      setDialog(<ParentDialog nodes={protein?.nodes ?? []} term={term} onReplace={replace} onClose={onClose} />);
    }),
    acceptChild: onTerm(() =>
      setDialog(
        protein && node && <TermsBelowDialog protein={protein} term={node} onChoose={takeOrCite} onClose={onClose} />,
      ),
    ),
    takeTerm: () =>
      setDialog(
        protein && <HitTermsDialog protein={protein} donor={hit?.donor} onChoose={takeOrCite} onClose={onClose} />,
      ),
    addTerm: () => add(),
    reconcileAgain: onSeen(() =>
      protein?.holdsDecisionsFixed
        ? say("This protein's scores already follow its decisions.")
        : decide([{ term: 0, verdict: 'reconcile' }], () =>
            say('Reconciled again, with accepted terms held at 1 and rejected ones at 0.'),
          ),
    ),
    bulkFilter: () =>
      bulk('Decide all that the filter shows', shown, shown.under === undefined ? '' : 'under one term'),
    bulkTerm: onTerm((term) =>
      bulk(`Decide “${node?.name}” wherever it is suggested`, { ...shown, terms: [term] }, node?.name ?? ''),
    ),
    bulkFamily: onTerm((term) =>
      bulk(
        `Decide “${node?.name}” in this protein's family`,
        { terms: [term], familyOf: protein?.protein },
        `${node?.name} in the family of ${protein?.id}`,
      ),
    ),
  };
  const dialogs = (
    <>
      {dialog}
      {question}
    </>
  );
  return { commands, take, dialogs };
}
