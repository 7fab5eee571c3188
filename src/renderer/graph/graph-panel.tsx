import type { Core } from 'cytoscape';
import {
  type ReactElement,
  useEffect,
  useEffectEvent,
  useLayoutEffect,
  useRef,
  useState,
  useSyncExternalStore,
} from 'react';
import { CommandButton } from '../parts/command-button.tsx';
import { DARK, type Figure, LIGHT, type Picture } from './appearance.ts';
import { createCanvas, draw, fitToView, linkViewports } from './canvas.ts';
import type { Scope } from './fold.ts';

const SCOPE_TITLES: Record<Scope, string> = {
  focus: 'Around the term',
  aspect: 'Whole aspect',
  all: 'All likely terms',
};

interface Props {
  figure: Figure;
  scope: Scope;
  selected: number;
  onSelect(term: number): void;
}

const darkMode = matchMedia('(prefers-color-scheme: dark)');

function onThemeChange(notify: () => void): () => void {
  darkMode.addEventListener('change', notify);
  return () => darkMode.removeEventListener('change', notify);
}

export function GraphPanel({ figure, scope, selected, onSelect }: Props): ReactElement {
  const { nodes, layout, pictures, captions } = figure;
  const palette = useSyncExternalStore(onThemeChange, () => darkMode.matches) ? DARK : LIGHT;
  const frame = useRef<HTMLDivElement>(null);
  const [canvases, setCanvases] = useState<{ canvas: Core; picture: Picture }[]>([]);
  const select = useEffectEvent(onSelect);

  useLayoutEffect(() => {
    const containers = frame.current?.querySelectorAll<HTMLElement>('.canvas') ?? [];
    const made = pictures.map((picture, i) => ({ picture, canvas: createCanvas(containers[i], palette) }));
    for (const { canvas } of made) canvas.on('tap', 'node', (event) => select(Number(event.target.id())));
    linkViewports(made.map(({ canvas }) => canvas));
    setCanvases(made);
    return () => {
      for (const { canvas } of made) canvas.destroy();
    };
  }, [pictures, palette]);

  useLayoutEffect(() => {
    for (const { canvas, picture } of canvases) {
      if (canvas.destroyed()) continue;
      draw(canvas, figure, picture, palette);
      canvas.getElementById(`${selected}`).addClass('chosen');
    }
  }, [canvases, figure, palette, selected]);

  // The view is fitted to a new graph or a new size, and otherwise left as the curator has set it.
  useEffect(() => {
    const observer = new ResizeObserver(() => {
      for (const { canvas } of canvases) if (!canvas.destroyed()) fitToView(canvas.resize(), layout);
    });
    observer.observe(frame.current as HTMLElement);
    return () => observer.disconnect();
  }, [canvases, layout]);

  const violated = layout.links.filter((link) => link.isViolated).length;
  const summary = `${layout.shown.length} terms and ${violated} inconsistent edges`;
  return (
    <section className="graph-panel" aria-label="Graph">
      <div className="row tools">
        <CommandButton command="graphView">{pictures.length > 1 ? 'Side by side' : 'Overlaid'}</CommandButton>
        <CommandButton command="graphScope">{SCOPE_TITLES[scope]}</CommandButton>
        <CommandButton command="compareMethod">Compare</CommandButton>
        <span className="spacer" />
        <CommandButton command="saveSvg" hideKey>
          SVG
        </CommandButton>
        <CommandButton command="savePng" hideKey>
          PNG
        </CommandButton>
      </div>
      <div className="pictures" ref={frame}>
        {pictures.map((picture) => (
          <figure key={picture}>
            <figcaption>{captions[picture]}</figcaption>
            <div className="canvas" role="img" aria-label={`${captions[picture]} graph of ${summary}`} />
          </figure>
        ))}
      </div>
      <p className="legend">
        <span className="line is-a">is a</span>
        <span className="line part-of">part of</span>
        <span className="line folded">+n folded</span>
        <span className="line violated">! child above parent</span>
        <span className="box low">under threshold</span>
        {nodes.some((node) => node.isKnown) && <span className="box known">known</span>}
        {layout.shown.some((node) => nodes[node].isForbidden) && <span>⊘ not in this taxon</span>}
      </p>
    </section>
  );
}
