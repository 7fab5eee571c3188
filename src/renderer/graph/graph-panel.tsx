import type { Core } from 'cytoscape';
import { type ReactElement, useEffectEvent, useLayoutEffect, useRef, useState, useSyncExternalStore } from 'react';
import { CommandButton } from '../parts/command-button.tsx';
import { counted } from '../parts/format.ts';
import { DARK, type Figure, LIGHT } from './appearance.ts';
import { createCanvas, draw, fitToView, linkViewports } from './canvas.ts';
import type { Scope } from './fold.ts';
import { type Size, zoomIn } from './geometry.ts';
import type { Graph } from './use-graph.ts';

const SCOPE_TITLES: Record<Scope, string> = {
  focus: 'Around the term',
  aspect: 'Whole aspect',
  all: 'All likely terms',
};
const SIDES = ['left', 'right'];

const darkMode = matchMedia('(prefers-color-scheme: dark)');

function onThemeChange(notify: () => void): () => void {
  darkMode.addEventListener('change', notify);
  return () => darkMode.removeEventListener('change', notify);
}

interface Props {
  graph: Graph;
  figure: Figure;
  selected: number;
  holdsDecisionsFixed: boolean;
  onSelect(term: number): void;
}

export function GraphPanel({ graph, figure, selected, holdsDecisionsFixed, onSelect }: Props): ReactElement {
  const { nodes, layout, pictures, captions, room } = figure;
  const palette = useSyncExternalStore(onThemeChange, () => darkMode.matches) ? DARK : LIGHT;
  const frame = useRef<HTMLDivElement>(null);
  const [canvases, setCanvases] = useState<Core[]>([]);
  const select = useEffectEvent(onSelect);
  const setRoom = useEffectEvent((size: Size) => graph.setRoom(size));
  const zoom = zoomIn(layout, room);
  const height = Math.max(room.height, Math.floor(zoom * layout.height));

  useLayoutEffect(() => {
    const element = frame.current as HTMLElement;
    const measure = (): void => setRoom({ width: element.clientWidth, height: element.clientHeight });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    const containers = frame.current?.querySelectorAll<HTMLElement>('.canvas') ?? [];
    const made = [...containers].map((container) => createCanvas(container, palette));
    for (const canvas of made) canvas.on('tap', 'node', (event) => select(Number(event.target.id())));
    linkViewports(made);
    setCanvases(made);
    return () => {
      for (const canvas of made) canvas.destroy();
    };
  }, [palette]);

  // The view is fitted to a new graph or a new size. After a decision or a click it stays as the curator has set it.
  const fitted = useRef<{ canvases: Core[]; key: string }>(undefined);
  useLayoutEffect(() => {
    const key = JSON.stringify([figure.title, layout.shown, pictures, room]);
    const isNew = fitted.current?.key !== key || fitted.current.canvases !== canvases;
    fitted.current = { canvases, key };
    for (const [i, canvas] of canvases.slice(0, pictures.length).entries()) {
      if (canvas.destroyed()) continue;
      draw(canvas, figure, pictures[i], palette);
      canvas.getElementById(`${selected}`).addClass('chosen');
      // Where the graph scrolls, that is what the wheel does.
      if (isNew) fitToView(canvas.userZoomingEnabled(height === room.height), layout, zoom, { ...room, height });
    }
    const scroller = frame.current as HTMLElement;
    const y = zoom * (layout.boxes.get(nodes.findIndex(({ term }) => term === selected))?.y ?? 0);
    if (Math.abs(y - scroller.scrollTop - room.height / 2) > 0.45 * room.height)
      scroller.scrollTop = y - room.height / 2;
  }, [canvases, figure, nodes, layout, pictures, room, zoom, height, palette, selected]);

  const violated = pictures[0] === 'agreed' ? 0 : layout.links.filter((link) => link.isViolated).length;
  const summary = `${counted(layout.shown.length, 'term')} and ${counted(violated, 'inconsistent edge')}`;
  const shows = (has: (node: Figure['nodes'][0]) => boolean): boolean => layout.shown.some((i) => has(nodes[i]));
  return (
    <section className="graph-panel" aria-label="Graph">
      <div className="tools">
        <CommandButton command="graphScope">{SCOPE_TITLES[graph.scope]}</CommandButton>
        <CommandButton
          command="graphView"
          aria-pressed={pictures[0] === 'overlaid'}
          disabled={pictures[0] === 'agreed' || graph.scope === 'all'}
        >
          Overlay
        </CommandButton>
        <CommandButton command="compareMethod">Compare</CommandButton>
        <CommandButton command="reconcileAgain" aria-pressed={holdsDecisionsFixed}>
          Reconcile
        </CommandButton>
        <span className="spacer" />
        <CommandButton command="saveSvg" hideKey>
          SVG
        </CommandButton>
        <CommandButton command="savePng" hideKey>
          PNG
        </CommandButton>
      </div>
      <div className="captions">
        {pictures.map((picture) => (
          <h3 key={picture}>{captions[picture]}</h3>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a scrolling region must be reachable by keyboard */}
      <div className="pictures" ref={frame} tabIndex={0}>
        {SIDES.map((side, i) => (
          <div
            key={side}
            className="canvas"
            role="img"
            hidden={i >= pictures.length}
            style={{ height }}
            aria-label={`${captions[pictures[i]]}: graph of ${summary}`}
          />
        ))}
      </div>
      <p className="legend">
        <span className="line">is a</span>
        <span className="line part-of">part of</span>
        <span className="line folded">folded</span>
        {violated > 0 && <span className="line violated">child above parent</span>}
        <span className="box">under threshold</span>
        <span>● in GAF</span>
        {shows((node) => node.isKnown) && <span className="box known">known</span>}
        {shows((node) => node.isForbidden) && <span>⊘ not in this taxon</span>}
      </p>
    </section>
  );
}
