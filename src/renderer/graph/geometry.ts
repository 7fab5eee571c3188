import type { FoldedGraph } from './fold.ts';

/** At this zoom the labels are 11 pixels high. */
export const LEGIBLE_ZOOM = 0.92;
export const MAX_ZOOM = 1.35;

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** The point is its centre. */
export interface Box extends Point, Size {
  /** Of the name. */
  lines: string[];
  /** The score follows the name's last line, and takes none of its own. */
  isScoreInline: boolean;
}

/** Both pictures of a protein use this one layout. */
export interface Layout extends FoldedGraph, Size {
  kind: 'layers' | 'outline';
  boxes: Map<number, Box>;
  /** For each link, from the edge of the child's box to that of the parent's. */
  routes: Point[][];
}

/** An outline is never shrunk to fit in height: it scrolls. */
export function zoomIn({ kind, width, height }: Layout, room: Size): number {
  const toFit = room.height / height;
  return Math.min(MAX_ZOOM, room.width / width, kind === 'outline' ? Math.max(LEGIBLE_ZOOM, toFit) : toFit);
}
