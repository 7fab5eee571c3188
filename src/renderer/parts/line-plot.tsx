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
  hasDots?: boolean;
  /** The largest values across and up. */
  limits?: [number, number];
}

/** The next number up that five round ticks divide. */
function roundUp(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(value || 1));
  return unit * ([1, 1.5, 2, 2.5, 3, 4, 5, 6, 8].find((each) => each * unit >= value) ?? 10);
}

/** Both axes start at 0. */
export function LinePlot({
  title,
  xLabel,
  yLabel,
  series,
  hasDiagonal,
  hasDots,
  limits = [1, 1],
}: Props): ReactElement {
  const [right, top] = [limits[0], roundUp(limits[1])];
  const label = (value: number): number => Number(value.toPrecision(3));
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
              {label(tick * right)}
            </text>
            <text x={x(0) - 5} y={y(tick) + 4} textAnchor="end">
              {label(tick * top)}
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
            points={points.map(([across, up]) => `${x(across / right)},${y(up / top)}`).join(' ')}
            {...seriesStroke(style)}
          >
            <title>{name}</title>
          </polyline>
        ))}
        {hasDots &&
          series.flatMap(({ name, style, points }) =>
            points.map(([across, up]) => (
              <circle
                key={`${name} ${across}`}
                cx={x(across / right)}
                cy={y(up / top)}
                r={2.5}
                fill={seriesStroke(style).stroke}
              />
            )),
          )}
      </svg>
    </figure>
  );
}
