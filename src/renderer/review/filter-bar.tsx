import type { ReactElement } from 'react';
import type { Filter, SavedFilter } from '../../main/contract/inputs.ts';
import { FUNCTION_TITLES } from '../../main/contract/review.ts';
import { useCall } from '../app/engine.ts';
import { CommandButton } from '../parts/command-button.tsx';
import { counted } from '../parts/format.ts';
import { chosenOption, customLabel, MENUS, sourceMenu, without } from './filter-menus.ts';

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
    ['ids', filter.ids && (filter.ids.length === 1 ? filter.ids[0] : counted(filter.ids.length, 'id'))],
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
        placeholder="Names, ids, terms   /"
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
