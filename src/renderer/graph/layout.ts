import { Graph, layout } from '@dagrejs/dagre';
import type { TermNode } from '../../main/contract/views.ts';
import { BUDGETS, type FoldedGraph, foldGraph, type Scope } from './fold.ts';

export const NODE_WIDTH = 146;
export const NODE_HEIGHT = 60;

const LEGIBLE_ZOOM = 0.82;
const FEWEST_TERMS = 5;

interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** Both pictures of a protein use this one layout, parents on top. */
export interface Layout extends FoldedGraph, Size {
  centres: Map<number, Point>;
  /** For each link, the points that it bends through, from child to parent. */
  bends: Point[][];
}

/** The graph around a term. In focus, it sheds its least important terms until it is legible in `room`. */
export function layOutAround(nodes: TermNode[], position: number, scope: Scope, room: Size): Layout {
  for (let budget = BUDGETS[scope]; ; budget -= 2) {
    const drawn = layOut(foldGraph(nodes, position, scope, budget));
    const zoom = Math.min(room.width / drawn.width, room.height / drawn.height);
    if (scope !== 'focus' || zoom >= LEGIBLE_ZOOM || budget <= FEWEST_TERMS) return drawn;
  }
}

function layOut(folded: FoldedGraph): Layout {
  const graph = new Graph();
  graph.setGraph({ rankdir: 'BT', nodesep: 14, edgesep: 10, ranksep: 34, marginx: 8, marginy: 8 });
  for (const node of folded.shown) graph.setNode(`${node}`, { width: NODE_WIDTH, height: NODE_HEIGHT });
  for (const { child, parent } of folded.links) graph.setEdge(`${child}`, `${parent}`, {});
  layout(graph);
  return {
    ...folded,
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    centres: new Map(folded.shown.map((node) => [node, { x: graph.node(`${node}`).x, y: graph.node(`${node}`).y }])),
    bends: folded.links.map(({ child, parent }) => graph.edge(`${child}`, `${parent}`).points.slice(1, -1)),
  };
}
