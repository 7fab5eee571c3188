import type { UseQueryResult } from '@tanstack/react-query';
import { useMemo, useRef, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import type { MethodName } from '../../main/contract/methods.ts';
import type { HitView } from '../../main/contract/protein.ts';
import { ASPECT_NAMES, DEFAULT_THRESHOLD } from '../../main/contract/review.ts';
import type { EvidenceView, ProteinView, QueuePage, TermNode } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';
import type { Cursor } from './cursor.ts';

/** About a screenful, since each protein's name may have to be worked out. */
export const PAGE_SIZE = 25;

export type QueueQuery = Pick<Input<'queue'>, 'mode' | 'filter' | 'stamp' | 'term'>;

export function pageAt(query: QueueQuery, row: number): Input<'queue'> {
  return { ...query, offset: Math.floor(row / PAGE_SIZE) * PAGE_SIZE, limit: PAGE_SIZE };
}

/** All that is shown of one protein and term. Its parts change together, so that none is ever beside another's. */
export interface Subject {
  protein?: ProteinView;
  /** Its suggestions in working order. In the queue of proteins, only those that meet the filter. */
  listed: TermNode[];
  /** The current suggestion, which the graph is drawn around. */
  focus?: number;
  /** What a decision would apply to. */
  node?: TermNode;
  evidence?: EvidenceView;
  /** The chosen hit, or else the one that says most about the protein. */
  hit?: HitView;
}

/** What the review screen shows at a cursor. While new data loads, the previous data stays. */
export interface Selection extends Subject {
  queue: QueuePage | undefined;
  /** By term: the queue of the chosen term's proteins. */
  carriers: QueueQuery | undefined;
  itemCount: number;
  item: number;
  chooseHit(donor: number): void;
  isHitChosen: boolean;
  /** Nothing shown is left over from an earlier cursor. */
  isSettled: boolean;
  error: Error | null;
}

const currentData = <Data>(call: UseQueryResult<Data>): Data | undefined =>
  call.isPlaceholderData ? undefined : call.data;

export function useSelection(
  { mode, filter, stamp, row, item: wantedItem, picked }: Cursor,
  compare: MethodName | undefined,
): Selection {
  const queue = useCall('queue', pageAt({ mode, filter, stamp }, row));
  const current = currentData(queue)?.rows[row % PAGE_SIZE];
  const carriers = mode === 'term' && current?.term ? { mode, filter, stamp, term: current.term.term } : undefined;
  const carrierItem = wantedItem < 0 ? (current?.suggestions ?? 1) - 1 : wantedItem;
  const carrierPage = useCall('queue', pageAt(carriers ?? { mode, filter, stamp }, carrierItem), Boolean(carriers));
  const entry = carriers ? currentData(carrierPage)?.rows[carrierItem % PAGE_SIZE] : current;

  const number = entry?.protein?.protein;
  const isByProtein = mode === 'protein';
  const proteinCall = useCall(
    'protein',
    { protein: number ?? 0, queue: isByProtein ? { filter, stamp } : undefined, compare },
    number !== undefined,
  );
  const protein = number === undefined ? undefined : currentData(proteinCall);
  const listed = useMemo(() => listedOf(protein?.nodes ?? [], isByProtein), [protein, isByProtein]);
  const itemCount = isByProtein ? listed.length : (current?.suggestions ?? 0);
  const item = Math.max(0, wantedItem < 0 ? itemCount - 1 : Math.min(wantedItem, itemCount - 1));

  const nodeOf = (term: number | undefined): TermNode | undefined => protein?.nodes.find((each) => each.term === term);
  const suggestion = isByProtein ? (listed[item] ?? likeliest(protein)) : nodeOf(entry?.term?.term);
  const node = nodeOf(picked) ?? suggestion;
  const evidence = useCall('evidence', { protein: number ?? 0, term: node?.term ?? 0 }, node !== undefined);
  const [chosen, setChosen] = useState<Input<'hit'>>();
  const hit = useCall(
    'hit',
    chosen && chosen.protein === number ? chosen : { protein: number ?? 0 },
    number !== undefined,
  );

  const calls = [queue, carrierPage, proteinCall, evidence, hit];
  const isWhole = calls.every((each) => !each.isLoading && !each.isPlaceholderData);
  const subject = useRef<Subject>({ listed });
  if (isWhole)
    subject.current = {
      protein,
      listed,
      node,
      focus: suggestion?.term,
      evidence: node && evidence.data,
      hit: (protein && hit.data) ?? undefined,
    };
  return {
    ...subject.current,
    queue: queue.data,
    carriers,
    itemCount,
    item,
    chooseHit: (donor) => setChosen({ protein: subject.current.protein?.protein ?? 0, donor }),
    isHitChosen: chosen?.protein === number && chosen?.donor === subject.current.hit?.donor,
    isSettled: isWhole && calls.every((each) => !each.isFetching),
    error: calls.find((each) => each.error)?.error ?? null,
  };
}

/** Deepest first in each aspect, because accepting a specific term settles the general ones above it. */
export function listedOf(nodes: TermNode[], isFiltered: boolean): TermNode[] {
  const aspectOrder = (node: TermNode): number => ASPECT_NAMES.indexOf(node.aspect);
  return nodes
    .filter((node) => (isFiltered ? node.matchesFilter : node.isSuggested))
    .sort((a, b) => aspectOrder(a) - aspectOrder(b) || b.term - a.term);
}

/** For a protein with no suggestion: the deepest of its likely terms, or else any. */
function likeliest(protein: ProteinView | undefined): TermNode | undefined {
  return protein?.nodes.findLast((node) => (node.predicted ?? 0) >= DEFAULT_THRESHOLD) ?? protein?.nodes[0];
}
