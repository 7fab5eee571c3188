// How nodes and links look, for the canvas and for saved images alike. Nothing is told by colour alone.

import type { TermNode } from '../../main/contract/views.ts';
import { STATUS_MARKS, score } from '../parts/format.ts';
import type { Link } from './fold.ts';
import type { Layout } from './layout.ts';

export type Picture = 'predicted' | 'reconciled' | 'overlaid';

/** What is drawn. When two methods are compared, the other one takes the place of the predictions. */
export interface Figure {
  title: string;
  nodes: TermNode[];
  layout: Layout;
  pictures: Picture[];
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
  ground: '#ffffff',
};
export const DARK = {
  text: '#eef1f5',
  line: '#9aa6b5',
  violated: '#fb923c',
  selected: '#7db4ff',
  low: '#1d2128',
  high: '#27548f',
  ground: '#1d2128',
};
export type Palette = typeof LIGHT;

export const FONT_SIZE = 12;
const LINE_LENGTH = 21;
const NAME_LINES = 3;

export interface NodeStyle {
  lines: string[];
  fill: string;
  borderWidth: number;
  isDashed: boolean;
  isOutlined: boolean;
}

export function nodeStyle(
  { nodes, thresholds }: Figure,
  position: number,
  picture: Picture,
  palette: Palette,
): NodeStyle {
  const node = nodes[position];
  const threshold = picture === 'predicted' ? thresholds.predicted : thresholds.reconciled;
  const value = picture === 'predicted' ? (node.predicted ?? 0) : node.reconciled;
  const [before, after] = [score(node.predicted), score(node.reconciled)];
  const scores =
    picture === 'predicted' ? before : picture === 'reconciled' && before === after ? after : `${before} → ${after}`;
  const marks = picture === 'predicted' ? '' : `${STATUS_MARKS[node.status]}${node.isForbidden ? '⊘' : ''}`;
  return {
    lines: [...wrap(node.name), `${marks} ${node.predicted === null ? 'added' : scores}`.trim()],
    fill: mix(palette.low, palette.high, value),
    borderWidth: value >= threshold ? 2 : 1,
    isDashed: value < threshold,
    isOutlined: node.isKnown,
  };
}

export interface LinkStyle {
  colour: string;
  width: number;
  dashes: number[];
  label: string;
}

const DASHES = { is_a: [], part_of: [7, 4], folded: [2, 3] };

export function linkStyle(link: Link, picture: Picture, palette: Palette): LinkStyle {
  const isMarked = link.isViolated && picture !== 'reconciled';
  const label = [isMarked ? '!' : '', link.hidden > 0 ? `+${link.hidden}` : ''].join(' ').trim();
  return {
    colour: isMarked ? palette.violated : palette.line,
    width: isMarked ? 4 : 1.3,
    dashes: DASHES[link.relation],
    label,
  };
}

/** Breaks at spaces and hyphens, and ends with an ellipsis if the name does not fit. */
function wrap(name: string): string[] {
  const lines = [''];
  for (const piece of name.match(new RegExp(`[^ -]{0,${LINE_LENGTH - 1}}[ -]?`, 'g')) ?? []) {
    if ((lines[lines.length - 1] + piece).trimEnd().length > LINE_LENGTH) lines.push('');
    lines[lines.length - 1] += piece;
  }
  if (lines.length > NAME_LINES) lines[NAME_LINES - 1] = `${lines[NAME_LINES - 1].trimEnd()}…`;
  return lines.slice(0, NAME_LINES).map((line) => line.trimEnd());
}

function mix(from: string, to: string, share: number): string {
  const channel = (colour: string, at: number): number => Number.parseInt(colour.slice(at, at + 2), 16);
  return `rgb(${[1, 3, 5].map((at) => Math.round(channel(from, at) * (1 - share) + channel(to, at) * share))})`;
}
