// Wording that the window and the command line share.
import type { Citation, NameEdit } from './inputs.ts';
import type { RowEffect } from './views.ts';

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function citationInWords(citation: Citation | undefined): string {
  return citation
    ? `${citation.evidence} ${citation.reference}${citation.withFrom && ` with ${citation.withFrom}`}`
    : '';
}

export function namesInWords(names: NameEdit | undefined): string {
  const { product, symbol, ec } = names ?? {};
  const numbers = ec && (ec.map((each) => `EC ${each}`).join(' ') || 'no EC number');
  return [product && `“${product}”`, symbol === '' ? 'no symbol' : symbol, numbers].filter(Boolean).join(', ');
}

export function effectInWords({ gained, lost, altered }: RowEffect): string {
  if (gained + lost + altered === 0) return 'The GAF stays as it is.';
  const [more, fewer, other] = [gained, lost, altered].map((count) => count.toLocaleString('en'));
  return `Rows of the GAF: ${more} gained, ${fewer} lost, ${other} altered.`;
}

/** Never rounds up, which could show a threshold's own value on a term that does not reach it. */
export function scoreInWords(score: number): string {
  if (score > 0 && score + 1e-7 < 0.01) return score.toExponential().replace(/\.\d+/, '');
  // The margin is for single precision, which holds 0.7 as 0.69999999.
  return (Math.floor((score + 1e-7) * 100) / 100).toFixed(2);
}
