import type { ReactElement } from 'react';
import { CONTROLS } from '../../main/contract/controls.ts';
import { call } from '../app/engine.ts';
import { Choice } from '../parts/choice.tsx';
import { FormCard, firstLacking } from '../parts/form-card.tsx';
import { CheckField } from '../parts/text-field.tsx';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { makeReference } from './training.ts';

const FORM = 'make a reference';
const ORIGINS = {
  download: 'Download the current data',
  folder: 'From a folder of those downloads',
  packed: 'From a packed reference',
  files: 'From my own files',
};
type Origin = keyof typeof ORIGINS;
type Field = 'file' | 'from' | 'ontology' | 'sequences' | 'annotations' | 'taxa' | 'vectors' | 'proteinModel';

const ACTIONS: Record<Origin, string> = {
  download: 'Download and build',
  folder: 'Build',
  packed: 'Unpack',
  files: 'Build',
};

export function ReferenceForm(): ReactElement {
  const [{ origin, isDefault }, change] = useKept(FORM, { origin: 'download' as Origin, isDefault: true });
  const [{ file, from, ontology, sequences, annotations, taxa, ...models }, field] = usePaths<Field>(FORM);
  const isNamed = !isDefault || origin === 'files';
  const start = async (): Promise<void> => {
    const name = `reference-${new Date().toISOString().slice(0, 10)}`;
    const out = isNamed ? await call('pickDestination', { name }) : undefined;
    if (isNamed && !out) return;
    if (origin === 'packed' && file) await makeReference('unpackReference', { file, out });
    else if (origin === 'files' && out && ontology && sequences)
      await makeReference('buildReference', { ...models, out, ontology, sequences, annotations, taxa });
    else await makeReference('fetchReference', { ...models, out, from: origin === 'folder' ? from : undefined });
  };
  const needs: Record<Origin, Record<string, unknown>> = {
    download: {},
    folder: { 'Choose the folder': from },
    packed: { 'Choose the packed file': file },
    files: { 'Choose the ontology': ontology, 'Choose the proteins': sequences },
  };
  return (
    <FormCard
      title="Make a reference"
      action={`${ACTIONS[origin]}${isNamed ? '…' : ''}`}
      lacking={firstLacking(needs[origin])}
      onSubmit={start}
    >
      <p className="muted">
        A reference holds GO, annotated proteins and the models trained on them. It is made once, and serves every
        genome.
      </p>
      <Choice
        label="Source of the data"
        value={origin}
        options={ORIGINS}
        onChange={(next) => change({ origin: next })}
      />
      {origin === 'download' && (
        <p className="muted">
          This uses the network, for GO, NCBI's taxonomy and Swiss-Prot: about a gigabyte. Building then takes tens of
          minutes, and you can go on working. An interrupted download or build goes on where it stopped.
        </p>
      )}
      {origin === 'folder' && field('from', 'folder', 'Folder of downloads')}
      {origin === 'packed' && field('file', 'packed', 'Packed file')}
      {origin === 'files' && (
        <div className="fields">
          {field('ontology', 'ontology', CONTROLS.ontology)}
          {field('sequences', 'fasta', 'Proteins', "FASTA, or UniProt's flat file")}
          {field('annotations', 'annotations', CONTROLS.annotations, 'with FASTA')}
          {field('taxa', 'taxa', CONTROLS.taxa, 'optional')}
        </div>
      )}
      {origin !== 'files' && (
        <CheckField checked={isDefault} onChange={(isChecked) => change({ isDefault: isChecked })}>
          Keep it as this computer's default reference
        </CheckField>
      )}
      {origin !== 'packed' && (
        <details open={Boolean(models.vectors ?? models.proteinModel) || undefined}>
          <summary>Other models</summary>
          <div className="fields">
            {field('vectors', 'vectors', 'Term vectors', 'optional')}
            {field('proteinModel', 'folder', 'Folder with ESM-2', 'optional')}
          </div>
        </details>
      )}
    </FormCard>
  );
}
