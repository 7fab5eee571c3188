import type { Filter } from '../../main/contract/inputs.ts';
import { ASPECT_NAMES, FUNCTION_TITLES, NOTABLE_CHANGE, STATUSES } from '../../main/contract/review.ts';
import { ASPECT_TITLES, counted, percent } from '../parts/format.ts';

type Options = [label: string, criteria: Filter][];

interface Menu {
  name: string;
  keys: (keyof Filter)[];
  options: Options;
  /** In words, criteria that are none of the options. */
  describe?(filter: Filter): string;
}

const STATUS_TITLES: Record<string, string> = { dismissed: 'Dismissed as done', returned: 'Returned by the upgrade' };

/** Each menu sets its own criteria; the first entry clears them. */
export const MENUS: Menu[] = [
  {
    name: 'Aspect',
    keys: ['aspect'],
    options: [['Any aspect', {}], ...ASPECT_NAMES.map((aspect): Options[0] => [ASPECT_TITLES[aspect], { aspect }])],
  },
  {
    name: 'Score',
    keys: ['minScore', 'maxScore'],
    options: [
      ['Any score', {}],
      ...[0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3].map((minScore): Options[0] => [`Score ≥ ${minScore}`, { minScore }]),
      ['Score 0.5–0.8', { minScore: 0.5, maxScore: 0.8 }],
      ['Score 0.4–0.6', { minScore: 0.4, maxScore: 0.6 }],
      ['Score < 0.5', { maxScore: 0.5 }],
    ],
    describe: ({ minScore = 0, maxScore = 1 }) => `Score ${minScore}–${maxScore}`,
  },
  {
    name: 'Decision',
    keys: ['status'],
    options: [
      ['Any decision', {}],
      ...[...STATUSES, 'decided' as const].map((status): Options[0] => [
        STATUS_TITLES[status] ?? status[0].toUpperCase() + status.slice(1),
        { status },
      ]),
    ],
  },
  {
    name: 'Identity',
    keys: ['minIdentity', 'maxIdentity'],
    options: [
      ['Any identity', {}],
      ...[0.8, 0.6, 0.5, 0.4, 0.3].map((minIdentity): Options[0] => [
        `Identity ≥ ${percent(minIdentity)}`,
        { minIdentity },
      ]),
      ['Identity ≤ 30%', { maxIdentity: 0.3 }],
      ['No homolog', { maxIdentity: 0 }],
    ],
    describe: ({ minIdentity = 0, maxIdentity = 1 }) => `Identity ${percent(minIdentity)}–${percent(maxIdentity)}`,
  },
  {
    name: 'Inconsistency',
    keys: ['minChange', 'crossedThreshold'],
    options: [
      ['Moved or not', {}],
      ...[NOTABLE_CHANGE, 0.05, 0.1].map((minChange): Options[0] => [`Moved ≥ ${minChange}`, { minChange }]),
      ['Crossed threshold', { crossedThreshold: true }],
    ],
    describe: ({ minChange = 0, crossedThreshold }) => `${crossedThreshold ? 'Crossed, Δ' : 'Moved'} ≥ ${minChange}`,
  },
];

export function sourceMenu(sources: string[]): Menu {
  return {
    name: 'Outside evidence',
    keys: ['source'],
    options: [['Any source', {}], ...sources.map((source): Options[0] => [source, { source }])],
  };
}

export function without(filter: Filter, keys: string[]): Filter {
  return Object.fromEntries(
    Object.entries(filter).filter(([key, value]) => !keys.includes(key) && value !== undefined),
  );
}

export function chosenOption({ keys, options }: Menu, filter: Filter): number {
  return options.findIndex(([, criteria]) => keys.every((key) => criteria[key] === filter[key]));
}

/** The filter in words, for the log and for previews. */
export function describeFilter(filter: Filter): string {
  const menus = MENUS.map((menu) => {
    const chosen = chosenOption(menu, filter);
    return chosen < 0 ? customLabel(menu, filter) : chosen > 0 && menu.options[chosen][0];
  });
  const parts = [
    ...menus,
    filter.text && `“${filter.text}”`,
    filter.ids && counted(filter.ids.length, 'listed id'),
    filter.proteinState,
    filter.functionKnown && FUNCTION_TITLES[filter.functionKnown],
    filter.isExported && 'in the GAF',
    filter.source,
    filter.sample && `${filter.sample.size} at random`,
  ];
  return parts.filter(Boolean).join(', ');
}

export function customLabel({ name, keys, describe }: Menu, filter: Filter): string {
  return describe?.(filter) ?? `${name}: ${filter[keys[0]]}`;
}
