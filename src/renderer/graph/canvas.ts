import cytoscape, { type Core, type ElementDefinition, type StylesheetJson } from 'cytoscape';

import { type Figure, FONT_SIZE, linkStyle, nodeStyle, type Palette, type Picture } from './appearance.ts';
import { type Layout, NODE_HEIGHT, NODE_WIDTH, type Point } from './layout.ts';

const MAX_FIT_ZOOM = 1.25;

export function createCanvas(container: HTMLElement, palette: Palette): Core {
  const text = { color: palette.text, 'font-family': getComputedStyle(container).fontFamily, label: 'data(label)' };
  const style = [
    {
      selector: 'node',
      style: {
        ...text,
        shape: 'round-rectangle',
        width: NODE_WIDTH,
        height: NODE_HEIGHT,
        'font-size': FONT_SIZE,
        'line-height': 1.12,
        'text-wrap': 'wrap',
        'text-valign': 'center',
        'background-color': 'data(fill)',
        'border-color': palette.line,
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
        'underlay-padding': 6,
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
        'target-arrow-shape': 'triangle',
        'arrow-scale': 0.8,
        'curve-style': 'round-segments',
        'edge-distances': 'node-position',
        'segment-weights': 'data(weights)',
        'segment-distances': 'data(distances)',
        'text-background-color': palette.ground,
        'text-background-opacity': 1,
        'text-background-padding': 1,
      },
    },
    { selector: 'edge[?isDashed]', style: { 'line-style': 'dashed', 'line-dash-pattern': 'data(dashes)' } },
  ];
  return cytoscape({
    container,
    style: style as StylesheetJson,
    autoungrabify: true,
    autounselectify: true,
    boxSelectionEnabled: false,
    minZoom: 0.1,
    maxZoom: 3,
  });
}

export function draw(canvas: Core, figure: Figure, picture: Picture, palette: Palette): void {
  const { nodes, layout } = figure;
  const centre = (node: number): Point => layout.centres.get(node) as Point;
  const boxes = layout.shown.map((node): ElementDefinition => {
    const look = nodeStyle(figure, node, picture, palette);
    return {
      data: { ...look, id: `${nodes[node].term}`, label: look.lines.join('\n') },
      position: { ...centre(node) },
    };
  });
  const lines = layout.links.map((link, i): ElementDefinition => {
    const look = linkStyle(link, picture, palette);
    const ends = { source: `${nodes[link.child].term}`, target: `${nodes[link.parent].term}` };
    return {
      data: {
        ...look,
        ...ends,
        ...segments(centre(link.child), centre(link.parent), layout.bends[i]),
        isDashed: look.dashes.length > 0,
      },
    };
  });
  canvas.batch(() => {
    canvas.elements().remove();
    canvas.add([...boxes, ...lines]);
  });
}

/** Cytoscape takes each bend as a share of the straight line and a distance from it. */
function segments(from: Point, to: Point, bends: Point[]): { weights: number[]; distances: number[] } {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  return {
    weights: bends.map(({ x, y }) => ((x - from.x) * dx + (y - from.y) * dy) / length ** 2),
    distances: bends.map(({ x, y }) => ((y - from.y) * dx - (x - from.x) * dy) / length),
  };
}

export function fitToView(canvas: Core, { width, height }: Layout): void {
  const zoom = Math.min(MAX_FIT_ZOOM, canvas.width() / width, canvas.height() / height);
  canvas.viewport({ zoom, pan: { x: (canvas.width() - zoom * width) / 2, y: (canvas.height() - zoom * height) / 2 } });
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
