import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call, callOptions, queries } from '../app/engine.ts';
import { attempt, say } from '../app/messages.tsx';
import { baseName, stemOf } from '../parts/format.ts';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { Waiting } from '../parts/waiting.tsx';
import { EnrichedTerms } from './enriched-terms.tsx';

export function EnrichmentScreen({ project }: { project: ProjectInfo }): ReactElement {
  const form = `${project.file} enrichment`;
  const [{ background }, field] = usePaths<'background'>(form);
  const [{ text, asked }, change] = useKept(form, { text: '', asked: undefined as Input<'enrich'> | undefined });
  const ask = (): void => {
    change({ asked: { text, background } });
    // The background's file may have been edited.
    queries.invalidateQueries({ queryKey: ['enrich'] });
  };
  return (
    <div className="with-sidebar enrichment">
      <form
        className="sidebar"
        aria-label="List of genes"
        onSubmit={(event) => {
          event.preventDefault();
          ask();
        }}
      >
        <h2>Find enriched terms</h2>
        <textarea
          aria-label="Genes"
          placeholder="Paste ids or symbols, one on each line"
          value={text}
          onChange={(event) => change({ text: event.target.value })}
          onKeyDown={({ key, ctrlKey, metaKey }) => key === 'Enter' && (ctrlKey || metaKey) && text.trim() && ask()}
        />
        {field('background', 'table', 'Background', 'optional')}
        <button type="submit" className="primary" disabled={!text.trim()}>
          Find terms
        </button>
      </form>
      <div className="page">
        {asked ? (
          <Result project={project} asked={asked} form={form} />
        ) : (
          <div className="introduction">
            <h2>Which terms are commoner in your genes than in the genome?</h2>
            <p>
              Paste a list, such as the genes that a treatment induces. Each term of this project's GAF is tested, with
              your decisions. If the experiment could see only some genes, give those as the background.
            </p>
          </div>
        )}
      </div>
    </div>
  );
}

/** It is asked for again after any decision, so it never describes an earlier GAF. */
function Result({
  project,
  asked,
  form,
}: {
  project: ProjectInfo;
  asked: Input<'enrich'>;
  form: string;
}): ReactElement {
  const { data, error } = useQuery(callOptions('enrich', asked));
  const save = async (): Promise<void> => {
    const file = await call('pickDestination', { name: `${stemOf(project.file)}.enrichment.tsv` });
    if (!file) return;
    await call('saveEnrichment', { ...asked, file });
    say(`Wrote every tested term to ${baseName(file)}.`);
  };
  if (!data || error) return <Waiting error={error}>Counting…</Waiting>;
  return <EnrichedTerms result={data} form={form} onSave={() => attempt(save)} />;
}
