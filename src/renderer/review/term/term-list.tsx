import { Fragment, type ReactElement } from 'react';
import { CAUTIONS } from '../../../main/contract/protein.ts';
import type { ProteinView, TermNode } from '../../../main/contract/views.ts';
import { ancestorDistances } from '../../graph/fold.ts';
import { CommandButton } from '../../parts/command-button.tsx';
import { ASPECT_TITLES, counted } from '../../parts/format.ts';
import { Scores, StatusMark } from '../../parts/scores.tsx';
import { scrollIntoView } from '../../parts/scroll-into-view.ts';
import type { Subject } from '../subject.ts';

interface Props {
  protein: ProteinView;
  subject: Subject;
  showsAncestors: boolean;
  onSelect(term: number): void;
}

/** One protein's most specific terms. The ancestors of the current one can be unfolded beneath it. */
export function TermList({ protein, subject, showsAncestors, onSelect }: Props): ReactElement {
  const { nodes } = protein;
  const { listed, focus, node: selected } = subject;
  const row = (node: TermNode, isAncestor = false): ReactElement => (
    <div
      key={node.term}
      className={`term-row ${isAncestor ? 'ancestor' : ''} ${node.isLikely || node.isExported ? '' : 'muted'}`}
      role="option"
      tabIndex={-1}
      aria-selected={node === selected}
      ref={node === selected ? scrollIntoView : undefined}
      onMouseDown={() => onSelect(node.term)}
    >
      <StatusMark status={node.status} />
      <span className="spacer">{node.name}</span>
      {node.caution && (
        <span className="caution" role="img" aria-label={CAUTIONS[node.caution]} title={CAUTIONS[node.caution]}>
          !
        </span>
      )}
      <Scores {...node} />
      <span className="mark exported" role="img" aria-label={node.isExported ? 'in the GAF' : 'not in the GAF'}>
        {node.isExported && '●'}
      </span>
    </div>
  );
  const position = nodes.findIndex(({ term }) => term === focus);
  const above = showsAncestors && position >= 0 ? [...ancestorDistances(nodes, position).keys()].slice(1) : [];
  const ancestors = above.map((index) => nodes[index]);
  const others = nodes.filter(
    (node) =>
      !listed.includes(node) &&
      (node.isPromoted || (node === selected && !(listed.length > 0 && ancestors.includes(node)))),
  );
  const suggested = nodes.filter((node) => node.isSuggested).length;
  return (
    <section className="pane" aria-label="Terms">
      <div className="panel-heading">
        <span className="spacer clipped">
          {listed.length < suggested && `${listed.length} of `}
          {counted(Math.max(suggested, listed.length), 'term')} · <span className="exported">●</span> in GAF
        </span>
        <CommandButton command="ancestors" aria-pressed={showsAncestors}>
          Ancestors
        </CommandButton>
      </div>
      <div className="list" role="listbox" aria-label="Suggested terms" tabIndex={0}>
        {listed.map((node, i) => (
          <Fragment key={node.term}>
            {node.aspect !== listed[i - 1]?.aspect && <Heading>{ASPECT_TITLES[node.aspect]}</Heading>}
            {row(node)}
            {node.term === focus && ancestors.map((ancestor) => row(ancestor, true))}
          </Fragment>
        ))}
        {others.length > 0 && <Heading>{listed.length > 0 ? 'Other terms' : 'Nothing is suggested'}</Heading>}
        {others.map((node) => row(node))}
      </div>
      <div className="tools">
        <CommandButton command="takeTerm">Take</CommandButton>
        <CommandButton command="addTerm">Add</CommandButton>
        <span className="spacer" />
        <CommandButton command="acceptProtein" hideKey>
          Accept all ●
        </CommandButton>
        <CommandButton command="markDone" aria-pressed={protein.isDone} hideKey>
          Done
        </CommandButton>
      </div>
    </section>
  );
}

function Heading({ children }: { children: string }): ReactElement {
  return (
    <div className="list-heading" aria-hidden>
      {children}
    </div>
  );
}
