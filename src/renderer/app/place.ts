// Where the user is: the open project, the screen, and their place in the review.
import { create } from 'zustand';
import type { Filter } from '../../main/contract/inputs.ts';
import type { QueueMode } from '../../main/contract/review.ts';
import { baseName } from '../parts/format.ts';
import { type Cursor, firstCursor } from '../review/cursor.ts';
import { call, queries } from './engine.ts';
import { dismissErrors, say } from './messages.tsx';

export const SCREENS = {
  start: 'Start',
  overview: 'Overview',
  genes: 'Genes',
  pathways: 'Pathways',
  enrichment: 'Enrichment',
  review: 'Review',
  log: 'Log',
  export: 'Export',
  evaluate: 'Evaluate',
  models: 'Models',
};
export type Screen = keyof typeof SCREENS;

interface Place {
  file?: string;
  screen: Screen;
  cursor: Cursor;
}

export const usePlace = create<Place>(() => ({ screen: 'start', cursor: firstCursor('protein', {}) }));

usePlace.subscribe(({ screen }, before) => screen !== before.screen && dismissErrors());

// The second half of a double click was not meant for a screen that the first has opened.
let clickedScreen: Screen | undefined;
for (const kind of ['mousedown', 'click'] as const)
  window.addEventListener(
    kind,
    (event) => {
      const { screen } = usePlace.getState();
      if (event.detail === 1 && kind === 'mousedown') clickedScreen = screen;
      if (event.detail < 2 || screen === clickedScreen) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );

export const show = (screen: Screen): void => usePlace.setState({ screen });
export const setCursor = (cursor: Cursor): void => usePlace.setState({ cursor });

/** Opens Review on what a filter finds and, if given, on a term of its first protein. */
export function showRows(mode: QueueMode, filter: Filter, picked?: number): void {
  usePlace.setState({ screen: 'review', cursor: { ...firstCursor(mode, filter), picked } });
}

export function restartQueue(): void {
  usePlace.setState(({ cursor }) => ({ cursor: firstCursor(cursor.mode, cursor.filter) }));
}

export async function openProject(file: string): Promise<void> {
  dismissErrors();
  const dismiss = say(`Opening ${baseName(file)}…`, { stays: true });
  await call('open', { project: file }).finally(dismiss);
  usePlace.setState({ file, screen: 'overview', cursor: firstCursor('protein', {}) });
  await queries.resetQueries();
}
