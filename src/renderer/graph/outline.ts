import { hasMoved } from '../../main/contract/review.ts';
import type { TermNode } from '../../main/contract/views.ts';
import type { FoldedGraph } from './fold.ts';
import type { Box, Layout, Point } from './geometry.ts';
import { LINE_HEIGHT, textWidth, wrap } from './labels.ts';

const INDENT = 14;
const MARGIN = 10;
const GAP = 7;
const PADDING = 5;
const LEAST_TEXT_WIDTH = 150;
/** Between the links that leave one child. */
const LINK_SPACING = 5;

/**
 * One term to a row, below its parents. A line runs down from each parent to its last child, and a term is indented
 * past all the lines that reach its row, so that none crosses a box.
 */
export function asOutline(nodes: TermNode[], folded: FoldedGraph, width: number): Layout {
  const { shown, links } = folded;
  const [upward, downward] = [Map.groupBy(links, ({ child }) => child), Map.groupBy(links, ({ parent }) => parent)];
  const boxes = new Map<number, Box>();
  const leftOf = (node: number): number => (boxes.get(node) as Box).x - (boxes.get(node) as Box).width / 2;
  const childrenOf = (node: number): number[] => downward.get(node)?.map(({ child }) => child) ?? [];
  const waiting = shown.filter((node) => !upward.has(node));
  let top = MARGIN;
  for (let node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    const open = [...boxes.keys()].filter((each) => childrenOf(each).some((child) => !boxes.has(child)));
    const left = Math.max(MARGIN, ...open.map((each) => leftOf(each) + INDENT));
    const box = boxOf(nodes[node], Math.max(LEAST_TEXT_WIDTH, width - left - MARGIN - 2 * PADDING));
    boxes.set(node, { ...box, x: left + box.width / 2, y: top + box.height / 2 });
    top += box.height + GAP;
    const ready = childrenOf(node).filter((child) => upward.get(child)?.every(({ parent }) => boxes.has(parent)));
    // Leaves are taken first, which keeps the lines short.
    waiting.push(...ready.sort((a, b) => childrenOf(b).length - childrenOf(a).length));
  }
  const routes = links.map(({ child, parent }): Point[] => {
    const [from, to] = [boxes.get(child) as Box, boxes.get(parent) as Box];
    const lanes = (upward.get(child) ?? []).map((link) => leftOf(link.parent)).sort((a, b) => b - a);
    const spacing = Math.min(LINK_SPACING, from.height / lanes.length);
    const y = from.y + spacing * (lanes.indexOf(leftOf(parent)) - (lanes.length - 1) / 2);
    const x = leftOf(parent) + INDENT / 2 - 1;
    return [
      { x: leftOf(child), y },
      { x, y },
      { x, y: to.y + to.height / 2 },
    ];
  });
  const right = Math.max(...boxes.values().map((box) => box.x + box.width / 2));
  return { ...folded, kind: 'outline', width: right + MARGIN, height: top - GAP + MARGIN, boxes, routes };
}

function boxOf({ name, predicted, reconciled }: TermNode, room: number): Omit<Box, 'x' | 'y'> {
  const lines = wrap(name, room);
  // With room for any marks, so that a decision leaves the layout as it is.
  const scoreWidth = textWidth(hasMoved(predicted, reconciled) ? '  ✓ 0.00 → 0.00 ●' : '  ✓ 0.00 ●');
  const widths = lines.map(textWidth);
  const withScore = widths[widths.length - 1] + scoreWidth;
  const isScoreInline = withScore <= room;
  return {
    lines,
    isScoreInline,
    width: Math.max(...widths, isScoreInline ? withScore : scoreWidth) + 2 * PADDING,
    height: (lines.length + Number(!isScoreInline)) * LINE_HEIGHT + 2 * PADDING,
  };
}
