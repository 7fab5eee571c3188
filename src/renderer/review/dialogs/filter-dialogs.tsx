import type { ReactElement } from 'react';
import type { Filter, SavedFilter } from '../../../main/contract/inputs.ts';
import { change } from '../../app/engine.ts';
import { attempt } from '../../app/messages.tsx';
import { Dialog } from '../../parts/dialog.tsx';
import { describeFilter } from '../filter-menus.ts';

export function IdsDialog({
  filter,
  onChange,
  onClose,
}: {
  filter: Filter;
  onChange(filter: Filter): void;
  onClose(): void;
}): ReactElement {
  const apply = (form: FormData): void =>
    onChange({ ...filter, ids: `${form.get('ids')}`.match(/[^\s,;>"]+/g) ?? undefined });
  return (
    <Dialog title="Filter by a list of ids" action={{ label: 'Filter', run: apply }} onClose={onClose}>
      <label>
        Protein ids or GO ids, in any layout. A GO id also finds the terms below it. Ctrl+Enter applies.
        <textarea name="ids" rows={10} defaultValue={filter.ids?.join('\n')} data-focus />
      </label>
    </Dialog>
  );
}

export function SaveFilterDialog({
  filter,
  saved,
  onClose,
}: {
  filter: Filter;
  saved: SavedFilter[];
  onClose(): void;
}): ReactElement {
  const others = (name: string): SavedFilter[] => saved.filter((each) => each.name !== name);
  const save = (form: FormData): Promise<void> => {
    const name = `${form.get('name')}`;
    return change('saveFilters', { filters: [...others(name), { name, filter }] });
  };
  return (
    <Dialog title="Save this filter in the project" action={{ label: 'Save', run: save }} onClose={onClose}>
      <label>
        Name
        <input
          name="name"
          required
          maxLength={100}
          defaultValue={describeFilter(filter).slice(0, 100)}
          onFocus={(event) => event.target.select()}
          data-focus
        />
      </label>
      {saved.map(({ name }) => (
        <div key={name} className="row">
          <span className="spacer">{name}</span>
          <button type="button" onClick={() => attempt(() => change('saveFilters', { filters: others(name) }))}>
            Remove
          </button>
        </div>
      ))}
    </Dialog>
  );
}
