import { type ReactElement, useState } from 'react';
import type { Filter } from '../../main/contract/inputs.ts';
import type { MethodName } from '../../main/contract/methods.ts';
import { isDecided } from '../../main/contract/review.ts';
import type { ProjectInfo, ProteinView } from '../../main/contract/views.ts';
import { useCommands } from '../app/commands.ts';
import { callOptions, queries } from '../app/engine.ts';
import { historyCommands } from '../app/history-commands.ts';
import { say } from '../app/messages.tsx';
import { GraphPanel } from '../graph/graph-panel.tsx';
import { useGraph } from '../graph/use-graph.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { counted } from '../parts/format.ts';
import { Waiting } from '../parts/waiting.tsx';
import { type Cursor, firstCursor } from './cursor.ts';
import { ExploreTermsDialog, SimilarProteinsDialog } from './dialogs/explore-dialogs.tsx';
import { IdsDialog, SaveFilterDialog } from './dialogs/filter-dialogs.tsx';
import { MethodDialog } from './dialogs/method-dialog.tsx';
import { NamesDialog } from './dialogs/names-dialog.tsx';
import { EvidencePanel } from './evidence-panel.tsx';
import { FilterBar } from './filter-bar.tsx';
import { QueuePanel } from './queue-panel.tsx';
import { useDecisions } from './use-decisions.tsx';
import { listedOf, PAGE_SIZE, pageAt, useSelection } from './use-selection.ts';

interface Props {
  project: ProjectInfo;
  cursor: Cursor;
  setCursor(cursor: Cursor): void;
}

export function ReviewScreen({ project, cursor, setCursor }: Props): ReactElement {
  const [showsAncestors, setShowsAncestors] = useState(false);
  const [dialog, setDialog] = useState<'ids' | 'save' | 'compare' | 'terms' | 'proteins' | 'names'>();
  const [compare, setCompare] = useState<MethodName>();
  const [places] = useState(() => new Map<number, Cursor>());
  const selection = useSelection(cursor, compare);
  const { queue, protein, node, evidence, item, itemCount } = selection;
  const graph = useGraph(project, protein, selection.focus, node?.term);

  const setFilter = (filter: Filter): void => setCursor(firstCursor(cursor.mode, filter));
  const pick = (picked: number): void => setCursor({ ...cursor, picked });
  const moveRow = (step: number, toItem = 0): void => {
    const row = cursor.row + step;
    if (row >= (queue?.total ?? 0)) say('That was the last in the queue.');
    else if (row >= 0) setCursor({ ...cursor, row, item: toItem, picked: undefined });
  };
  const moveItem = (step: number): void => {
    if (item + step >= 0 && item + step < itemCount) setCursor({ ...cursor, item: item + step, picked: undefined });
    else moveRow(Math.sign(step), step > 0 ? 0 : -1);
  };
  const moveNode = (step: number): void => {
    const terms = graph.figure?.layout.shown.map((index) => protein?.nodes[index].term as number) ?? [];
    if (node && terms.length > 0) pick(terms[(terms.indexOf(node.term) + step + terms.length) % terms.length]);
  };
  const nextOpenRow = async (): Promise<number> => {
    const { mode, filter, stamp } = cursor;
    for (let row = cursor.row + 1; ; row++) {
      const { rows } = await queries.fetchQuery(callOptions('queue', pageAt({ mode, filter, stamp }, row)));
      if (!rows[row % PAGE_SIZE]?.decided) return row;
    }
  };
  // A decision also settles ancestors or descendants. Only reloaded data shows which ones to skip, and which have come up.
  const advance = async (): Promise<void> => {
    if (cursor.mode === 'confidence' && [undefined, 'undecided'].includes(cursor.filter.status))
      return moveRow((await nextOpenRow()) - cursor.row);
    if (cursor.mode !== 'protein' || !protein) return moveItem(1);
    const { nodes } = await queries.fetchQuery(
      callOptions('protein', {
        protein: protein.protein,
        queue: { filter: cursor.filter, stamp: cursor.stamp },
        compare,
      }),
    );
    const before = new Map(selection.listed.map(({ term, status }) => [term, status]));
    const listed = listedOf(nodes);
    const current = listed.findIndex(({ term }) => term === selection.focus);
    const next = listed.findIndex(
      ({ term, status }, i) =>
        i > current && (!isDecided(status) || (cursor.filter.status && before.get(term) === status)),
    );
    if (next < 0) moveRow(1);
    else setCursor({ ...cursor, item: next, picked: undefined });
  };
  const decisions = useDecisions(cursor, selection, {
    advance,
    remember: (action) => places.set(action, cursor),
    pick,
    nextRow: () => moveRow(1),
    audit: (sample) => setCursor(firstCursor('confidence', sample)),
  });

  const isWorking = useCommands(
    {
      ...historyCommands(
        () => setFilter(cursor.filter),
        (action) => {
          const place = places.get(action);
          if (place?.stamp === cursor.stamp) setCursor(place);
        },
      ),
      ...graph.commands,
      ...decisions.commands,
      byProtein: () => setCursor(firstCursor('protein', cursor.filter)),
      byTerm: () => setCursor(firstCursor('term', cursor.filter)),
      byConfidence: () => setCursor(firstCursor('confidence', cursor.filter)),
      nextItem: () => moveItem(1),
      previousItem: () => moveItem(-1),
      nextRow: () => moveRow(1),
      previousRow: () => moveRow(-1),
      nextNode: () => moveNode(1),
      previousNode: () => moveNode(-1),
      ancestors: () => setShowsAncestors(!showsAncestors),
      compareMethod: () => setDialog('compare'),
      exploreTerms: () => setDialog('terms'),
      similarProteins: () => setDialog('proteins'),
      editNames: () => setDialog('names'),
      pasteIds: () => setDialog('ids'),
      saveFilter: () => setDialog('save'),
      clearFilter: () => setFilter({}),
      refresh: () => setFilter(cursor.filter),
    },
    selection.isSettled,
  );
  // At once, so that the letters typed next go into the field and are not taken as decisions.
  useCommands({ search: () => document.querySelector<HTMLInputElement>('#search')?.select() });

  const closeDialog = (): void => setDialog(undefined);
  const show = (filter: Filter): void => {
    closeDialog();
    setCursor(firstCursor('protein', filter));
  };
  return (
    <div className="review" aria-busy={isWorking || !selection.isSettled}>
      <FilterBar
        filter={cursor.filter}
        saved={project.savedFilters}
        sources={project.claimSources}
        onChange={setFilter}
      />
      <QueuePanel cursor={cursor} selection={selection} showsAncestors={showsAncestors} setCursor={setCursor} />
      <div className="centre">
        {protein && <ProteinHeader protein={protein} />}
        {selection.error && <Waiting error={selection.error}>Loading…</Waiting>}
        {queue?.total === 0 && <p className="empty">Nothing matches this filter.</p>}
        {node && graph.figure && (
          <GraphPanel figure={graph.figure} scope={graph.scope} selected={node.term} onSelect={pick} />
        )}
      </div>
      {node && evidence && <EvidencePanel source={project.source} node={node} evidence={evidence} />}
      {decisions.dialog}
      {dialog === 'compare' && (
        <MethodDialog
          project={project}
          title="Show beside the reconciled graph"
          action="Show"
          noneLabel="The predictions"
          chosen={compare}
          onChoose={setCompare}
          onClose={closeDialog}
        />
      )}
      {dialog === 'terms' && <ExploreTermsDialog start={node} onShow={show} onClose={closeDialog} />}
      {dialog === 'proteins' && protein && (
        <SimilarProteinsDialog protein={protein} onShow={show} onClose={closeDialog} />
      )}
      {dialog === 'names' && protein && <NamesDialog protein={protein.protein} onClose={closeDialog} />}
      {dialog === 'ids' && <IdsDialog filter={cursor.filter} onChange={setFilter} onClose={closeDialog} />}
      {dialog === 'save' && (
        <SaveFilterDialog filter={cursor.filter} saved={project.savedFilters} onClose={closeDialog} />
      )}
    </div>
  );
}

function ProteinHeader({ protein }: { protein: ProteinView }): ReactElement {
  const facts = [
    protein.name,
    protein.length > 0 && counted(protein.length, 'residue'),
    protein.state === 'without evidence' && 'no similar annotated protein',
  ];
  return (
    <header className="protein-header">
      <div className="row">
        <div className="two-lines" title={`${protein.id} ${protein.description}\nExported as ${protein.exportId}`}>
          <h2 className="clipped">{protein.id}</h2>
          <span className="clipped muted">{facts.filter(Boolean).join(' · ')}</span>
        </div>
        <CommandButton command="acceptProtein" hideKey>
          Accept all ●
        </CommandButton>
        <CommandButton command="markDone" aria-pressed={protein.isDone} hideKey>
          Done
        </CommandButton>
        <CommandButton command="bulkFamily">Family</CommandButton>
        <CommandButton command="addTerm">Add</CommandButton>
        <CommandButton command="editNames">Names</CommandButton>
        <CommandButton command="reconcileAgain" aria-pressed={protein.holdsDecisionsFixed}>
          Reconcile
        </CommandButton>
      </div>
      {protein.note && <p className="note">{protein.note}</p>}
    </header>
  );
}
