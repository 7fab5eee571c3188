import type { Aspect, ReviewKind, Status } from '../../main/contract/review.ts';
import { scoreInWords } from '../../main/contract/words.ts';

export const ASPECT_TITLES: Record<Aspect, string> = {
  MF: 'Molecular function',
  BP: 'Biological process',
  CC: 'Cellular component',
};
export const STATUS_MARKS: Record<Status, string> = {
  undecided: '',
  accepted: '✓',
  rejected: '✗',
  deferred: '?',
  dismissed: '–',
  returned: '↩',
};
export const REVIEW_TITLES: Record<ReviewKind, string> = {
  bulk: 'in bulk',
  file: 'from a table',
  term: 'on review',
  alignment: 'with the alignment checked',
  added: 'with own evidence',
};

export const whole: (count: number) => string = new Intl.NumberFormat('en').format;
export const percent = (share: number): string => `${Math.round(100 * share)}%`;
export const baseName = (path: string): string => path.split(/[\\/]/).at(-1) ?? path;
export const stemOf = (path: string): string => baseName(path).replace(/(\.\w+)?(\.gz)?$/, '');
export const goRelease = (version: string): string => `GO ${version.replace(/^releases\//, '')}`;
export const when = (time: string): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function score(value: number | null): string {
  return value === null ? '–' : scoreInWords(value);
}

export function duration(seconds: number): string {
  return seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
}

export { counted } from '../../main/contract/words.ts';
