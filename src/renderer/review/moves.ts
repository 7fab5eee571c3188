import type { Revisited } from '../../main/contract/calls/reviewing.ts';
import type { Filter } from '../../main/contract/inputs.ts';
import { isDecided, type QueueMode } from '../../main/contract/review.ts';
import { call } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { type Cursor, firstCursor } from './cursor.ts';
import type { Selection } from './use-selection.ts';

/** The ways to move the cursor. */
export interface Moves {
  setFilter(filter: Filter): void;
  /** Opens another queue, from which `back` returns. */
  visit(mode: QueueMode, filter: Filter, place?: Partial<Cursor>): void;
  back(): void;
  /** Selects any of the protein's terms. */
  pick(term: number): void;
  /** As `pick`, for a term that a decision has only just given the protein, which moves the others in the list. */
  pickAny(term: number): void;
  moveRow(step: number): void;
  moveItem(step: number): void;
  /** Goes on from a suggestion that has been settled. */
  advance(): Promise<void>;
  /** Goes on from a protein that has been settled. */
  leaveProtein(): Promise<void>;
  /** Notes where an action was made, for its undo to come back to. */
  remember(action: number): void;
  revisit(step: Revisited): void;
}

/** By action. A place counts only while its queue's stamp does, so another project's are never used. */
const places = new Map<number, Cursor>();

export function movesFrom(cursor: Cursor, setCursor: (cursor: Cursor) => void, selection: Selection): Moves {
  const { mode, filter, stamp } = cursor;
  const { queue, listed, carriers, itemCount } = selection;
  const goTo = (row: number | null, item = 0): void => {
    if (row === null || row >= (queue?.total ?? 0)) say('That was the last in the queue.');
    else if (row >= 0) setCursor({ ...cursor, row, item, picked: undefined });
  };
  const visit: Moves['visit'] = (toMode, toFilter, place) =>
    setCursor({ ...firstCursor(toMode, toFilter), ...place, origin: cursor.origin ?? cursor });
  const positionOf = (term: number | undefined): number =>
    mode === 'protein' ? listed.findIndex((each) => each.term === term) : -1;
  const moveItem = (step: number): void => {
    const position = positionOf(selection.node?.term);
    const item = (position < 0 ? selection.item : position) + step;
    if (item >= 0 && item < itemCount) goTo(cursor.row, item);
    else goTo(cursor.row + Math.sign(step), step > 0 ? 0 : -1);
  };

  // A decision also settles ancestors or descendants. Only reloaded data shows which ones to skip, and which have come up.
  const advanceInProtein = async (): Promise<void> => {
    const { listed: now } = await selection.latest();
    const before = new Map(listed.map(({ term, status }) => [term, status]));
    const current = now.findIndex(({ term }) => term === selection.focus);
    const next = now.findIndex(
      ({ term, status }, i) => i > current && (!isDecided(status) || (filter.status && before.get(term) === status)),
    );
    if (next < 0) goTo(cursor.row + 1);
    else goTo(cursor.row, next);
  };
  const nextInQueue = async (): Promise<void> => {
    if (filter.status === 'decided' || isDecided(filter.status ?? 'undecided')) return moveItem(1);
    const item = carriers ? await call('nextOpen', { ...carriers, start: selection.item + 1 }) : null;
    if (item !== null) return goTo(cursor.row, item);
    const row = await call('nextOpen', { mode, filter, stamp, start: cursor.row + 1 });
    if (row === null || !carriers) return goTo(row);
    const { rows } = await call('queue', { mode, filter, stamp, offset: row, limit: 1 });
    goTo(row, (await call('nextOpen', { ...carriers, term: rows[0].term?.term, start: 0 })) ?? 0);
  };

  return {
    setFilter: (next) => setCursor({ ...firstCursor(mode, next), origin: cursor.origin }),
    visit,
    back: () => cursor.origin && setCursor(cursor.origin),
    pick: (term) =>
      positionOf(term) < 0 ? setCursor({ ...cursor, picked: term }) : goTo(cursor.row, positionOf(term)),
    pickAny: (term) => setCursor({ ...cursor, picked: term }),
    moveRow: (step) => goTo(cursor.row + step),
    moveItem,
    advance: mode === 'protein' ? advanceInProtein : nextInQueue,
    leaveProtein: mode === 'protein' ? async () => goTo(cursor.row + 1) : nextInQueue,
    remember: (action) => places.set(action, cursor),
    revisit({ action, place }) {
      const made = places.get(action);
      if (made?.stamp === stamp) setCursor(made);
      else if (place) visit('protein', { ids: [place.proteinId] }, { picked: place.term });
    },
  };
}
