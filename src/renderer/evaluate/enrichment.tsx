import { type ReactElement, useState } from 'react';
import type { Enrichment } from '../../main/contract/enrichment.ts';
import { call } from '../app/engine.ts';
import { attempt } from '../app/messages.tsx';
import { counted, whole } from '../parts/format.ts';
import { PathField } from '../parts/path-field.tsx';
import { useKept } from './use-kept.ts';

const MAX_FDR = 0.05;
const SHOWN = 30;

export function EnrichmentCard(): ReactElement {
  const [text, setText] = useKept('genes', '');
  const [background, setBackground] = useKept<string | undefined>('background', undefined);
  const [result, setResult] = useState<Enrichment>();
  const [isRunning, setRunning] = useState(false);
  const run = async (): Promise<void> => {
    setResult(undefined);
    setRunning(true);
    await attempt(async () => setResult(await call('enrich', { text, background })));
    setRunning(false);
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
        onChange={(event) => setText(event.target.value)}
      />
      <div className="row">
        <PathField
          kind="table"
          label="Choose a background (optional)…"
          path={background}
          onChoose={setBackground}
          onClear={() => setBackground(undefined)}
        />
        <span className="spacer" />
        <button type="button" className="primary" disabled={!text.trim() || isRunning} onClick={run}>
          Find terms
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
      {notes.map((note) => (
        <p key={note} className="note">
          {note}
        </p>
      ))}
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
