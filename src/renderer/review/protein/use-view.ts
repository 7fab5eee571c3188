import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { ProjectSource, QueueMode } from '../../../main/contract/review.ts';

export const VIEWS = ['hits', 'graph', 'both'] as const;
export type View = (typeof VIEWS)[number];

/** The curator's choices, which outlive the program. */
const useChoices = create(persist((): Record<string, View | undefined> => ({}), { name: 'review-view' }));

/** What the middle pane shows. Inconsistencies open on the graph, and bare scores have nothing else. */
export function useView(mode: QueueMode, source: ProjectSource): [View, (view: View) => void] {
  const work = mode === 'inconsistency' ? 'inconsistencies' : 'suggestions';
  const view = useChoices((choices) => choices[work]) ?? (mode === 'inconsistency' ? 'graph' : 'hits');
  return [source === 'scores' ? 'graph' : view, (chosen) => useChoices.setState({ [work]: chosen })];
}
