import type { ReactElement } from 'react';
import { CONTROLS } from '../../main/contract/controls.ts';
import type { Organism } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';
import { TextField, WHOLE_NUMBER } from '../parts/text-field.tsx';
import { useKept } from '../parts/use-kept.ts';

interface OrganismChoice {
  taxon: number;
  lineage?: number[];
}

const taxonIn = (text: string): number | undefined => (/^\s*[1-9]\d*\s*$/.test(text) ? Number(text) : undefined);
const lineageIn = (text: string): number[] | undefined =>
  /^[\d\s,;]+$/.test(text) ? text.match(/\d+/g)?.map(Number) : undefined;

function LineageField(props: { hint: string; value: string; onChange(text: string): void }): ReactElement {
  return (
    <TextField label={CONTROLS.lineage} placeholder="1, 131567, 2759, 33154, 4751" pattern="[0-9 ,;]*" {...props} />
  );
}

/** An organism that a reference is searched for. It starts from the taxon in the FASTA headers, until the user types another. */
export function useOrganism(
  form: string,
  reference: string | undefined,
  fromHeaders?: Organism,
): [OrganismChoice | undefined, ReactElement] {
  const [{ text, lineage }, change] = useKept(`${form} organism`, { text: `${fromHeaders?.taxon ?? ''}`, lineage: '' });
  const search = useCall('findOrganisms', { reference, text }, reference !== undefined && text.trim() !== '');
  const matches = search.data ?? [];
  const taxon = taxonIn(text);
  const match = matches.find((each) => each.taxon === taxon);
  const isSearched = search.isSuccess && !search.isPlaceholderData;
  const needsLineage = taxon !== undefined && isSearched && !match;
  const ids = lineageIn(lineage);
  const fields = (
    <>
      <TextField
        label="Organism"
        placeholder={reference ? 'Name or NCBI taxon id, such as S. pombe' : 'Choose a reference first'}
        disabled={!reference}
        value={text}
        onChange={(typed) => change({ text: typed, lineage: '' })}
      />
      {match && <p>{`${match.name || 'Taxon'} (${match.taxon}). Terms that GO rules out for it will be removed.`}</p>}
      {!match && !needsLineage && matches.length > 0 && (
        <div className="choices">
          {matches.map((each) => (
            <button key={each.taxon} type="button" className="row" onClick={() => change({ text: `${each.taxon}` })}>
              <span className="clipped spacer">{each.name}</span> <span className="muted">taxon {each.taxon}</span>
            </button>
          ))}
        </div>
      )}
      {isSearched && !taxon && matches.length === 0 && (
        <p className="muted">The reference knows no such name. Give the NCBI taxon id.</p>
      )}
      {needsLineage && (
        <LineageField
          hint="the reference has no lineage for this taxon: give its NCBI ids, root first"
          value={lineage}
          onChange={(typed) => change({ lineage: typed })}
        />
      )}
    </>
  );
  return [match ? { taxon: match.taxon } : needsLineage && ids ? { taxon, lineage: ids } : undefined, fields];
}

/** An organism by its id, where there is no reference to search. Only taxon constraints need its lineage. */
export function useTaxon(form: string, hint: string, hasConstraints: boolean): [Partial<OrganismChoice>, ReactElement] {
  const [{ taxon, lineage }, change] = useKept(`${form} taxon`, { taxon: '', lineage: '' });
  const fields = (
    <div className="fields">
      <TextField
        label={CONTROLS.taxon}
        hint={hint}
        {...WHOLE_NUMBER}
        value={taxon}
        onChange={(typed) => change({ taxon: typed })}
      />
      {hasConstraints && (
        <LineageField hint="if the folder lacks it" value={lineage} onChange={(typed) => change({ lineage: typed })} />
      )}
    </div>
  );
  return [{ taxon: taxonIn(taxon), lineage: hasConstraints ? lineageIn(lineage) : undefined }, fields];
}
