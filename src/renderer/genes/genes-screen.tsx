import { type ReactElement, useEffect, useEffectEvent } from 'react';
import { type GeneQuery, needsNames } from '../../main/contract/genome.ts';
import { KNOWLEDGE, type Knowledge } from '../../main/contract/names.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { useCommands } from '../app/commands.ts';
import { call, queries, useCall, useGrowingCall } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { show, showRows } from '../app/place.ts';
import { saveExport } from '../export/save-export.ts';
import { Choice } from '../parts/choice.tsx';
import { counted } from '../parts/format.ts';
import { SoFar } from '../parts/so-far.tsx';
import { keep, useKept } from '../parts/use-kept.ts';
import { Waiting } from '../parts/waiting.tsx';
import { GeneTable, pageAt } from './gene-table.tsx';

type GenesPlace = GeneQuery & { selected: number };

const CLASSES = { '': 'Any class of knowledge', ...Object.fromEntries(KNOWLEDGE.map((each) => [each, each])) };
const formOf = ({ file }: ProjectInfo): string => `${file} genes`;

export function showGenes(project: ProjectInfo, knowledge: Knowledge): void {
  keep(formOf(project), { text: '', knowledge, selected: 0 });
  show('genes');
}

export function GenesScreen({ project }: { project: ProjectInfo }): ReactElement {
  const [{ selected, ...query }, change] = useKept<GenesPlace>(formOf(project), { text: '', selected: 0 });
  const { data: first, error } = useCall('genes', pageAt(query, 0));
  const { data: named = 0, error: namingError } = useGrowingCall('nameGenes', undefined, (done) => done);
  const takeNames = useEffectEvent(() => needsNames(query) && queries.invalidateQueries({ queryKey: ['genes'] }));
  useEffect(() => void (named > 0 && takeNames()), [named]);
  const ask = (criteria: Partial<GeneQuery>): void => change({ ...criteria, selected: 0 });
  const reviewAll = async (): Promise<void> => {
    const isNarrowed = query.text.trim() !== '' || query.knowledge !== undefined;
    showRows('protein', isNarrowed ? { ids: await call('proteinsOfGenes', query) } : {});
  };
  useCommands({
    search: () => document.querySelector<HTMLInputElement>('#gene-search')?.select(),
    clearFilter: () => ask({ text: '', knowledge: undefined }),
  });
  return (
    <div className="genes-screen">
      <div className="row">
        <input
          id="gene-search"
          type="search"
          aria-label="Search the genes"
          placeholder="Search ids, names and terms   /"
          maxLength={1000}
          value={query.text}
          onChange={(event) => ask({ text: event.target.value })}
          onKeyDown={({ key }) =>
            (key === 'Enter' || key === 'ArrowDown') && document.querySelector<HTMLElement>('.gene-table')?.focus()
          }
        />
        <Choice
          label="Class of knowledge"
          value={query.knowledge ?? ''}
          options={CLASSES}
          onChange={(chosen) => ask({ knowledge: chosen || undefined })}
        />
        <strong className="nowrap" role="status">
          {first && counted(first.total, 'gene')}
        </strong>
        <span className="spacer">
          {namingError && <span className="problem">{namingError.message}</span>}
          {named < 1 && needsNames(query) && <SoFar done={named}>so far: naming</SoFar>}
        </span>
        <button type="button" disabled={!first?.total} onClick={() => attempt(reviewAll)}>
          Review these genes
        </button>
        <button type="button" onClick={() => attempt(() => saveExport(project, 'genes'))}>
          Save the whole table…
        </button>
      </div>
      {first ? (
        <GeneTable
          query={query}
          total={first.total}
          selected={Math.min(selected, first.total - 1)}
          onSelect={(row) => change({ selected: row })}
          onSort={(sort) => ask({ sort })}
        />
      ) : (
        <Waiting error={error}>Listing the genes…</Waiting>
      )}
    </div>
  );
}
