import { Fragment, type ReactElement } from 'react';
import type { TermNode } from '../../main/contract/views.ts';
import { ancestorDistances } from '../graph/fold.ts';
import { ASPECT_TITLES } from '../parts/format.ts';
import { Scores, StatusMark } from '../parts/scores.tsx';

interface Props {
  nodes: TermNode[];
  listed: TermNode[];
  item: number;
  selected: number | undefined;
  showsAncestors: boolean;
  onSelect(item: number, picked?: number): void;
}

/** One protein's most specific terms. The ancestors of the current one can be unfolded beneath it. */
export function TermList({ nodes, listed, item, selected, showsAncestors, onSelect }: Props): ReactElement {
  const row = (node: TermNode, onPick: () => void, isAncestor = false): ReactElement => (
    <div
      key={node.term}
      className={isAncestor ? 'term-row ancestor' : 'term-row'}
      role="option"
      tabIndex={-1}
      aria-selected={node.term === selected}
      ref={node.term === selected ? scrollIntoView : undefined}
      onMouseDown={onPick}
    >
      <StatusMark status={node.status} />
      <span className="spacer">{node.name}</span>
      <Scores {...node} />
      <span className="mark exported" role="img" aria-label={node.isExported ? 'in the GAF' : 'not in the GAF'}>
        {node.isExported && '●'}
      </span>
    </div>
  );
  const ancestorsOf = (node: TermNode): TermNode[] =>
    [...ancestorDistances(nodes, nodes.indexOf(node)).keys()].slice(1).map((index) => nodes[index]);
  const promoted = nodes.filter((node) => node.isPromoted);
  return (
    <div className="list" role="listbox" aria-label="Suggested terms" tabIndex={0}>
      {listed.map((node, i) => (
        <Fragment key={node.term}>
          {node.aspect !== listed[i - 1]?.aspect && <Heading>{ASPECT_TITLES[node.aspect]}</Heading>}
          {row(node, () => onSelect(i))}
          {showsAncestors &&
            i === item &&
            ancestorsOf(node).map((ancestor) => row(ancestor, () => onSelect(i, ancestor.term), true))}
        </Fragment>
      ))}
      {promoted.length > 0 && <Heading>From your decisions</Heading>}
      {promoted.map((node) => row(node, () => onSelect(item, node.term)))}
    </div>
  );
}

function Heading({ children }: { children: string }): ReactElement {
  return (
    <div className="list-heading" aria-hidden>
      {children}
    </div>
  );
}

function scrollIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}
