import { Graph, layout } from '@dagrejs/dagre';
import type { ReactElement } from 'react';
import type { RecallResult } from '../../main/contract/evaluation.ts';

const BOX = { width: 156, height: 36 };

/** An arrow from each method to those that it beats, less the arrows that others imply. */
export function SignificanceGraph({
  methods,
  result: { wins, precision },
}: {
  methods: string[];
  result: RecallResult;
}): ReactElement {
  if (wins.length === 0) return <p>No difference is significant.</p>;
  const beats = (winner: number, loser: number): boolean =>
    wins.some((win) => win.winner === winner && win.loser === loser);
  const direct = wins.filter(
    ({ winner, loser }) => !methods.some((_, between) => beats(winner, between) && beats(between, loser)),
  );
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 6, edgesep: 4, ranksep: 44, marginx: 4, marginy: 4 });
  const involved = [...new Set(direct.flatMap(({ winner, loser }) => [winner, loser]))];
  for (const method of involved) graph.setNode(`${method}`, { ...BOX });
  for (const { winner, loser } of direct) graph.setEdge(`${winner}`, `${loser}`, {});
  layout(graph);
  const { width, height } = graph.graph();
  const summary = direct.map(({ winner, loser }) => `${methods[winner]} beats ${methods[loser]}`).join(', ');
  return (
    <svg
      className="significance"
      viewBox={`0 0 ${width} ${height}`}
      style={{ maxWidth: width }}
      role="img"
      aria-label={summary}
    >
      <marker id="beats" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="6" markerHeight="6" orient="auto">
        <path d="M0 0 8 4 0 8z" fill="var(--muted)" />
      </marker>
      {direct.map(({ winner, loser, p }) => {
        const [from, to] = [winner, loser].map((method) => graph.node(`${method}`));
        const bends: { x: number; y: number }[] = graph.edge(`${winner}`, `${loser}`).points.slice(2, -2);
        const points = [{ x: from.x + BOX.width / 2, y: from.y }, ...bends, { x: to.x - BOX.width / 2, y: to.y }];
        return (
          <polyline
            key={`${winner} ${loser}`}
            className="axis"
            markerEnd="url(#beats)"
            points={points.map(({ x, y }) => `${x},${y}`).join(' ')}
          >
            <title>{`${methods[winner]} beats ${methods[loser]}, p = ${p.toExponential(1)}`}</title>
          </polyline>
        );
      })}
      {involved.map((i) => (
        <g key={i} transform={`translate(${graph.node(`${i}`).x} ${graph.node(`${i}`).y})`} textAnchor="middle">
          <rect x={-BOX.width / 2} y={-BOX.height / 2} {...BOX} rx="6" />
          <text y="-3">{methods[i]}</text>
          <text y="12">{precision[i].toFixed(2)}</text>
        </g>
      ))}
    </svg>
  );
}
