// Plots as SVG text, for files that are read outside the window.
import { escape as escapeText } from 'html-escaper';

const COLOURS = ['#1d5fbf', '#c2410c', '#136c37'];
const [PANEL_WIDTH, PANEL_HEIGHT] = [300, 210];
const [LEFT, TOP, RIGHT, BOTTOM] = [46, 26, PANEL_WIDTH - 10, PANEL_HEIGHT - 38];

export interface Panel {
  title: string;
  xLabel: string;
  categories: string[];
  range: [low: number, high: number];
  /** A value for each category, and NaN where there is none. With `low` and `high` it is a line in a band. */
  series: { values: number[]; low?: number[]; high?: number[] }[];
}

export function panelGrid(panels: Panel[], columns: number): string {
  const [width, height] = [columns * PANEL_WIDTH, Math.ceil(panels.length / columns) * PANEL_HEIGHT];
  const placed = panels.map(
    (panel, i) =>
      `<g transform="translate(${(i % columns) * PANEL_WIDTH} ${Math.floor(i / columns) * PANEL_HEIGHT})">${drawPanel(panel)}</g>\n`,
  );
  const label = escapeText(panels.map(({ title }) => title).join('; '));
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" role="img" aria-label="${label}" font-family="sans-serif" font-size="10" text-anchor="middle"><rect width="100%" height="100%" fill="#fff"/>\n${placed.join('')}</svg>\n`;
}

function drawPanel({ title, xLabel, categories, range: [low, high], series }: Panel): string {
  const step = (RIGHT - LEFT) / categories.length;
  const x = (category: number): number => Math.round(LEFT + (category + 0.5) * step);
  const y = (value: number): number => Math.round(BOTTOM - ((value - low) / (high - low || 1)) * (BOTTOM - TOP));
  const text = (across: number, down: number, content: string, more = ''): string =>
    `<text x="${across}" y="${down}"${more}>${escapeText(content)}</text>`;
  const points = (values: number[]): string[] =>
    values.flatMap((value, i) => (Number.isNaN(value) ? [] : `${x(i)},${y(value)}`));
  const grid = [low, (low + high) / 2, high].map(
    (tick) =>
      `<path d="M${LEFT} ${y(tick)}H${RIGHT}" stroke="#d5dae1"/>${text(LEFT - 4, y(tick) + 3, tick.toLocaleString('en'), ' text-anchor="end"')}`,
  );
  const marks = series.map((each, i) =>
    each.low && each.high
      ? `<polygon points="${[...points(each.low), ...points(each.high).reverse()].join(' ')}" fill="${COLOURS[i]}" opacity=".2"/><polyline points="${points(each.values).join(' ')}" fill="none" stroke="${COLOURS[i]}" stroke-width="2"/>`
      : `<path d="${each.values.map((value, at) => `M${x(at)} ${BOTTOM}V${y(value)}`).join('')}" stroke="${COLOURS[i]}" stroke-width="${Math.floor(0.8 * step)}"/>`,
  );
  const middle = (LEFT + RIGHT) / 2;
  return [
    text(middle, 15, title, ' font-size="12" font-weight="bold"'),
    ...grid,
    ...marks,
    ...categories.map((category, i) => text(x(i), BOTTOM + 13, category)),
    text(middle, BOTTOM + 28, xLabel),
  ].join('');
}
