import { type ReactElement, useState } from 'react';
import type { Organism } from '../../main/contract/views.ts';
import { useCall } from '../app/engine.ts';

interface OrganismChoice {
  text: string;
  lineage: string;
  /** What the reference knows by that name or id. */
  matches: Organism[];
  match: Organism | undefined;
  needsLineage: boolean;
  chosen: { taxon: number; lineage?: number[] } | undefined;
  setText(text: string): void;
  setLineage(text: string): void;
}

/** Starts from the taxon in the FASTA headers, until the user types another. `usable` is set once there is a reference. */
export function useOrganism(
  usable: { reference?: string } | undefined,
  fromHeaders: Organism | undefined,
): OrganismChoice {
  const [typed, setText] = useState<string>();
  const [lineage, setLineage] = useState('');
  const text = typed ?? `${fromHeaders?.taxon ?? ''}`;
  const search = useCall('findOrganisms', { ...usable, text }, usable !== undefined && text.trim() !== '');
  const matches = search.data ?? [];
  const taxon = /^\s*[1-9]\d*\s*$/.test(text) ? Number(text) : undefined;
  const match = matches.find((each) => each.taxon === taxon);
  const needsLineage = taxon !== undefined && search.isSuccess && !match;
  const ids = /^[\d\s,;]+$/.test(lineage) ? lineage.match(/\d+/g)?.map(Number) : undefined;
  const chosen = match ? { taxon: match.taxon } : needsLineage && ids ? { taxon, lineage: ids } : undefined;
  return { text, lineage, matches, match, needsLineage, chosen, setText, setLineage };
}

export function OrganismField({ organism, disabled }: { organism: OrganismChoice; disabled: boolean }): ReactElement {
  const { text, matches, match, needsLineage } = organism;
  return (
    <>
      <input
        aria-label="Organism"
        placeholder={disabled ? 'Choose a reference first' : 'Name or NCBI taxon id'}
        disabled={disabled}
        value={text}
        onChange={(event) => organism.setText(event.target.value)}
      />
      {match && <p>{`${match.name || 'Taxon'} (${match.taxon}). Terms that GO rules out for it will be removed.`}</p>}
      {!match && !needsLineage && (
        <div className="choices">
          {matches.map(({ taxon, name }) => (
            <button key={taxon} type="button" onClick={() => organism.setText(`${taxon}`)}>
              {name} <span className="muted">{taxon}</span>
            </button>
          ))}
          {text !== '' && !disabled && matches.length === 0 && (
            <p className="muted">The reference knows no such name. Give the NCBI taxon id.</p>
          )}
        </div>
      )}
      {needsLineage && (
        <label>
          The reference has no lineage for this taxon. Give its NCBI ids, root first
          <input
            placeholder="1, 131567, 2759, 33154, 4751"
            value={organism.lineage}
            onChange={(event) => organism.setLineage(event.target.value)}
          />
        </label>
      )}
    </>
  );
}
