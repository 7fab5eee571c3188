import { type ReactElement, useState } from 'react';
import type { Input } from '../../main/contract/calls.ts';
import { call } from '../app/engine.ts';
import { FormCard } from '../parts/form-card.tsx';
import { stemOf } from '../parts/format.ts';
import { useOntologyChoice } from '../parts/use-ontology-choice.tsx';
import { usePaths } from '../parts/use-paths.tsx';

interface Props {
  lastReference: string | undefined;
  isRunning: boolean;
  onImport(request: Input<'importScores'>): void;
}

export function ScoresForm({ lastReference, isRunning, onImport }: Props): ReactElement {
  const [{ file }, field] = usePaths<'file'>();
  const [choice, ontologyFields] = useOntologyChoice(lastReference);
  const [taxon, setTaxon] = useState('');
  const start = async (): Promise<void> => {
    const project = file && (await call('pickDestination', { name: `${stemOf(file)}.ontoscribe` }));
    if (project) onImport({ ...choice, file, project, taxon: Number(taxon) });
  };
  return (
    <FormCard
      title="Review another tool's scores"
      action="Reconcile…"
      isReady={Boolean(file && choice && Number(taxon)) && !isRunning}
      onSubmit={start}
    >
      <h3>1. Scores</h3>
      <p className="muted">A protein, a GO id and a score from 0 to 1 on each row, as CAFA has it.</p>
      {field('file', 'table', 'Choose a score table…')}
      <h3>2. Gene Ontology</h3>
      {ontologyFields}
      <h3>3. Organism</h3>
      <label>
        NCBI taxon id
        <input inputMode="numeric" pattern="[0-9]*" value={taxon} onChange={(event) => setTaxon(event.target.value)} />
      </label>
    </FormCard>
  );
}
