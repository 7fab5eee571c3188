import type { ReactElement } from 'react';
import type { Filter, SavedFilter } from '../../main/contract/inputs.ts';
import { ASPECT_NAMES, FUNCTION_TITLES, NOTABLE_CHANGE, STATUSES } from '../../main/contract/review.ts';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { ASPECT_TITLES, counted, percent } from '../parts/format.ts';

type Options = [label: string, criteria: Filter][];

const STATUS_TITLES: Record<string, string> = { dismissed: 'Dismissed as done', returned: 'Returned by the upgrade' };

/** Each menu sets its own criteria; the first entry clears them. */
const MENUS: { name: string; keys: (keyof Filter)[]; options: Options }[] = [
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
  },
  {
    name: 'Inconsistency',
    keys: ['minChange', 'crossedThreshold'],
    options: [
      ['Moved or not', {}],
      ...[NOTABLE_CHANGE, 0.05, 0.1].map((minChange): Options[0] => [`Moved ≥ ${minChange}`, { minChange }]),
      ['Crossed threshold', { crossedThreshold: true }],
    ],
  },
];

function sourceMenu(sources: string[]): (typeof MENUS)[0] {
  return {
    name: 'Outside evidence',
    keys: ['source'],
    options: [['Any source', {}], ...sources.map((source): Options[0] => [source, { source }])],
  };
}

function without(filter: Filter, keys: string[]): Filter {
  return Object.fromEntries(
    Object.entries(filter).filter(([key, value]) => !keys.includes(key) && value !== undefined),
  );
}

function chosenOption({ keys, options }: (typeof MENUS)[0], filter: Filter): number {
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

function customLabel({ name, keys }: (typeof MENUS)[0], filter: Filter): string {
  return `${name} ${keys.map((key) => filter[key] ?? '').join('–')}`;
}

interface Props {
  filter: Filter;
  saved: SavedFilter[];
  /** Of outside evidence. */
  sources: string[];
  onChange(filter: Filter): void;
}

export function FilterBar({ filter, saved, sources, onChange }: Props): ReactElement {
  const under = useCall('describeTerm', { term: filter.under ?? 0 }, filter.under !== undefined).data;
  const chips: [keyof Filter, string | undefined][] = [
    ['ids', filter.ids && counted(filter.ids.length, 'id')],
    ['under', filter.under === undefined ? undefined : `under ${under?.name ?? '…'}`],
    ['proteinState', filter.proteinState],
    ['functionKnown', filter.functionKnown && FUNCTION_TITLES[filter.functionKnown]],
    ['isExported', filter.isExported && 'in the GAF'],
    ['sample', filter.sample && `${filter.sample.size} at random`],
  ];
  return (
    <search className="filter-bar">
      <input
        id="search"
        type="search"
        aria-label="Search ids, names and terms"
        placeholder="Ids, terms, comments   /"
        value={filter.text ?? ''}
        onChange={(event) => onChange({ ...filter, text: event.target.value || undefined })}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== 'Escape') return;
          event.preventDefault();
          event.currentTarget.blur();
        }}
      />
      {[...MENUS, ...(sources.length > 0 ? [sourceMenu(sources)] : [])].map((menu) => (
        <select
          key={menu.name}
          aria-label={menu.name}
          className={chosenOption(menu, filter) === 0 ? undefined : 'active'}
          value={chosenOption(menu, filter)}
          onChange={(event) => {
            onChange({ ...without(filter, menu.keys), ...menu.options[Number(event.target.value)][1] });
            releaseFocus(event.target);
          }}
          onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
        >
          {menu.options.map(([label], i) => (
            <option key={label} value={i}>
              {label}
            </option>
          ))}
          {chosenOption(menu, filter) < 0 && <option value={-1}>{customLabel(menu, filter)}</option>}
        </select>
      ))}
      {chips.map(
        ([key, label]) =>
          label && (
            <button
              key={key}
              type="button"
              className="chip"
              title="Remove"
              onClick={() => onChange(without(filter, [key]))}
            >
              <span className="clipped">{label}</span> ×
            </button>
          ),
      )}
      <span className="spacer" />
      {saved.length > 0 && (
        <select
          aria-label="Saved filters"
          value=""
          onChange={(event) => {
            onChange(saved[Number(event.target.value)].filter);
            event.target.blur();
          }}
        >
          <option value="">Saved…</option>
          {saved.map(({ name }, i) => (
            <option key={name} value={i}>
              {name}
            </option>
          ))}
        </select>
      )}
      <CommandButton command="pasteIds" hideKey>
        Ids…
      </CommandButton>
      <CommandButton command="saveFilter" hideKey>
        Save…
      </CommandButton>
      <CommandButton command="clearFilter" hideKey disabled={Object.keys(without(filter, [])).length === 0}>
        Clear
      </CommandButton>
    </search>
  );
}

/** After a choice by mouse, the review keys work again at once. By keyboard the arrows may still be choosing. */
function releaseFocus(menu: HTMLElement): void {
  if (menu.matches(':hover')) menu.blur();
}
