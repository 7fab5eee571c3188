export interface RuleResult {
  rule: string;
  requirement: string;
  failures: number;
  example?: string;
  /** GO drops a row that fails it, and does not only warn. */
  drops: boolean;
  /** Why some or all of it could not be checked. */
  unchecked?: string;
}

export interface RowProblem {
  line: number;
  rule: string;
  drops: boolean;
  message: string;
}

export interface Validation {
  rows: number;
  dropped: number;
  /** The rows that GO would keep, with a warning. */
  warned: number;
  rules: RuleResult[];
  /** By line, and for each rule its first `LISTED_PROBLEMS` at most. */
  problems: RowProblem[];
}

export const LISTED_PROBLEMS = 1000;

export function outcomeOf({ failures, drops, unchecked }: RuleResult): 'error' | 'warning' | 'not checked' | 'passes' {
  if (failures > 0) return drops ? 'error' : 'warning';
  return unchecked ? 'not checked' : 'passes';
}
