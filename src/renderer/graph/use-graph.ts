import { useRef, useState } from 'react';
import { METHODS } from '../../main/contract/methods.ts';
import type { ProjectInfo, ProteinView } from '../../main/contract/views.ts';
import { call } from '../app/engine.ts';
import { say } from '../app/messages.tsx';
import { baseName } from '../parts/format.ts';
import type { Figure, Picture } from './appearance.ts';
import { type FoldedGraph, SCOPES, type Scope } from './fold.ts';
import type { Size } from './geometry.ts';
import { differ, layOutAround } from './layout.ts';

/** Until the graph has been on screen. */
const FIRST_ROOM = { width: 680, height: 520 };

export interface Graph {
  /** It is laid out only when it is asked for. */
  figure(): Figure | undefined;
  scope: Scope;
  /** Of all the pictures together. */
  setRoom(room: Size): void;
  commands: Record<'graphView' | 'graphScope' | 'saveSvg' | 'savePng', () => unknown>;
}

/** The graph around one term of a protein, and the commands that change or save it. */
export function useGraph(
  project: ProjectInfo,
  protein: ProteinView | undefined,
  focus: number | undefined,
  selected: number | undefined,
): Graph {
  const [isOverlaid, setOverlaid] = useState(false);
  const [scope, setScope] = useState<Scope>('focus');
  const [room, setRoom] = useState(FIRST_ROOM);
  const last = useRef<{ inputs: unknown[]; figure: Figure | undefined }>(undefined);

  const compose = (): Figure | undefined => {
    const other = protein?.comparedWith;
    const nodes = protein?.nodes.map((node) => (other ? { ...node, predicted: node.compared ?? null } : node)) ?? [];
    const [position, chosen] = [focus ?? selected, selected].map((term) =>
      nodes.findIndex((node) => node.term === term),
    );
    if (!protein || position < 0) return undefined;
    const picturesOf = (graph: FoldedGraph): Picture[] => {
      if (!other && !differ(nodes, graph)) return ['agreed'];
      // All of a protein's terms need the whole width.
      return isOverlaid || scope === 'all' ? ['overlaid'] : ['predicted', 'reconciled'];
    };
    const roomFor = (graph: FoldedGraph): Size => ({ ...room, width: room.width / picturesOf(graph).length });
    // Choosing a term that is drawn keeps the layout. Any other term gets a layout around itself.
    const around = layOutAround(nodes, position, scope, roomFor);
    const layout = around.shown.includes(chosen) ? around : layOutAround(nodes, chosen, scope, roomFor);
    const [before, after] = other ? [METHODS[other].title, METHODS[project.method].title] : ['Predicted', 'Reconciled'];
    return {
      title: [protein.id, protein.name].join(' ').trim(),
      nodes,
      layout,
      pictures: picturesOf(layout),
      room: roomFor(layout),
      captions: {
        predicted: before,
        reconciled: after,
        overlaid: `${before} → ${other ? after : 'reconciled'}`,
        agreed: 'Predicted and reconciled agree',
      },
      thresholds: {
        predicted: (other && project.methods[other]?.threshold) ?? project.predictedThreshold,
        reconciled: project.threshold,
      },
    };
  };
  const figure = (): Figure | undefined => {
    const inputs = [project, protein, focus, selected, scope, isOverlaid, room.width, room.height];
    if (!last.current?.inputs.every((each, i) => each === inputs[i])) last.current = { inputs, figure: compose() };
    return last.current.figure;
  };

  const save = async (format: 'svg' | 'png'): Promise<void> => {
    const shown = figure();
    if (!protein || !shown) return;
    const { toPng, toSvg } = await import('./image.tsx');
    const svg = toSvg(shown);
    const bytes = format === 'svg' ? new TextEncoder().encode(svg) : await toPng(svg);
    const file = await call('pickDestination', { name: `${protein.exportId}.${format}` });
    if (!file) return;
    await call('saveImage', { file, bytes });
    say(`Saved ${baseName(file)}.`);
  };
  const commands = {
    graphView: () => setOverlaid(!isOverlaid),
    graphScope: () => setScope(SCOPES[(SCOPES.indexOf(scope) + 1) % SCOPES.length]),
    saveSvg: () => save('svg'),
    savePng: () => save('png'),
  };
  return { figure, scope, setRoom, commands };
}
