export const FONT_SIZE = 12;
export const FONT_FAMILY = 'system-ui, sans-serif';
export const LINE_HEIGHT = 14;

const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
ruler.font = `${FONT_SIZE}px ${FONT_FAMILY}`;

export const textWidth = (text: string): number => ruler.measureText(text).width;

/** Breaks at spaces. Only a word too long for a line breaks after its hyphens, and no name is ever cut short. */
export function wrap(name: string, width: number): string[] {
  const pieces = name
    .split(/(?<= )/)
    .flatMap((word) => (textWidth(word.trimEnd()) > width ? word.split(/(?<=[a-z)][-/])/i) : word));
  const lines: string[] = [];
  for (const piece of pieces) {
    const joined = `${lines.at(-1)}${piece}`;
    if (lines.length > 0 && textWidth(joined.trimEnd()) <= width) lines[lines.length - 1] = joined;
    else lines.push(piece);
  }
  return lines.map((line) => line.trimEnd());
}
