import { useMemo, useRef, useState } from 'react';
import { METHODS } from '../../main/contract/methods.ts';
import type { ProjectInfo, ProteinView } from '../../main/contract/views.ts';
import type { CommandHandlers } from '../app/commands.ts';
import { call } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { baseName } from '../parts/format.ts';
import type { Figure, Picture } from './appearance.ts';
import { SCOPES, type Scope } from './fold.ts';
import { type Layout, layOutAround } from './layout.ts';

const SIDE_BY_SIDE: Picture[] = ['predicted', 'reconciled'];
const OVERLAID: Picture[] = ['overlaid'];

/** Roughly the room that the review screen leaves for the graph. */
const GRAPH_SHARE = 0.5;
const CHROME_HEIGHT = 220;

interface Graph {
  figure: Figure | undefined;
  scope: Scope;
  commands: CommandHandlers;
}

/** The graph around one term of a protein, and the commands that change or save it. */
export function useGraph(
  project: ProjectInfo,
  protein: ProteinView | undefined,
  focus: number | undefined,
  selected: number | undefined,
): Graph {
  const [pictures, setPictures] = useState(SIDE_BY_SIDE);
  const [scope, setScope] = useState<Scope>('focus');
  const last = useRef<{ key: string; layout: Layout }>(undefined);
  const { method, methods, threshold, predictedThreshold } = project;
  const figure = useMemo((): Figure | undefined => {
    const other = protein?.comparedWith;
    const nodes = protein?.nodes.map((node) => (other ? { ...node, predicted: node.compared ?? null } : node)) ?? [];
    const [position, chosen] = [focus ?? selected, selected].map((term) =>
      nodes.findIndex((node) => node.term === term),
    );
    if (!protein || position < 0) return undefined;
    // Choosing a term that is drawn keeps the layout. Any other term gets a layout around itself.
    const room = {
      width: (GRAPH_SHARE * window.innerWidth) / pictures.length,
      height: window.innerHeight - CHROME_HEIGHT,
    };
    const around = layOutAround(nodes, position, scope, room);
    const fresh = around.shown.includes(chosen) ? around : layOutAround(nodes, chosen, scope, room);
    // A decision leaves the same graph, which then keeps its pan and zoom.
    const key = JSON.stringify([protein.protein, fresh.shown, fresh.links]);
    if (last.current?.key !== key) last.current = { key, layout: fresh };
    const [before, after] = other ? [METHODS[other].title, METHODS[method].title] : ['Predicted', 'Reconciled'];
    return {
      title: protein.id,
      nodes,
      pictures,
      layout: last.current.layout,
      captions: { predicted: before, reconciled: after, overlaid: `${before} → ${other ? after : 'reconciled'}` },
      thresholds: {
        predicted: (other && methods[other]?.threshold) ?? predictedThreshold,
        reconciled: threshold,
      },
    };
  }, [protein, focus, selected, scope, pictures, method, methods, threshold, predictedThreshold]);

  const save = async (format: 'svg' | 'png'): Promise<void> => {
    if (!protein || !figure) return;
    const { toPng, toSvg } = await import('./image.tsx');
    const svg = toSvg(figure);
    const bytes = format === 'svg' ? new TextEncoder().encode(svg) : await toPng(svg);
    const file = await call('pickDestination', { name: `${protein.exportId}.${format}` });
    if (!file) return;
    await call('saveImage', { file, bytes });
    say(`Saved ${baseName(file)}.`);
  };
  const commands = {
    graphView: () => setPictures(pictures === OVERLAID ? SIDE_BY_SIDE : OVERLAID),
    graphScope: () => setScope(SCOPES[(SCOPES.indexOf(scope) + 1) % SCOPES.length]),
    saveSvg: () => save('svg'),
    savePng: () => save('png'),
  };
  return { figure, scope, commands };
}
