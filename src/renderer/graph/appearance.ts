// How nodes and links look, for the canvas and for saved images alike. Nothing is told by colour alone.

import { hasMoved } from '../../main/contract/review.ts';
import type { TermNode } from '../../main/contract/views.ts';
import { STATUS_MARKS, score } from '../parts/format.ts';
import type { Link } from './fold.ts';
import type { Box, Layout, Size } from './geometry.ts';

export type Picture = 'predicted' | 'reconciled' | 'overlaid' | 'agreed';

/** What is drawn. When two methods are compared, the other one takes the place of the predictions. */
export interface Figure {
  title: string;
  nodes: TermNode[];
  layout: Layout;
  pictures: Picture[];
  /** Of each picture, on screen. */
  room: Size;
  captions: Record<Picture, string>;
  /** Below these, a term's border is dashed. */
  thresholds: { predicted: number; reconciled: number };
}

export const LIGHT = {
  text: '#16202b',
  line: '#5c6877',
  violated: '#c2410c',
  selected: '#1d5fbf',
  low: '#ffffff',
  high: '#9cc3f2',
  background: '#ffffff',
};
export const DARK = {
  text: '#eef1f5',
  line: '#9aa6b5',
  violated: '#fb923c',
  selected: '#7db4ff',
  low: '#1d2128',
  high: '#27548f',
  background: '#1d2128',
};
export type Palette = typeof LIGHT;

export interface NodeStyle {
  lines: string[];
  fill: string;
  border: string;
  borderWidth: number;
  isDashed: boolean;
  isOutlined: boolean;
}

export function nodeStyle(
  { nodes, layout, thresholds }: Figure,
  position: number,
  picture: Picture,
  palette: Palette,
): NodeStyle {
  const node = nodes[position];
  const { lines, isScoreInline } = layout.boxes.get(position) as Box;
  const isBefore = picture === 'predicted';
  const value = isBefore ? (node.predicted ?? 0) : node.reconciled;
  const isUnder = value < Math.fround(isBefore ? thresholds.predicted : thresholds.reconciled);
  const showsMove = !isBefore && hasMoved(node.predicted, node.reconciled);
  const scores = isBefore ? score(node.predicted) : describeScores(node);
  const marked = [STATUS_MARKS[node.status], node.isForbidden && '⊘', scores, node.isExported && '●'];
  const last = isBefore ? scores : marked.filter(Boolean).join(' ');
  return {
    lines: isScoreInline ? lines.with(-1, `${lines.at(-1)}  ${last}`) : [...lines, last],
    fill: mix(palette.low, palette.high, value),
    border: showsMove ? palette.violated : palette.line,
    borderWidth: showsMove ? 2.5 : 1.2,
    isDashed: isUnder,
    isOutlined: node.isKnown,
  };
}

function describeScores({ predicted, reconciled }: TermNode): string {
  if (predicted === null && reconciled === 0) return '–';
  return hasMoved(predicted, reconciled) ? `${score(predicted)} → ${score(reconciled)}` : score(reconciled);
}

export interface LinkStyle {
  colour: string;
  width: number;
  dashes: number[];
  label: string;
  hasArrow: boolean;
}

const DASHES = { is_a: [], part_of: [5, 3], folded: [1.5, 2.5] };

export function linkStyle({ kind }: Layout, link: Link, picture: Picture, palette: Palette): LinkStyle {
  const isMarked = link.isViolated && (picture === 'predicted' || picture === 'overlaid');
  const label = [isMarked ? '!' : '', link.hidden > 0 ? `+${link.hidden}` : ''].join(' ').trim();
  return {
    colour: isMarked ? palette.violated : palette.line,
    width: isMarked ? 4 : 1.3,
    dashes: DASHES[link.relation],
    // An outline has no room for either.
    label: kind === 'outline' ? '' : label,
    hasArrow: kind !== 'outline',
  };
}

function mix(from: string, to: string, share: number): string {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return `rgb(${[1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share))})`;
}
