import type { RuleResult } from '../../contract/rules.ts';
import type { AnyGafRow } from '../formats/annotations/gaf-syntax.ts';
import type { Ontology } from '../ontology/ontology.ts';
import { GO_RULES } from './go-rules.ts';
import type { TermRules } from './term-rules.ts';

const DAY_MS = 86_400_000;

/** Counts the rows that break each of GO's rules. */
export class RuleCheck {
  private readonly ontology: Ontology;
  private hasChecked = false;
  private readonly now = Date.now();
  private readonly known = GO_RULES.map(({ holds, ...rule }): RuleResult => ({ ...rule, failures: 0 }));
  private readonly unreadable: RuleResult = {
    rule: '01',
    drops: true,
    requirement: 'Each column is well formed, and the required ones are filled',
    failures: 0,
  };
  private readonly untidy: RuleResult = {
    rule: '01',
    drops: false,
    requirement: 'A row has 17 columns, a known type and a past date',
    failures: 0,
  };

  constructor(ontology: Ontology) {
    this.ontology = ontology;
  }

  get results(): RuleResult[] {
    const known = this.hasChecked
      ? this.known
      : this.known.map((result) => ({ ...result, unchecked: 'there was no row to check' }));
    return [this.unreadable, this.untidy, ...known];
  }

  /** `rules` are those of the row's organism. Returns the rules that it breaks. */
  check(row: AnyGafRow, rules: TermRules, describe: () => string): RuleResult[] {
    const { ontology } = this;
    this.hasChecked = true;
    const term = ontology.find(row.goId);
    const liveId = term === undefined ? row.goId : ontology.terms[term].id;
    const own = { ...row, term, ontology, rules, liveId, age: (this.now - Date.parse(row.date)) / DAY_MS };
    return this.known.filter((_, i) => GO_RULES[i].holds?.(own) === false).map((result) => fail(result, describe));
  }

  /** Counts a fault of syntax. */
  malformed(cause: string, drops: boolean): RuleResult {
    return fail(drops ? this.unreadable : this.untidy, () => cause);
  }

  /** Says that a rule could not be applied to some or all rows. */
  leaveUnchecked(rule: string, reason: string): void {
    for (const result of this.known) if (result.rule === rule) result.unchecked = reason;
  }
}

function fail(result: RuleResult, describe: () => string): RuleResult {
  result.failures++;
  result.example ??= describe();
  return result;
}
