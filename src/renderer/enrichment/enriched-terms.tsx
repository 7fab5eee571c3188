import type { ReactElement } from 'react';
import type { EnrichedTerm, Enrichment } from '../../main/contract/enrichment.ts';
import type { Aspect } from '../../main/contract/review.ts';
import { showRows } from '../app/place.ts';
import { Choice } from '../parts/choice.tsx';
import { ASPECT_TITLES, counted, whole } from '../parts/format.ts';
import { Notes } from '../parts/notes.tsx';
import { CheckField } from '../parts/text-field.tsx';
import { useKept } from '../parts/use-kept.ts';
import { usePages } from '../parts/use-pages.tsx';

const MAX_FDR = 0.05;
/** More than a line can show. */
const NAMED_GENES = 30;

const strength = (fdr: number): number => -Math.log10(Math.max(fdr, Number.MIN_VALUE));

interface Props {
  result: Enrichment;
  form: string;
  onSave(): void;
}

export function EnrichedTerms({
  result: { listed, givenAs, background, terms, notes },
  form,
  onSave,
}: Props): ReactElement {
  const [{ aspect, isPruned }, change] = useKept(`${form} view`, { aspect: '' as Aspect | '', isPruned: true });
  const enriched = terms.filter(({ fdr }) => fdr <= MAX_FDR);
  const wanted = enriched.filter((each) => (!aspect || each.aspect === aspect) && !(isPruned && each.isExplained));
  return (
    <>
      <div className="row">
        <div className="spacer">
          <h2 className="title">{`${whole(enriched.length)} of ${counted(terms.length, 'term')} enriched`}</h2>
          <p className="muted">{`${counted(listed, 'gene')} against ${whole(background)} · Fisher's test, at a false discovery rate (FDR) of ${MAX_FDR}`}</p>
        </div>
        <button type="button" onClick={onSave}>
          Save the whole table…
        </button>
      </div>
      <Notes notes={notes} />
      {enriched.length > 0 && (
        <section className="card">
          <div className="row">
            <Choice
              label="Aspect"
              value={aspect}
              options={{ '': 'All aspects', ...ASPECT_TITLES }}
              onChange={(chosen) => change({ aspect: chosen })}
            />
            <CheckField checked={isPruned} onChange={(isChecked) => change({ isPruned: isChecked })}>
              Hide a term if a more specific one is as strong
            </CheckField>
            <span className="spacer number muted">{`${whole(wanted.length)} shown`}</span>
          </div>
          {wanted.length > 0 && <TermPlot terms={wanted} listed={new Map(givenAs)} />}
        </section>
      )}
    </>
  );
}

/** A bar chart, in a table so that each bar has its figures and its link. */
function TermPlot({ terms, listed }: { terms: EnrichedTerm[]; listed: Map<string, string> }): ReactElement {
  const [shown, pager] = usePages(terms);
  const strongest = strength(terms[0].fdr);
  return (
    <>
      <table className="enriched" aria-label="Enriched terms">
        <thead>
          <tr>
            <th>Term, and its genes</th>
            <th>−log₁₀ FDR</th>
            <th className="number">{`Of ${whole(listed.size)}`}</th>
            <th className="number">Of all</th>
            <th className="number">Fold</th>
            <th className="number">FDR</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ term, goId, name, aspect, genes, carriers, fold, fdr }) => (
            <tr key={term}>
              <td>
                <button
                  type="button"
                  className="link"
                  title="Review these genes"
                  onClick={() => showRows('protein', { ids: genes, under: term, isExported: true })}
                >
                  {name}
                </button>
                <div className="muted clipped">{`${aspect} · ${goId} · ${genes
                  .slice(0, NAMED_GENES)
                  .map((id) => listed.get(id))
                  .join(' ')}`}</div>
              </td>
              <td>
                <div className="strength">
                  <span
                    style={{
                      width: `${(85 * strength(fdr)) / strongest}%`,
                    }}
                  />
                  {strength(fdr).toFixed(1)}
                </div>
              </td>
              <td className="number">{whole(genes.length)}</td>
              <td className="number">{whole(carriers)}</td>
              <td className="number">{fold.toFixed(1)}</td>
              <td className="number">{fdr.toExponential(1)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
    </>
  );
}
