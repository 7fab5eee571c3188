import { useQueries } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactElement, useEffect, useRef } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { GENE_COLUMNS, type GeneColumn, type GeneQuery, type GeneRow } from '../../main/contract/genome.ts';
import { KNOWLEDGE } from '../../main/contract/names.ts';
import { useCommands } from '../app/commands.ts';
import { callOptions } from '../app/engine.ts';
import { showRows } from '../app/place.ts';
import { ASPECT_TITLES, percent } from '../parts/format.ts';
import { Product } from './gene-link.tsx';

const PAGE_SIZE = 50;
const ROW_HEIGHT = 44;
const HEADER_HEIGHT = 30;

const COLUMNS: Record<GeneColumn, { title: string; meaning?: string; isNumber?: boolean }> = {
  id: { title: 'Gene' },
  symbol: { title: 'Symbol' },
  product: { title: 'Product', meaning: 'A proposed name is in italics' },
  knowledge: { title: 'Knowledge' },
  terms: { title: 'Terms in the GAF', meaning: 'Sorts by their number', isNumber: true },
  identity: { title: 'Best hit', meaning: 'Its identity', isNumber: true },
  undecided: { title: 'To review', meaning: 'Undecided suggestions', isNumber: true },
};

export const pageAt = (query: GeneQuery, offset: number): Input<'genes'> => ({ ...query, offset, limit: PAGE_SIZE });

interface Props {
  query: GeneQuery;
  total: number;
  selected: number;
  onSelect(row: number): void;
  onSort(sort: GeneQuery['sort']): void;
}

/** Only the rows in view are fetched and drawn. */
export function GeneTable({ query, total, selected, onSelect, onSort }: Props): ReactElement {
  const scroller = useRef<HTMLElement>(null);
  const list = useVirtualizer({
    count: total,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    paddingStart: HEADER_HEIGHT,
    scrollPaddingStart: HEADER_HEIGHT,
    overscan: 4,
    useFlushSync: false,
  });
  const inView = list.getVirtualItems();
  const offsetOf = (row: number): number => row - (row % PAGE_SIZE);
  const offsets = [...new Set([...inView.map(({ index }) => index), Math.max(0, selected)].map(offsetOf))];
  const pages = useQueries({ queries: offsets.map((offset) => callOptions('genes', pageAt(query, offset))) });
  const geneAt = (row: number): GeneRow | undefined =>
    pages[offsets.indexOf(offsetOf(row))]?.data?.rows[row % PAGE_SIZE];
  const open = (row: number): void => {
    const ids = geneAt(row)?.proteins;
    onSelect(row);
    if (ids) showRows('protein', { ids });
  };
  const move = (step: number) => (): void => onSelect(Math.max(0, Math.min(total - 1, selected + step)));
  useCommands({ nextItem: move(1), previousItem: move(-1) });
  const asked = JSON.stringify(query);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a new list scrolls back even if the position is the same
  useEffect(() => list.scrollToIndex(selected), [list, selected, asked]);
  useEffect(() => scroller.current?.focus(), []);
  return (
    <section
      ref={scroller}
      className="gene-table"
      aria-label="Genes"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and Enter opens the selected gene
      tabIndex={0}
      onKeyDown={({ key, target }) => key === 'Enter' && target === scroller.current && open(selected)}
    >
      <table aria-rowcount={total + 1} style={{ height: list.getTotalSize() }}>
        <thead>
          <tr style={{ height: HEADER_HEIGHT }}>
            {GENE_COLUMNS.map((column) => (
              <Heading key={column} column={column} sort={query.sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          {inView.map(({ index, start }) => {
            const gene = geneAt(index);
            return (
              gene && (
                <tr
                  key={index}
                  aria-rowindex={index + 2}
                  aria-current={index === selected}
                  style={{ top: start, height: ROW_HEIGHT }}
                  // Dragging over a name selects it, to be copied.
                  onClick={() => getSelection()?.isCollapsed !== false && open(index)}
                >
                  <Cells gene={gene} />
                </tr>
              )
            );
          })}
        </tbody>
      </table>
      {total === 0 && <p className="muted">No gene matches. X clears the search and the class.</p>}
    </section>
  );
}

/** A click sorts, a second reverses, and a third brings back the order of the input. */
function Heading({
  column,
  sort,
  onSort,
}: { column: GeneColumn } & Pick<GeneQuery, 'sort'> & Pick<Props, 'onSort'>): ReactElement {
  const { title, meaning, isNumber = false } = COLUMNS[column];
  const own = sort?.column === column ? sort : undefined;
  const next = !own
    ? { column, isDescending: isNumber }
    : own.isDescending === isNumber
      ? { column, isDescending: !isNumber }
      : undefined;
  return (
    <th aria-sort={own && (own.isDescending ? 'descending' : 'ascending')}>
      <button type="button" className="plain" title={meaning} onClick={() => onSort(next)}>
        {title}
        <span aria-hidden>{own && (own.isDescending ? ' ↓' : ' ↑')}</span>
      </button>
    </th>
  );
}

function Cells({ gene }: { gene: GeneRow }): ReactElement[] {
  const { id, proteins, symbol, knowledge, terms, bestHit, undecided } = gene;
  const byAspect = [...Map.groupBy(terms, ({ aspect }) => aspect)];
  const cells: Record<GeneColumn, ReactElement> = {
    id: (
      <span className="two-lines" title={proteins.join('\n')}>
        <span className={proteins.length > 1 ? 'clipped' : 'gene-id clamped'}>{id}</span>
        {proteins.length > 1 && <span className="muted">{proteins.length} proteins</span>}
      </span>
    ),
    symbol: (
      <strong className="clipped" title={symbol}>
        {symbol}
      </strong>
    ),
    product: (
      <span className="clamped">
        <Product gene={gene} />
      </span>
    ),
    knowledge: <span className={`knowledge level-${KNOWLEDGE.indexOf(knowledge)}`}>{knowledge}</span>,
    terms: (
      <span className="clamped" title={terms.map(({ goId, name }) => `${goId} ${name}`).join('\n')}>
        {byAspect.map(([aspect, own]) => (
          <span key={aspect}>
            <abbr className="aspect" title={ASPECT_TITLES[aspect]}>
              {aspect}
            </abbr>
            {`\u00a0${own.map(({ name }) => name).join('; ')} `}
          </span>
        ))}
      </span>
    ),
    identity: (
      <span className="best-hit" title={bestHit && `${bestHit.xref} ${bestHit.name}`}>
        <span className="clamped muted">{bestHit?.name || bestHit?.xref}</span>
        {bestHit && percent(bestHit.identity)}
      </span>
    ),
    undecided: <span>{undecided || ''}</span>,
  };
  return GENE_COLUMNS.map((column) => <td key={column}>{cells[column]}</td>);
}
