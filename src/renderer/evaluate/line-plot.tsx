import type { ReactElement } from 'react';

const [WIDTH, HEIGHT, LEFT, BOTTOM, MARGIN] = [360, 250, 42, 36, 10];
const TICKS = [0, 0.2, 0.4, 0.6, 0.8, 1];
const DASHES = ['', '7 3', '2 3', '9 3 2 3'];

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
}

/** Both axes run from 0 to 1. */
export function LinePlot({ title, xLabel, yLabel, series, hasDiagonal }: Props): ReactElement {
  const x = (value: number): number => LEFT + value * (WIDTH - LEFT - MARGIN);
  const y = (value: number): number => HEIGHT - BOTTOM - value * (HEIGHT - BOTTOM - MARGIN);
  return (
    <figure className="plot">
      <figcaption>{title}</figcaption>
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={title}>
        {TICKS.map((tick) => (
          <g key={tick}>
            <path className="grid" d={`M${x(0)} ${y(tick)}H${x(1)}M${x(tick)} ${y(0)}V${y(1)}`} />
            <text x={x(tick)} y={y(0) + 14} textAnchor="middle">
              {tick}
            </text>
            <text x={x(0) - 5} y={y(tick) + 4} textAnchor="end">
              {tick}
            </text>
          </g>
        ))}
        {hasDiagonal && <path className="axis" d={`M${x(0)} ${y(0)}L${x(1)} ${y(1)}`} />}
        <text x={x(0.5)} y={HEIGHT - 4} textAnchor="middle">
          {xLabel}
        </text>
        <text transform={`translate(11 ${y(0.5)}) rotate(-90)`} textAnchor="middle">
          {yLabel}
        </text>
        {series.map(({ name, style, points }) => (
          <polyline
            key={name}
            points={points.map(([across, up]) => `${x(across)},${y(up)}`).join(' ')}
            {...seriesStroke(style)}
          >
            <title>{name}</title>
          </polyline>
        ))}
      </svg>
    </figure>
  );
}
