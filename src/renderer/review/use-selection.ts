import { useMemo } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import type { MethodName } from '../../main/contract/methods.ts';
import { ASPECT_NAMES, DEFAULT_THRESHOLD } from '../../main/contract/review.ts';
import type { EvidenceView, ProteinView, QueuePage, TermNode } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';
import type { Cursor } from './cursor.ts';

export const PAGE_SIZE = 100;

export type QueueQuery = Pick<Input<'queue'>, 'mode' | 'filter' | 'stamp'>;

export function pageAt(query: QueueQuery, row: number): Input<'queue'> {
  return { ...query, offset: Math.floor(row / PAGE_SIZE) * PAGE_SIZE, limit: PAGE_SIZE };
}

/** What the review screen shows at a cursor. While new data loads, the previous data stays. */
export interface Selection {
  queue: QueuePage | undefined;
  /** By term: the queue of the chosen term's proteins. */
  carriers: QueueQuery | undefined;
  /** By protein: its suggestions that meet the filter, in working order. */
  listed: TermNode[];
  itemCount: number;
  item: number;
  protein: ProteinView | undefined;
  /** The current suggestion, which the graph is drawn around. */
  focus: number | undefined;
  /** What a decision would apply to. */
  node: TermNode | undefined;
  evidence: EvidenceView | undefined;
  /** Nothing shown is left over from an earlier cursor. */
  isSettled: boolean;
  error: Error | null;
}

export function useSelection(
  { mode, filter, stamp, row, item: wantedItem, picked }: Cursor,
  compare: MethodName | undefined,
): Selection {
  const queue = useCall('queue', pageAt({ mode, filter, stamp }, row));
  const current = queue.data?.rows[row % PAGE_SIZE];
  const carriers: QueueQuery | undefined =
    mode === 'term' && current?.term
      ? { mode: 'confidence', filter: { ...filter, terms: [current.term.term] }, stamp }
      : undefined;
  const carrierItem = wantedItem < 0 ? (current?.suggestions ?? 1) - 1 : wantedItem;
  const carrierPage = useCall(
    'queue',
    pageAt(carriers ?? { mode, filter, stamp }, carrierItem),
    carriers !== undefined,
  );
  const entry = carriers ? carrierPage.data?.rows[carrierItem % PAGE_SIZE] : current;

  const proteinId = entry?.protein?.protein;
  const proteinCall = useCall(
    'protein',
    { protein: proteinId ?? 0, queue: mode === 'protein' ? { filter, stamp } : undefined, compare },
    proteinId !== undefined,
  );
  const protein = proteinId === undefined ? undefined : proteinCall.data;
  const listed = useMemo(() => (mode === 'protein' && protein ? listedOf(protein.nodes) : []), [mode, protein]);
  const itemCount = mode === 'protein' ? listed.length : (current?.suggestions ?? 0);
  const item = Math.max(0, wantedItem < 0 ? itemCount - 1 : Math.min(wantedItem, itemCount - 1));

  const nodeOf = (term: number | undefined): TermNode | undefined => protein?.nodes.find((each) => each.term === term);
  const isCurrent = !proteinCall.isPlaceholderData;
  const suggestion =
    mode === 'protein' ? (listed[isCurrent ? item : 0] ?? likeliest(protein)) : nodeOf(entry?.term?.term);
  const node = nodeOf(picked) ?? suggestion;
  const evidence = useCall('evidence', { protein: protein?.protein ?? 0, term: node?.term ?? 0 }, node !== undefined);
  const calls = [queue, carrierPage, proteinCall, evidence];
  return {
    carriers,
    listed,
    itemCount,
    item,
    protein,
    node,
    queue: queue.data,
    focus: suggestion?.term,
    evidence: node && evidence.data,
    isSettled: calls.every((each) => !each.isFetching && !each.isPlaceholderData),
    error: calls.find((each) => each.error)?.error ?? null,
  };
}

/** Deepest first in each aspect, because accepting a specific term settles the general ones above it. */
export function listedOf(nodes: TermNode[]): TermNode[] {
  const aspectOrder = (node: TermNode): number => ASPECT_NAMES.indexOf(node.aspect);
  return nodes.filter((node) => node.matchesFilter).sort((a, b) => aspectOrder(a) - aspectOrder(b) || b.term - a.term);
}

/** For a protein with no suggestion: the deepest of its likely terms. */
function likeliest(protein: ProteinView | undefined): TermNode | undefined {
  const likely = protein?.nodes.filter((node) => (node.predicted ?? 0) >= DEFAULT_THRESHOLD) ?? [];
  return likely.at(-1);
}
