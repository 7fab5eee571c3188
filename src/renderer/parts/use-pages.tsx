import { type ReactElement, useState } from 'react';
import { whole } from './format.ts';

const PAGE_SIZE = 50;

/** One page of a list of any length, and the buttons that turn it. */
export function usePages<Item>(items: Item[]): [shown: Item[], pager: ReactElement | undefined] {
  const [wanted, setStart] = useState(0);
  const start = Math.min(wanted, Math.max(0, Math.ceil(items.length / PAGE_SIZE) - 1) * PAGE_SIZE);
  const end = Math.min(items.length, start + PAGE_SIZE);
  const pager = (
    <div className="row">
      <span className="spacer muted">{`${whole(start + 1)} to ${whole(end)} of ${whole(items.length)}`}</span>
      <button type="button" disabled={start === 0} onClick={() => setStart(start - PAGE_SIZE)}>
        Previous
      </button>
      <button type="button" disabled={end === items.length} onClick={() => setStart(end)}>
        Next
      </button>
    </div>
  );
  return [items.slice(start, end), items.length > PAGE_SIZE ? pager : undefined];
}
