import type { ReactElement } from 'react';
import { Panel } from 'react-resizable-panels';
import type { NeighbourGene } from '../../../main/contract/protein.ts';
import { hasMoved, type ProjectSource } from '../../../main/contract/review.ts';
import type { ProteinView } from '../../../main/contract/views.ts';
import { keyLabel } from '../../app/commands.ts';
import { GraphPanel } from '../../graph/graph-panel.tsx';
import type { Graph } from '../../graph/use-graph.ts';
import { CommandButton } from '../../parts/command-button.tsx';
import type { Moves } from '../moves.ts';
import { Divider, Split } from '../split.tsx';
import type { Selection } from '../use-selection.ts';
import { areAligned } from './donor.tsx';
import { HitDetail } from './hit-detail.tsx';
import { type HitListing, hitRows } from './hit-rows.ts';
import { HitTable } from './hit-table.tsx';
import { Neighbours } from './neighbours.tsx';
import { ProteinHeader } from './protein-header.tsx';
import { VIEWS, type View } from './use-view.ts';

interface Props {
  source: ProjectSource;
  protein: ProteinView;
  selection: Selection;
  graph: Graph;
  view: View;
  listing: HitListing;
  moves: Moves;
  onView(view: View): void;
  onTake(term: number): unknown;
}

/** What the protein is: its name, its place among the genes, and its hits or its graph. */
export function ProteinPane({
  source,
  protein,
  selection,
  graph,
  view,
  listing,
  moves,
  onView,
  onTake,
}: Props): ReactElement {
  const { node, evidence, hit } = selection;
  const { neighbourhood } = protein;
  const openNeighbour = (gene: NeighbourGene): void => {
    const ids = neighbourhood?.genes.flatMap(({ proteinId }) => proteinId ?? []) ?? [];
    moves.visit('protein', { ids }, { row: ids.indexOf(gene.proteinId as string) });
  };
  const figure = view === 'hits' ? undefined : graph.figure();
  const graphPanel = node && figure && (
    <GraphPanel
      graph={graph}
      figure={figure}
      selected={node.term}
      holdsDecisionsFixed={protein.holdsDecisionsFixed}
      onSelect={moves.pickAny}
    />
  );
  const hitTable = evidence && (
    <>
      <HitTable
        protein={protein}
        evidence={evidence}
        rows={hitRows(evidence.donors, listing)}
        chosen={hit?.donor}
        scrollsToChosen={selection.isHitChosen}
        onChoose={selection.chooseHit}
      />
      {evidence.donors.length === 0 && (
        <div className="empty">
          <p>No annotated protein is like this one, so nothing goes into the GAF unless you accept it.</p>
          {protein.length > 0 && <CommandButton command="copySequence">Copy the sequence</CommandButton>}
        </div>
      )}
    </>
  );
  const donor = evidence?.donors.find((each) => each.donor === hit?.donor);
  const titles: Record<View, string> = {
    hits: `${areAligned(evidence?.donors ?? [], source) ? 'Hits' : 'Similar proteins'} (${evidence?.donors.length ?? 0})`,
    graph: 'Graph',
    both: 'Both',
  };
  return (
    <section className="protein-pane" aria-label="Protein">
      <ProteinHeader protein={protein} />
      {neighbourhood && view !== 'graph' && (
        <Neighbours neighbourhood={neighbourhood} protein={protein.protein} term={node?.term} onOpen={openNeighbour} />
      )}
      {node && source !== 'scores' && (
        <div className="views">
          <div role="tablist" aria-label="View">
            {VIEWS.map((each) => (
              <button
                key={each}
                type="button"
                role="tab"
                title={keyLabel('nextView')}
                aria-selected={each === view}
                onClick={() => onView(each)}
              >
                {titles[each]}
                {each === 'graph' && hasMoved(node.predicted, node.reconciled) && (
                  <span className="moved"> ⇅ moved</span>
                )}
              </button>
            ))}
          </div>
          {view !== 'graph' && listing.isUnfolded && <CommandButton command="unfoldHits">Fold</CommandButton>}
          {view !== 'graph' && evidence && evidence.donors.length > 0 && (
            <CommandButton command="experimentalHits" aria-pressed={listing.experimentsOnly}>
              {`With experiments (${evidence.donors.filter(({ hasExperiment }) => hasExperiment).length})`}
            </CommandButton>
          )}
        </div>
      )}
      {view === 'hits' && hitTable}
      {view === 'hits' && hit && donor && <HitDetail donor={donor} hit={hit} onTake={onTake} />}
      {view === 'graph' && graphPanel}
      {view === 'both' && node && (
        <Split id="hits-and-graph" orientation="vertical">
          <Panel id="hit-pane" className="pane" defaultSize="38%" minSize={70}>
            {hitTable}
          </Panel>
          <Divider label="Height of the hits" />
          <Panel id="graph-pane" className="pane" minSize={200}>
            {graphPanel}
          </Panel>
        </Split>
      )}
    </section>
  );
}
