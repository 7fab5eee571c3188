import type { ReactElement } from 'react';
import { call } from '../app/engine.ts';
import { FormCard, firstLacking } from '../parts/form-card.tsx';
import { stemOf } from '../parts/format.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { useOntologyChoice } from '../parts/use-reference.tsx';
import { useOrganism, useTaxon } from './organism-field.tsx';
import { makeProject } from './project-runs.ts';

const FORM = 'scores';

export function ScoresForm(): ReactElement {
  const [{ file }, field] = usePaths<'file'>(FORM);
  const [choice, ontologyFields] = useOntologyChoice(FORM);
  const searched = useOrganism(FORM, choice?.reference);
  const numbered = useTaxon(FORM, "NCBI's", choice?.taxa !== undefined);
  const [{ taxon, lineage } = {}, organismFields] = choice?.ontology ? numbered : searched;
  const start = async (): Promise<void> => {
    const project = file && (await call('pickDestination', { name: `${stemOf(file)}.ontoscribe` }));
    if (project && taxon) await makeProject('importScores', { ...choice, file, project, taxon, lineage });
  };
  return (
    <FormCard
      title="Review another tool's scores"
      action="Reconcile…"
      lacking={firstLacking({
        'Choose a score table': file,
        'Choose a reference or an ontology': choice,
        'Choose the organism': taxon,
      })}
      onSubmit={start}
    >
      <p className="muted">A protein, a GO id and a score from 0 to 1 on each row, as CAFA has it.</p>
      {field('file', 'table', 'Score table')}
      {ontologyFields}
      {organismFields}
    </FormCard>
  );
}
