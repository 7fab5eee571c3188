// Results as tab-separated text.
import {
  type Comparison,
  type GafMeasures,
  type Measures,
  MODES,
  overall,
  RECALLS,
} from '../../../contract/evaluation.ts';
import { table } from '../output.ts';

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

export function gafReport({ vague, specificFunction, ...aspects }: GafMeasures): string {
  const rows = Object.entries(aspects).map(([aspect, { precision, recall, f, experimentalRecall }]) => [
    aspect,
    ...[precision, recall, f, experimentalRecall].map((figure) => figure.toFixed(3)),
  ]);
  const totals = [
    ['vague rows', vague.toFixed(3)],
    ['proteins with a specific function', specificFunction],
  ];
  return `${table([['aspect', 'precision', 'recall', 'F', 'recall of experiments'], ...rows])}\n\n${table(totals)}`;
}

export function comparisonReport({ methods, verdict, measures, heldOut, confirmed }: Comparison): string {
  const heading = ['method', ...MODES.flatMap((mode) => RECALLS.map((recall) => `${mode} ${100 * recall}%`))];
  const [precisions, wins] = [heldOut, confirmed].map(overall);
  return [
    table([
      ['method', ...HEADINGS],
      ...methods.flatMap((method, i) => measureRows(measures[i]).map((row) => [method, ...row])),
    ]),
    'Precision at each recall on the held-out set, for terms of 3 to 300 proteins',
    table([
      heading,
      ...methods.map((method, i) => [method, ...precisions.map((result) => result.precision[i].toFixed(3))]),
    ]),
    'Significant wins less losses, where the test set confirms them',
    table([heading, ...methods.map((method, i) => [method, ...wins.map((result) => result.winLoss[i])])]),
    verdict,
  ].join('\n\n');
}
