// Plots as SVG text, for files that are read outside the window.
import * as Plot from '@observablehq/plot';
import { escape as escapeText } from 'html-escaper';
import { parseHTML } from 'linkedom';

const COLOURS = ['#1d5fbf', '#c2410c', '#136c37'];
const [PANEL_WIDTH, PANEL_HEIGHT] = [300, 210];

export interface Panel {
  title: string;
  xLabel: string;
  categories: string[];
  range: [low: number, high: number];
  /** A value for each category, and NaN where there is none. With `low` and `high` it is a line in a band, else bars. */
  series: { values: number[]; low?: number[]; high?: number[] }[];
}

export function panelGrid(panels: Panel[], columns: number): string {
  const [width, height] = [columns * PANEL_WIDTH, Math.ceil(panels.length / columns) * PANEL_HEIGHT];
  const placed = panels.map(
    (panel, i) =>
      `<g transform="translate(${(i % columns) * PANEL_WIDTH} ${Math.floor(i / columns) * PANEL_HEIGHT})">${drawPanel(panel)}</g>\n`,
  );
  const label = escapeText(panels.map(({ title }) => title).join('; '));
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" role="img" aria-label="${label}"><rect width="100%" height="100%" fill="#fff"/>\n${placed.join('')}</svg>\n`;
}

function drawPanel({ title, xLabel, categories, range, series }: Panel): string {
  const x = categories;
  const marks = series.map(({ values, low, high }, i) =>
    low && high
      ? [
          Plot.areaY(values, { x, y1: low, y2: high, fill: COLOURS[i], fillOpacity: 0.2 }),
          Plot.lineY(values, { x, stroke: COLOURS[i], strokeWidth: 2 }),
        ]
      : Plot.barY(values, { x, fill: COLOURS[i] }),
  );
  return Plot.plot({
    document: parseHTML('<html></html>').document,
    width: PANEL_WIDTH,
    height: PANEL_HEIGHT,
    marginTop: 30,
    marginBottom: 38,
    marginLeft: 46,
    x: { type: 'band', domain: categories, label: xLabel },
    y: { domain: range, ticks: 3, grid: true },
    marks: [marks, Plot.text([title], { frameAnchor: 'top', dy: -22, fontSize: 12, fontWeight: 'bold' })],
  }).outerHTML;
}
