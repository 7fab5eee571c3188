import { type ReactElement, useState } from 'react';
import type { ReferenceSummary } from '../../main/contract/views.ts';
import { call, useCall } from '../app/engine.ts';
import { attempt, say } from '../app/messages.tsx';
import { Choice } from '../parts/choice.tsx';
import { FormCard } from '../parts/form-card.tsx';
import { baseName } from '../parts/format.ts';
import { usePaths } from '../parts/use-paths.tsx';
import type { StartTraining } from './use-training.ts';

const ORIGINS = {
  download: 'Download the current data',
  folder: 'From a folder of those downloads',
  packed: 'From a packed reference',
  files: 'From my own files',
};
type Field = 'file' | 'from' | 'ontology' | 'sequences' | 'annotations' | 'taxa' | 'vectors' | 'proteinModel';

export function ReferenceForm({ isRunning, onStart }: { isRunning: boolean; onStart: StartTraining }): ReactElement {
  const [origin, setOrigin] = useState<keyof typeof ORIGINS>('download');
  const [{ file, from, ontology, sequences, annotations, taxa, ...models }, field] = usePaths<Field>();
  const [isDefault, setDefault] = useState(true);
  const installed = useCall('defaultReference', undefined).data;
  const start = async (): Promise<void> => {
    const isNamed = !isDefault || origin === 'files';
    const out = isNamed
      ? await call('pickDestination', { name: `reference-${new Date().toISOString().slice(0, 10)}` })
      : undefined;
    if (isNamed && !out) return;
    const make = (): Promise<ReferenceSummary> => {
      if (origin === 'packed' && file) return call('unpackReference', { file, out });
      if (origin === 'files' && out && ontology && sequences)
        return call('buildReference', { ...models, out, ontology, sequences, annotations, taxa });
      return call('fetchReference', { ...models, out, from: origin === 'folder' ? from : undefined });
    };
    await onStart(out ? `Reference ${baseName(out)}` : 'Default reference', async () => ({ reference: await make() }));
  };
  const pack = async (): Promise<void> => {
    const out = await call('pickDestination', { name: 'reference.tar.gz' });
    if (!out) return;
    say(`Packing ${baseName(out)}…`);
    await call('packReference', { out });
    say(`Packed ${baseName(out)}.`);
  };
  const hasInputs = { download: true, folder: from, packed: file, files: ontology && sequences }[origin];
  const action = { download: 'Download and build', folder: 'Build', packed: 'Unpack', files: 'Build' }[origin];
  return (
    <FormCard
      title="Make a reference"
      action={isDefault && origin !== 'files' ? action : `${action}…`}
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
      {origin === 'packed' && field('file', 'table', 'Choose the packed file…')}
      {origin !== 'files' && (
        <label className="row">
          <input type="checkbox" checked={isDefault} onChange={(event) => setDefault(event.target.checked)} />
          Keep it as this computer's default reference
        </label>
      )}
      {origin !== 'packed' && (
        <>
          <h3>Optional</h3>
          {field('vectors', 'vectors', 'Term vectors from an encoder…')}
          {field('proteinModel', 'folder', 'A folder with ESM-2…')}
        </>
      )}
      {installed && (
        <button type="button" disabled={isRunning} title={installed.folder} onClick={() => attempt(pack)}>
          Pack the default reference for another computer…
        </button>
      )}
    </FormCard>
  );
}
