import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import type { MethodName } from '../../main/contract/methods.ts';
import type { QueuePage, QueueRow } from '../../main/contract/views.ts';
import { queries, useCall } from '../app/engine.ts';
import type { Cursor } from './cursor.ts';
import { NO_SUBJECT, type Subject, type SubjectRequest, subjectOptions } from './subject.ts';

/** About a screenful, since each protein's name may have to be worked out. */
export const PAGE_SIZE = 25;

export type QueueQuery = Pick<Input<'queue'>, 'mode' | 'filter' | 'stamp' | 'term'>;

export function pageAt(query: QueueQuery, row: number): Input<'queue'> {
  return { ...query, offset: Math.floor(row / PAGE_SIZE) * PAGE_SIZE, limit: PAGE_SIZE };
}

/** What the review screen shows at a cursor. While new data loads, the previous data stays. */
interface Shown extends Subject {
  queue?: QueuePage;
  query: QueueQuery;
  row: number;
  /** By term: the queue of the chosen term's proteins. */
  carriers?: QueueQuery;
  itemCount: number;
  item: number;
}

export interface Selection extends Shown {
  chooseHit(donor: number): void;
  isHitChosen: boolean;
  /** The same place, with any decision that has been made since. */
  latest(): Promise<Subject>;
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
  const query = { mode, filter, stamp };
  const queue = useCall('queue', pageAt(query, row));
  const current = currentData(queue)?.rows[row % PAGE_SIZE];
  const carriers = mode === 'term' && current?.term ? { ...query, term: current.term.term } : undefined;
  const carrierItem = wantedItem < 0 ? (current?.suggestions ?? 1) - 1 : wantedItem;
  const carrierPage = useCall('queue', pageAt(carriers ?? query, carrierItem), Boolean(carriers));
  const [page, position] = carriers ? [carrierPage, carrierItem] : [queue, row];
  const [entry, following] = currentData(page)?.rows.slice(position % PAGE_SIZE) ?? [];

  const isByProtein = mode === 'protein';
  const requestFor = (each: QueueRow | undefined, item: number): SubjectRequest => ({
    protein: each?.protein?.protein ?? 0,
    compare,
    ...(isByProtein ? { queue: { filter, stamp }, item } : { term: each?.term?.term }),
  });
  const request = { ...requestFor(entry, wantedItem), picked };
  const loaded = useQuery({ ...subjectOptions(request), enabled: Boolean(entry) });
  const [chosen, setChosen] = useState<Input<'hit'>>();
  const isHitChosen = Boolean(entry) && chosen?.protein === request.protein;
  const chosenHit = useCall('hit', chosen ?? { protein: 0 }, isHitChosen);

  const calls = [queue, carrierPage, loaded, chosenHit];
  const isWhole = calls.every((each) => !each.isLoading && !each.isPlaceholderData);
  const isSettled = isWhole && calls.every((each) => !each.isFetching);
  const shown = useRef<Shown>({ ...NO_SUBJECT, query, row, itemCount: 0, item: 0 });
  if (isWhole) {
    const subject = (entry && loaded.data) ?? NO_SUBJECT;
    const itemCount = isByProtein ? subject.listed.length : (current?.suggestions ?? 0);
    shown.current = {
      ...subject,
      hit: (isHitChosen && chosenHit.data) || subject.hit,
      queue: queue.data,
      query,
      row,
      carriers,
      itemCount,
      item: Math.max(0, wantedItem < 0 ? itemCount - 1 : Math.min(wantedItem, itemCount - 1)),
    };
  }

  const loadAhead = useEffectEvent(() => following && queries.prefetchQuery(subjectOptions(requestFor(following, 0))));
  useEffect(() => {
    if (isSettled && loaded.data) loadAhead();
  }, [isSettled, loaded.data]);

  return {
    ...shown.current,
    chooseHit: (donor) => setChosen({ protein: shown.current.protein?.protein ?? 0, donor }),
    isHitChosen,
    latest: () => queries.fetchQuery(subjectOptions(request)),
    isSettled,
    error: calls.find((each) => each.error)?.error ?? null,
  };
}
