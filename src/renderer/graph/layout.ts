import { hasMoved } from '../../main/contract/review.ts';
import type { TermNode } from '../../main/contract/views.ts';
import { type FoldedGraph, foldGraph, type Scope } from './fold.ts';
import { type Layout, LEGIBLE_ZOOM, type Size } from './geometry.ts';
import { inLayers, spread } from './layers.ts';
import { asOutline } from './outline.ts';

const FEWEST_TERMS = 6;
const MOST_TERMS: Record<Scope, number> = { focus: 16, aspect: 32, all: 120 };
/** About what one term takes of a graph in layers, gaps included. */
const AREA_PER_TERM = 26_000;

export function differ(nodes: TermNode[], { shown }: FoldedGraph): boolean {
  return shown.some((i) => hasMoved(nodes[i].predicted, nodes[i].reconciled));
}

/**
 * The graph around a term, legible in the room that `roomFor` gives each of its pictures. It is drawn in layers where
 * that fits, and otherwise as an outline, which holds about twice the terms. It sheds its least important terms to fit.
 */
export function layOutAround(
  nodes: TermNode[],
  position: number,
  scope: Scope,
  roomFor: (graph: FoldedGraph) => Size,
): Layout {
  const fold = (budget: number): FoldedGraph => foldGraph(nodes, position, scope, budget);
  const fits = ({ width, height, ...graph }: Layout): boolean =>
    LEGIBLE_ZOOM * width <= roomFor(graph).width && LEGIBLE_ZOOM * height <= roomFor(graph).height;
  const most = fold(MOST_TERMS[scope]).shown.length;
  const fewestInLayers = scope === 'focus' ? Math.min(most, FEWEST_TERMS) : most;
  for (let budget = most; budget >= fewestInLayers; budget--) {
    const graph = fold(budget);
    const room = roomFor(graph);
    if (budget > Math.max(FEWEST_TERMS + 1, (room.width * room.height) / AREA_PER_TERM)) continue;
    const layout = inLayers(nodes, graph, room);
    if (fits(layout)) return spread(layout, room);
  }
  const suggested = nodes.filter(({ aspect, isSuggested }) => isSuggested && aspect === nodes[position].aspect);
  const fewest = { focus: FEWEST_TERMS, aspect: suggested.length + FEWEST_TERMS, all: most }[scope];
  for (let budget = most; ; budget -= Math.ceil(budget / MOST_TERMS.focus)) {
    const graph = fold(budget);
    const { width } = roomFor(graph);
    const layout = asOutline(nodes, graph, width / LEGIBLE_ZOOM);
    // An outline that is too long scrolls, but one that is too wide could only shrink.
    const isNarrow = LEGIBLE_ZOOM * layout.width <= width + 1;
    if (fits(layout) || (isNarrow && budget <= fewest) || budget <= FEWEST_TERMS) return layout;
  }
}
