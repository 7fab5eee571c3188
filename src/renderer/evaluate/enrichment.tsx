import type { ReactElement } from 'react';
import type { Enrichment } from '../../main/contract/enrichment.ts';
import type { ProjectInfo } from '../../main/contract/views.ts';
import { call } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { counted, whole } from '../parts/format.ts';
import { Notes } from '../parts/notes.tsx';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';

const MAX_FDR = 0.05;
const SHOWN = 30;

export function EnrichmentCard({ project }: { project: ProjectInfo }): ReactElement {
  const form = `${project.file} enrichment`;
  const [{ background }, field] = usePaths<'background'>(form);
  const [{ text, result, isRunning }, change] = useKept(form, {
    text: '',
    result: undefined as Enrichment | undefined,
    isRunning: false,
  });
  const run = async (): Promise<void> => {
    change({ result: undefined, isRunning: true });
    await attempt(async () => change({ result: await call('enrich', { text, background }) }));
    change({ isRunning: false });
  };
  return (
    <section className="card">
      <h2>Find enriched terms</h2>
      <p className="muted">Which terms of this project's GAF are commoner in your genes than in the genome?</p>
      <textarea
        aria-label="Genes"
        placeholder="Paste gene or protein ids, one on each line"
        rows={3}
        value={text}
        onChange={(event) => change({ text: event.target.value })}
      />
      <div className="fields">{field('background', 'table', 'Background', 'optional, in place of all genes')}</div>
      <div className="row submit">
        <button type="button" className="primary" disabled={!text.trim() || isRunning} onClick={run}>
          {isRunning ? 'Counting…' : 'Find terms'}
        </button>
      </div>
      {result && <EnrichedTerms result={result} />}
    </section>
  );
}

function EnrichedTerms({ result: { listed, background, terms, notes } }: { result: Enrichment }): ReactElement {
  const enriched = terms.filter(({ fdr }) => fdr <= MAX_FDR);
  const strength = (fdr: number): number => -Math.log10(Math.max(fdr, Number.MIN_VALUE));
  return (
    <>
      <p>
        <strong>{`${counted(listed, 'gene')} against ${whole(background)}: ${whole(enriched.length)} of ${counted(terms.length, 'term')} enriched, at a false discovery rate (FDR) of ${MAX_FDR}.`}</strong>
        {enriched.length > SHOWN && ` The first ${SHOWN} are shown.`}
      </p>
      <Notes notes={notes} />
      {enriched.length > 0 && (
        <table className="compact" aria-label="Enriched terms">
          <thead>
            <tr>
              <th>Term</th>
              {['In the list', 'In the background', 'Fold', 'FDR'].map((heading) => (
                <th key={heading} className="number">
                  {heading}
                </th>
              ))}
              <th>−log₁₀ FDR</th>
            </tr>
          </thead>
          <tbody>
            {enriched.slice(0, SHOWN).map(({ term, name, aspect, genes, carriers, fold, fdr }) => (
              <tr key={term}>
                <td>
                  {name} <span className="muted nowrap">{`${term} ${aspect}`}</span>
                </td>
                <td className="number" title={genes.join(' ')}>
                  {whole(genes.length)}
                </td>
                <td className="number">{whole(carriers)}</td>
                <td className="number">{fold.toFixed(1)}</td>
                <td className="number">{fdr.toExponential(1)}</td>
                <td style={{ width: '30%' }}>
                  <svg width="100%" height="10" role="img" aria-label={strength(fdr).toFixed(1)}>
                    <rect
                      width={`${(100 * strength(fdr)) / strength(enriched[0].fdr)}%`}
                      height="10"
                      fill="var(--series-0)"
                    />
                  </svg>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </>
  );
}
