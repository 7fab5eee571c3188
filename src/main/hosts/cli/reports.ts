// Results as tab-separated text.
import { type Comparison, type Measures, MODES, RECALLS } from '../../contract/evaluation.ts';
import type { UpgradePreview, Validation } from '../../contract/views.ts';
import { textCell } from '../../engine/formats/text/identifiers.ts';

const HEADINGS = [
  'aspect',
  'proteins',
  'Fmax',
  'at',
  'weighted Fmax',
  'Smin',
  'AUPR',
  'macro AUC',
  'micro AUC',
  'inconsistent edges',
];

const table = (rows: (string | number)[][]): string => rows.map((row) => row.join('\t')).join('\n');

function measureRows(measures: Measures): (string | number)[][] {
  return Object.entries(measures).map(([aspect, each]) => {
    const figures = [
      each.fmax,
      each.threshold,
      each.weightedFmax,
      each.smin,
      each.aupr,
      each.macroAuc,
      each.microAuc,
      each.inconsistentEdges,
    ];
    return [aspect, each.proteins, ...figures.map((figure) => figure?.toFixed(3) ?? 'NA')];
  });
}

export function measuresReport(measures: Measures): string {
  return table([HEADINGS, ...measureRows(measures)]);
}

export function comparisonReport({ methods, measures, heldOut, confirmed }: Comparison): string {
  const heading = ['method', ...MODES.flatMap((mode) => RECALLS.map((recall) => `${mode} ${100 * recall}%`))];
  const [precisions, wins] = [heldOut, confirmed].map((contests) =>
    contests.filter(({ aspect, size }) => aspect === 'all' && size === '3-300'),
  );
  return [
    table([
      ['method', ...HEADINGS],
      ...methods.flatMap((method, i) => measureRows(measures[i]).map((row) => [method, ...row])),
    ]),
    'Precision at each recall on the held-out set, for terms of 3 to 300 proteins',
    table([
      heading,
      ...methods.map((method, i) => [method, ...precisions.map((contest) => contest.precision[i].toFixed(3))]),
    ]),
    'Significant wins less losses, where the test set confirms them',
    table([heading, ...methods.map((method, i) => [method, ...wins.map((contest) => contest.winLoss[i])])]),
  ].join('\n\n');
}

export function validationReport({ rules }: Validation): string {
  return table([
    ['rule', 'result', 'rows', 'requirement', 'first case'],
    ...rules.map(({ rule, drops, failures, requirement, example = '' }) => [
      rule,
      failures === 0 ? 'passes' : drops ? 'error' : 'warning',
      failures,
      requirement,
      textCell(example),
    ]),
  ]);
}

export function upgradeReport({ proteins, carried, renamed, returned, orphaned, cases }: UpgradePreview): string {
  const totals = table([
    ['proteins', proteins],
    ['decisions that follow', carried],
    ['of these, to a term with a new id', renamed],
    ['decisions that return to the queue', returned],
    ['decisions whose protein is gone', orphaned],
  ]);
  const rows = cases.map(({ protein, term, reason, suggested }) =>
    [protein, term, reason, suggested.join('; ')].map(textCell),
  );
  return rows.length === 0
    ? totals
    : `${totals}\n\n${table([['protein', 'term', 'cannot follow, because', 'suggested'], ...rows])}`;
}
