import { type ReactElement, useEffect, useState } from 'react';
import { Panel } from 'react-resizable-panels';
import type { Filter } from '../../main/contract/inputs.ts';
import type { MethodName } from '../../main/contract/methods.ts';
import type { QueueMode } from '../../main/contract/review.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { useCommands } from '../app/commands.ts';
import { historyCommands } from '../app/history-commands.ts';
import { useGraph } from '../graph/use-graph.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { copy } from '../parts/copyable.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { type Cursor, firstCursor } from './cursor.ts';
import { ExploreTermsDialog, SimilarProteinsDialog } from './dialogs/explore-dialogs.tsx';
import { IdsDialog, SaveFilterDialog } from './dialogs/filter-dialogs.tsx';
import { MethodDialog } from './dialogs/method-dialog.tsx';
import { NamesDialog } from './dialogs/names-dialog.tsx';
import { FilterBar } from './filter-bar.tsx';
import { movesFrom } from './moves.ts';
import { type HitListing, hitRows } from './protein/hit-rows.ts';
import { ProteinPane } from './protein/protein-pane.tsx';
import { useView, VIEWS } from './protein/use-view.ts';
import { QueuePanel } from './queue-panel.tsx';
import { Divider, Split } from './split.tsx';
import type { Subject } from './subject.ts';
import { EvidencePanel } from './term/evidence-panel.tsx';
import { TermList } from './term/term-list.tsx';
import { useDecisions } from './use-decisions.tsx';
import { type QueueQuery, useSelection } from './use-selection.ts';

interface Props {
  project: ProjectInfo;
  cursor: Cursor;
  setCursor(cursor: Cursor): void;
}

/** The item so many steps from another, going round at the ends. */
function stepFrom<Item>(items: readonly Item[], from: Item, step: number): Item {
  return items[(items.indexOf(from) + step + items.length) % items.length];
}

export function ReviewScreen({ project, cursor, setCursor }: Props): ReactElement {
  const [showsAncestors, setShowsAncestors] = useState(false);
  const [listing, setListing] = useState<HitListing>({ experimentsOnly: false, isUnfolded: false });
  const [dialog, setDialog] = useState<'ids' | 'save' | 'compare' | 'terms' | 'proteins' | 'names'>();
  const [compare, setCompare] = useState<MethodName>();
  const selection = useSelection(cursor, compare);
  const [view, setView] = useView(selection.query.mode, project.source);
  const { queue, protein, node, evidence, hit } = selection;
  const moves = movesFrom(cursor, setCursor, selection);
  const graph = useGraph(project, protein, selection.focus, node?.term);
  const decisions = useDecisions(cursor, selection, moves);

  // A queue that had to be made again, as after a crash of the engine, may have become shorter.
  const lastRow = selection.isSettled && queue ? queue.total - 1 : -1;
  useEffect(() => {
    if (lastRow >= 0 && cursor.row > lastRow) setCursor({ ...cursor, row: lastRow, item: 0 });
  }, [cursor, lastRow, setCursor]);

  const inGraph = (run: (() => unknown) | undefined) => () => {
    if (view === 'hits') setView('graph');
    return run?.();
  };
  const moveNode = (step: number): void => {
    const terms = graph.figure()?.layout.shown.map((index) => protein?.nodes[index].term as number);
    if (node && terms) moves.pickAny(stepFrom(terms, node.term, step));
  };
  const showHit = (donor: number): void => {
    if (view !== 'hits') setView('hits');
    selection.chooseHit(donor);
  };
  const moveHit = (step: number): void => {
    const donors = hitRows(evidence?.donors ?? [], listing).map(({ hit: { donor } }) => donor);
    if (hit && donors.length > 0) showHit(stepFrom(donors, hit.donor, step));
  };
  const queueBy = (mode: QueueMode) => () => setCursor({ ...firstCursor(mode, cursor.filter), origin: cursor.origin });
  const isWorking = useCommands<Subject>(
    {
      ...historyCommands(() => moves.setFilter(cursor.filter), moves.revisit),
      ...graph.commands,
      ...decisions.commands,
      byProtein: queueBy('protein'),
      byTerm: queueBy('term'),
      byConfidence: queueBy('confidence'),
      byInconsistency: queueBy('inconsistency'),
      back: moves.back,
      nextItem: () => moves.moveItem(1),
      previousItem: () => moves.moveItem(-1),
      nextRow: () => moves.moveRow(1),
      previousRow: () => moves.moveRow(-1),
      nextHit: () => moveHit(1),
      previousHit: () => moveHit(-1),
      nextNode: inGraph(() => moveNode(1)),
      previousNode: inGraph(() => moveNode(-1)),
      graphView: inGraph(graph.commands.graphView),
      graphScope: inGraph(view === 'hits' ? undefined : graph.commands.graphScope),
      compareMethod: inGraph(() => setDialog('compare')),
      nextView: () => setView(stepFrom(VIEWS, view, 1)),
      experimentalHits: () => setListing({ ...listing, experimentsOnly: !listing.experimentsOnly }),
      unfoldHits: () => setListing({ ...listing, isUnfolded: !listing.isUnfolded }),
      ancestors: () => setShowsAncestors(!showsAncestors),
      copyProteinId: () => protein && copy(protein.id),
      copyTermId: () => node && copy(node.goId),
      copySequence: () => protein?.sequence && copy(`>${protein.id}\n${protein.sequence}\n`, `${protein.id} as FASTA`),
      exploreTerms: () => setDialog('terms'),
      similarProteins: () => protein && setDialog('proteins'),
      editNames: () => protein && setDialog('names'),
      pasteIds: () => setDialog('ids'),
      saveFilter: () => setDialog('save'),
      clearFilter: () => moves.setFilter({}),
      refresh: () => moves.setFilter(cursor.filter),
    },
    selection.isSettled,
    selection,
  );
  // At once, so that the letters typed next go into the field and are not taken as decisions.
  useCommands({ search: () => document.querySelector<HTMLInputElement>('#search')?.select() });

  const closeDialog = (): void => setDialog(undefined);
  const show = (filter: Filter): void => {
    closeDialog();
    moves.visit('protein', filter);
  };
  return (
    <div className="review" aria-busy={isWorking || !selection.isSettled}>
      <FilterBar
        filter={cursor.filter}
        saved={project.savedFilters}
        sources={project.claimSources}
        onChange={moves.setFilter}
      />
      <Split id="review-columns">
        <Panel id="queue-column" className="pane" defaultSize="19.5%" minSize={215} collapsible>
          <QueuePanel cursor={cursor} selection={selection} setCursor={setCursor} />
        </Panel>
        <Divider label="Width of the queue" />
        <Panel id="protein-column" className="pane" minSize={480}>
          {selection.error && <Waiting error={selection.error}>Loading…</Waiting>}
          {queue?.total === 0 && <NothingFound {...selection.query} />}
          {protein && (
            <ProteinPane
              source={project.source}
              protein={protein}
              selection={selection}
              graph={graph}
              view={view}
              listing={listing}
              moves={moves}
              onView={setView}
              onTake={decisions.take}
            />
          )}
        </Panel>
        <Divider label="Width of the terms" />
        <Panel id="term-column" className="pane" defaultSize="27%" minSize={335}>
          <Split id="terms-and-evidence" orientation="vertical">
            <Panel id="term-pane" className="pane" defaultSize="42%" minSize={130}>
              {protein && (
                <TermList protein={protein} subject={selection} showsAncestors={showsAncestors} onSelect={moves.pick} />
              )}
            </Panel>
            <Divider label="Height of the terms" />
            <Panel id="evidence-pane" className="pane" minSize={220}>
              {node && evidence && (
                <EvidencePanel source={project.source} node={node} evidence={evidence} onShowHit={showHit} />
              )}
            </Panel>
          </Split>
        </Panel>
      </Split>
      {decisions.dialogs}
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
      {dialog === 'ids' && <IdsDialog filter={cursor.filter} onChange={moves.setFilter} onClose={closeDialog} />}
      {dialog === 'save' && (
        <SaveFilterDialog filter={cursor.filter} saved={project.savedFilters} onClose={closeDialog} />
      )}
    </div>
  );
}

function NothingFound({ mode, filter }: QueueQuery): ReactElement {
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  return (
    <div className="empty">
      <p>
        {mode === 'inconsistency'
          ? `Reconciliation moved no suggestion${isFiltered ? ' that meets this filter' : ''} by more than rounding.`
          : 'Nothing matches this filter.'}
      </p>
      {isFiltered && <CommandButton command="clearFilter" />}
    </div>
  );
}
