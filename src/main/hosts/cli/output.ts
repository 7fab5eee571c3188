import type { Output } from '../../engine/base/output.ts';

export interface OutputOptions {
  out: string;
  force?: boolean;
}

export const outputOf = ({ out, force }: OutputOptions): Output => ({ path: out, replace: force });
export const table = (rows: (string | number)[][]): string => rows.map((row) => row.join('\t')).join('\n');
