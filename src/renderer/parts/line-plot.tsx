import * as Plot from '@observablehq/plot';
import type { ReactElement } from 'react';

const DASHES = ['none', '7 3', '2 3', '9 3 2 3'];

export interface Series {
  name: string;
  /** Picks its colour and dashes. */
  style: number;
  points: [x: number, y: number][];
}

export function seriesStroke(style: number): {
  stroke: string;
  strokeDasharray: string;
  strokeWidth: number;
  fill: string;
} {
  return {
    stroke: `var(--series-${style % 6})`,
    strokeDasharray: DASHES[style % DASHES.length],
    strokeWidth: 2,
    fill: 'none',
  };
}

interface Props {
  title: string;
  xLabel: string;
  yLabel: string;
  series: Series[];
  hasDiagonal?: boolean;
  hasDots?: boolean;
  /** The largest x and y. */
  limits?: [number, number];
}

/** Both axes start at 0. */
export function LinePlot(props: Props): ReactElement {
  return (
    <figure className="plot">
      <figcaption>{props.title}</figcaption>
      <div role="img" aria-label={props.title} ref={(frame) => frame?.replaceChildren(draw(props))} />
    </figure>
  );
}

function draw({ xLabel, yLabel, series, hasDiagonal, hasDots, limits = [1, 1] }: Props): Element {
  const plot = Plot.plot({
    width: 420,
    height: 280,
    marginLeft: 48,
    marginBottom: 36,
    marginTop: 10,
    grid: true,
    x: { domain: [0, limits[0]], ticks: 5, label: xLabel, labelAnchor: 'center', labelArrow: false },
    y: { domain: [0, limits[1]], ticks: 5, nice: true, label: yLabel, labelAnchor: 'center', labelArrow: false },
    marks: [
      hasDiagonal ? Plot.link([0], { x1: 0, y1: 0, x2: 1, y2: 1, strokeOpacity: 0.4 }) : null,
      series.map(({ name, style, points }) =>
        Plot.line(points, { ...seriesStroke(style), title: () => name, marker: hasDots ? 'dot' : undefined }),
      ),
    ],
  });
  // A screen reader announces the frame's title, and not each mark.
  plot.ariaHidden = 'true';
  return plot;
}
