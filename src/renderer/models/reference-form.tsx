import { type ReactElement, useState } from 'react';
import { call } from '../app/engine.ts';
import { Choice } from '../parts/choice.tsx';
import { FormCard } from '../parts/form-card.tsx';
import { baseName } from '../parts/format.ts';
import { usePaths } from '../parts/use-paths.tsx';
import type { StartTraining } from './use-training.ts';

const ORIGINS = {
  download: 'Download the current data',
  folder: 'From a folder of those downloads',
  files: 'From my own files',
};
type Field = 'from' | 'ontology' | 'sequences' | 'annotations' | 'taxa' | 'vectors' | 'proteinModel';

export function ReferenceForm({ isRunning, onStart }: { isRunning: boolean; onStart: StartTraining }): ReactElement {
  const [origin, setOrigin] = useState<keyof typeof ORIGINS>('download');
  const [{ from, ontology, sequences, annotations, taxa, ...models }, field] = usePaths<Field>();
  const start = async (): Promise<void> => {
    const out = await call('pickDestination', { name: `reference-${new Date().toISOString().slice(0, 10)}` });
    if (!out) return;
    await onStart(`Reference ${baseName(out)}`, async () => ({
      reference: await (origin === 'files' && ontology && sequences
        ? call('buildReference', { ...models, out, ontology, sequences, annotations, taxa })
        : call('fetchReference', { ...models, out, from: origin === 'folder' ? from : undefined })),
    }));
  };
  const hasInputs = { download: true, folder: from, files: ontology && sequences }[origin];
  return (
    <FormCard
      title="Make a reference"
      action={origin === 'download' ? 'Download and build…' : 'Build…'}
      isReady={Boolean(hasInputs) && !isRunning}
      onSubmit={start}
    >
      <Choice label="Source of the data" value={origin} options={ORIGINS} onChange={setOrigin} />
      {origin === 'download' && (
        <p className="muted">
          This uses the network, for GO, NCBI's taxonomy and Swiss-Prot: about a gigabyte. An interrupted download or
          build goes on where it stopped.
        </p>
      )}
      {origin === 'folder' && field('from', 'folder', 'Choose the folder…')}
      {origin === 'files' && (
        <>
          {field('ontology', 'ontology', 'Choose the ontology…')}
          {field('sequences', 'fasta', 'Choose the proteins…')}
          {field('annotations', 'annotations', 'Choose their annotations…')}
          {field('taxa', 'taxa', 'Choose taxon constraints…')}
        </>
      )}
      <h3>Optional</h3>
      {field('vectors', 'vectors', 'Term vectors from an encoder…')}
      {field('proteinModel', 'folder', 'A folder with ESM-2…')}
    </FormCard>
  );
}
