import cytoscape, { type Core, type ElementDefinition, type StylesheetJson } from 'cytoscape';

import { type Figure, linkStyle, nodeStyle, type Palette, type Picture } from './appearance.ts';
import type { Box, Layout, Point, Size } from './geometry.ts';
import { FONT_FAMILY, FONT_SIZE, LINE_HEIGHT } from './labels.ts';

export function createCanvas(container: HTMLElement, palette: Palette): Core {
  const text = { color: palette.text, 'font-family': FONT_FAMILY, label: 'data(label)' };
  const style = [
    {
      selector: 'node',
      style: {
        ...text,
        shape: 'round-rectangle',
        width: 'data(width)',
        height: 'data(height)',
        'font-size': FONT_SIZE,
        'line-height': LINE_HEIGHT / FONT_SIZE,
        'text-wrap': 'wrap',
        'text-valign': 'center',
        'background-color': 'data(fill)',
        'border-color': 'data(border)',
        'border-width': 'data(borderWidth)',
      },
    },
    { selector: 'node[?isDashed]', style: { 'border-style': 'dashed' } },
    {
      selector: 'node[?isOutlined]',
      style: { 'outline-width': 2, 'outline-offset': 4, 'outline-color': palette.text },
    },
    {
      selector: 'node.chosen',
      style: {
        'underlay-color': palette.selected,
        'underlay-opacity': 0.85,
        'underlay-padding': 4,
        'underlay-shape': 'round-rectangle',
      },
    },
    {
      selector: 'edge',
      style: {
        ...text,
        width: 'data(width)',
        'font-size': FONT_SIZE - 1,
        'font-weight': 'bold',
        'line-color': 'data(colour)',
        'target-arrow-color': 'data(colour)',
        'arrow-scale': 0.8,
        'curve-style': 'round-segments',
        'edge-distances': 'node-position',
        'segment-radii': 5,
        'source-endpoint': 'data(start)',
        'target-endpoint': 'data(end)',
        'segment-weights': 'data(weights)',
        'segment-distances': 'data(distances)',
        'text-background-color': palette.background,
        'text-background-opacity': 1,
        'text-background-padding': 1,
      },
    },
    { selector: 'edge[?hasArrow]', style: { 'target-arrow-shape': 'triangle' } },
    { selector: 'edge[?isDashed]', style: { 'line-style': 'dashed', 'line-dash-pattern': 'data(dashes)' } },
  ];
  const canvas = cytoscape({
    container,
    style: style as StylesheetJson,
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
    minZoom: 0.1,
    maxZoom: 3,
  });
  // Cytoscape has no option to draw without its cached bitmaps, which blur the labels and cost more than they save here.
  const renderer = (canvas as Core & { renderer(): Record<string, unknown> }).renderer();
  renderer.drawLayeredElements = renderer.drawElements;
  return canvas;
}

export function draw(canvas: Core, figure: Figure, picture: Picture, palette: Palette): void {
  const { nodes, layout } = figure;
  const boxOf = (node: number): Box => layout.boxes.get(node) as Box;
  const boxes = layout.shown.map((node): ElementDefinition => {
    const look = nodeStyle(figure, node, picture, palette);
    const { x, y, width, height } = boxOf(node);
    return {
      data: { ...look, id: `${nodes[node].term}`, label: look.lines.join('\n'), width, height },
      position: { x, y },
    };
  });
  const lines = layout.links.map((link, i): ElementDefinition => {
    const look = linkStyle(layout, link, picture, palette);
    const ends = { source: `${nodes[link.child].term}`, target: `${nodes[link.parent].term}` };
    return {
      data: {
        ...look,
        ...ends,
        ...segments(boxOf(link.child), boxOf(link.parent), layout.routes[i]),
        isDashed: look.dashes.length > 0,
      },
    };
  });
  canvas.batch(() => {
    canvas.elements().remove();
    // The thick links go on top.
    canvas.add([...boxes, ...lines.sort((a, b) => a.data.width - b.data.width)]);
  });
}

/** Cytoscape takes each end from its node's centre, and each bend as a share of the line between the centres and a distance from it. */
function segments(
  from: Point,
  to: Point,
  route: Point[],
): { start: string; end: string; weights: number[]; distances: number[] } {
  const bends = route.slice(1, -1);
  const offset = ({ x, y }: Point, centre: Point): string =>
    `${(x - centre.x).toFixed(1)}px ${(y - centre.y).toFixed(1)}px`;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  return {
    start: offset(route[0], from),
    end: offset(route[route.length - 1], to),
    weights: bends.map(({ x, y }) => ((x - from.x) * dx + (y - from.y) * dy) / length ** 2),
    distances: bends.map(({ x, y }) => ((y - from.y) * dx - (x - from.x) * dy) / length),
  };
}

export function fitToView(canvas: Core, { width, height }: Layout, zoom: number, room: Size): void {
  if (Math.abs(canvas.width() - room.width) > 1 || Math.abs(canvas.height() - room.height) > 1) canvas.resize();
  canvas.viewport({ zoom, pan: { x: (room.width - zoom * width) / 2, y: (room.height - zoom * height) / 2 } });
}

/** Panning or zooming one canvas does the same to the others. */
export function linkViewports(canvases: Core[]): void {
  let isFollowing = false;
  for (const canvas of canvases) {
    canvas.on('viewport', () => {
      if (isFollowing) return;
      isFollowing = true;
      for (const other of canvases)
        if (other !== canvas) other.viewport({ zoom: canvas.zoom(), pan: { ...canvas.pan() } });
      isFollowing = false;
    });
  }
}
