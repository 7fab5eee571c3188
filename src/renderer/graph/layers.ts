import { Graph, layout } from '@dagrejs/dagre';
import type { TermNode } from '../../main/contract/views.ts';
import type { FoldedGraph } from './fold.ts';
import { type Box, type Layout, MAX_ZOOM, type Point, type Size } from './geometry.ts';
import { LINE_HEIGHT, textWidth, wrap } from './labels.ts';

const TEXT_WIDTH = 132;
const PADDING = 7;
const MOST_SPREAD = 1.35;
/** A room this many times as wide as high has the root on its left. */
const WIDE = 1.9;

/** Each term lies in a layer beyond those of its parents. */
export function inLayers(nodes: TermNode[], folded: FoldedGraph, room: Size): Layout {
  const graph = new Graph();
  const rankdir = room.width > WIDE * room.height ? 'RL' : 'BT';
  graph.setGraph({ rankdir, nodesep: 14, edgesep: 8, ranksep: 32, marginx: 10, marginy: 10 });
  for (const node of folded.shown) {
    const lines = wrap(nodes[node].name, TEXT_WIDTH);
    const width = Math.max(TEXT_WIDTH, ...lines.map(textWidth)) + 2 * PADDING;
    graph.setNode(`${node}`, { lines, width, height: (lines.length + 1) * LINE_HEIGHT + 2 * PADDING });
  }
  for (const { child, parent } of folded.links) graph.setEdge(`${child}`, `${parent}`, {});
  layout(graph);
  const boxOf = (node: number): Box => {
    const { x, y, width, height, lines } = graph.node(`${node}`);
    return { x, y, width, height, lines, isScoreInline: false };
  };
  return {
    ...folded,
    kind: 'layers',
    width: graph.graph().width ?? 0,
    height: graph.graph().height ?? 0,
    boxes: new Map(folded.shown.map((node) => [node, boxOf(node)])),
    routes: folded.links.map(({ child, parent }) => {
      const bends: Point[] = graph.edge(`${child}`, `${parent}`).points.slice(1, -1);
      const isSideways = rankdir === 'RL';
      return [
        port(boxOf(child), bends[0], isSideways),
        ...bends,
        port(boxOf(parent), bends[bends.length - 1], isSideways),
      ];
    }),
  };
}

/** Where a link meets a box: on the side that faces the next layer, so that it passes behind no neighbour. */
function port(box: Box, bend: Point, isSideways: boolean): Point {
  const toward = (axis: 'x' | 'y', size: number, isFacing: boolean): number => {
    const offset = bend[axis] - box[axis];
    const reach = isFacing ? size / 2 : (size / 2 - PADDING) * Math.tanh(Math.abs(offset) / size);
    return box[axis] + Math.sign(offset) * reach;
  };
  return { x: toward('x', box.width, isSideways), y: toward('y', box.height, !isSideways) };
}

/** Widens the gaps in whichever direction the room has to spare, since the other one limits the zoom. */
export function spread(drawn: Layout, room: Size): Layout {
  const zoom = Math.min(room.width / drawn.width, room.height / drawn.height, MAX_ZOOM);
  const [across, down] = [room.width / drawn.width, room.height / drawn.height].map((fit) =>
    Math.min(MOST_SPREAD, fit / zoom),
  );
  const moved = <Place extends Point>(place: Place): Place => ({ ...place, x: across * place.x, y: down * place.y });
  // The end of a link keeps its place on its box.
  const onBox = ({ x, y }: Point, node: number): Point => {
    const box = drawn.boxes.get(node) as Box;
    return { x: x + (across - 1) * box.x, y: y + (down - 1) * box.y };
  };
  return {
    ...drawn,
    width: across * drawn.width,
    height: down * drawn.height,
    boxes: new Map([...drawn.boxes].map(([node, box]) => [node, moved(box)])),
    routes: drawn.routes.map((route, i) => [
      onBox(route[0], drawn.links[i].child),
      ...route.slice(1, -1).map(moved),
      onBox(route[route.length - 1], drawn.links[i].parent),
    ]),
  };
}
