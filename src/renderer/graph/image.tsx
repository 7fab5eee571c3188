import type { ReactElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';

import { type Figure, LIGHT, linkStyle, nodeStyle, type Picture } from './appearance.ts';
import type { Layout, Box as Place } from './geometry.ts';
import { FONT_FAMILY, FONT_SIZE, LINE_HEIGHT, textWidth } from './labels.ts';

const HEADER = 52;
const GAP = 24;
const MIN_PANEL_WIDTH = 260;
/** The title is larger than the labels, and bold. */
const TITLE_SCALE = 1.4;
const PNG_SCALE = 2;
const MAX_PNG_SIDE = 16_000;

/** The graph as it is on screen, in the light colours that suit a page. React escapes every name. */
export function toSvg(figure: Figure): string {
  const { title, layout, pictures, captions } = figure;
  const panel = Math.max(MIN_PANEL_WIDTH, layout.width) + GAP;
  const size = {
    width: Math.max(pictures.length * panel, TITLE_SCALE * textWidth(title) + GAP),
    height: HEADER + layout.height,
  };
  return renderToStaticMarkup(
    <svg xmlns="http://www.w3.org/2000/svg" {...size} fontFamily={FONT_FAMILY} fontSize={FONT_SIZE} fill={LIGHT.text}>
      <title>{title}</title>
      <marker
        id="arrow"
        viewBox="0 0 8 8"
        refX="8"
        refY="4"
        markerWidth="9"
        markerHeight="9"
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <path d="M0 0 8 4 0 8z" fill={LIGHT.line} />
      </marker>
      <rect {...size} fill={LIGHT.background} />
      <text x="8" y="20" fontSize="14" fontWeight="bold">
        {title}
      </text>
      {pictures.map((picture, i) => (
        <g key={picture} transform={`translate(${i * panel} ${HEADER})`}>
          <text x="8" y="-8" fontWeight="bold">
            {captions[picture]}
          </text>
          <Links layout={layout} picture={picture} />
          {layout.shown.map((node) => (
            <Box key={node} figure={figure} position={node} picture={picture} />
          ))}
        </g>
      ))}
    </svg>,
  );
}

function Links({ layout, picture }: { layout: Layout; picture: Picture }): ReactElement[] {
  return layout.links.map((link, i) => {
    const { colour, width, dashes, label, hasArrow } = linkStyle(layout, link, picture, LIGHT);
    const points = layout.routes[i];
    const path = points.map(({ x, y }) => `${x},${y}`).join(' ');
    return (
      <g key={path}>
        <polyline
          points={path}
          fill="none"
          stroke={colour}
          strokeWidth={width}
          strokeDasharray={dashes.join(' ')}
          markerEnd={hasArrow ? 'url(#arrow)' : undefined}
        />
        <text
          {...points[1]}
          dx="5"
          dy="4"
          fontWeight="bold"
          stroke={LIGHT.background}
          strokeWidth="3"
          paintOrder="stroke"
        >
          {label}
        </text>
      </g>
    );
  });
}

function Box({ figure, position, picture }: { figure: Figure; position: number; picture: Picture }): ReactElement {
  const node = figure.nodes[position];
  const place = figure.layout.boxes.get(position) as Place;
  const { lines, fill, border, borderWidth, isDashed, isOutlined } = nodeStyle(figure, position, picture, LIGHT);
  const box = (margin: number): object => {
    const [width, height] = [place.width + 2 * margin, place.height + 2 * margin];
    return { x: -width / 2, y: -height / 2, width, height, rx: 8 + margin };
  };
  return (
    <g transform={`translate(${place.x} ${place.y})`}>
      <title>{`${node.goId} ${node.name}`}</title>
      {isOutlined && <rect {...box(4)} fill="none" stroke={LIGHT.text} strokeWidth="2" />}
      <rect
        {...box(0)}
        fill={fill}
        stroke={border}
        strokeWidth={borderWidth}
        strokeDasharray={isDashed ? '4 2' : undefined}
      />
      {lines
        .map((line, i) => ({ line, y: (i - (lines.length - 1) / 2) * LINE_HEIGHT + 4 }))
        .map(({ line, y }) => (
          <text key={y} y={y} textAnchor="middle">
            {line}
          </text>
        ))}
    </g>
  );
}

export async function toPng(svg: string): Promise<Uint8Array<ArrayBuffer>> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  await image.decode();
  const scale = Math.min(PNG_SCALE, MAX_PNG_SIDE / Math.max(image.width, image.height));
  const canvas = new OffscreenCanvas(image.width * scale, image.height * scale);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}
