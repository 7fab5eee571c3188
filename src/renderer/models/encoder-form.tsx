import { type ReactElement, useState } from 'react';
import { type EncoderName, PRESET_BERTS, type PresetName } from '../../main/contract/encoders.ts';
import { call } from '../app/engine.ts';
import { Choice } from '../parts/choice.tsx';
import { FormCard } from '../parts/form-card.tsx';
import { usePaths } from '../parts/use-paths.tsx';
import type { StartTraining } from './use-training.ts';

const ENCODERS: Record<EncoderName, string> = {
  gcn: 'gcn: graph convolutions',
  onto2vec: 'onto2vec: word2vec on the axioms',
  bilstm: 'bilstm: LSTM on the definitions',
  elmo: 'elmo: ELMo on the definitions',
  bert12: "bert12: BERT's last layer",
  'bert11-12': "bert11-12: BERT's last two layers",
  'bert-cls': "bert-cls: BERT's summary token",
  'bert-as': 'bert-as: BERT tuned by masked words',
  'bert-name': 'bert-name: BERT on paths of GO ids',
};
const PRESETS: Record<PresetName, string> = { laptop: 'Sized for a laptop', paper: "The paper's sizes, for a GPU" };

export function EncoderForm({ isRunning, onStart }: { isRunning: boolean; onStart: StartTraining }): ReactElement {
  const [encoder, setEncoder] = useState<EncoderName>('gcn');
  const [preset, setPreset] = useState<PresetName>('laptop');
  const [{ ontology, annotations, model, words }, field] = usePaths<'ontology' | 'annotations' | 'model' | 'words'>();
  const isPretrained = encoder.startsWith('bert') && encoder !== 'bert-name';
  const start = async (): Promise<void> => {
    const out = await call('pickDestination', { name: `${encoder}.safetensors` });
    if (!out || !ontology) return;
    const request = {
      encoder,
      preset,
      ontology,
      annotations,
      model,
      out,
      words: encoder === 'bilstm' ? words : undefined,
    };
    await onStart(`Encoder ${encoder}`, async () => ({ encoder: await call('encode', request) }));
  };
  return (
    <FormCard
      title="Train a term encoder"
      action="Train…"
      isReady={ontology !== undefined && !isRunning}
      onSubmit={start}
    >
      <Choice label="Encoder" value={encoder} options={ENCODERS} onChange={setEncoder} />
      <Choice label="Size" value={preset} options={PRESETS} onChange={setPreset} />
      {field('ontology', 'ontology', 'Choose the ontology…')}
      <h3>Optional</h3>
      {field('annotations', 'annotations', 'Annotations, to choose the pairs…')}
      {encoder === 'bilstm' && field('words', 'vectors', 'Your own word2vec file…')}
      {isPretrained && field('model', 'folder', 'A folder with a BERT…')}
      {isPretrained && !model && <p className="muted">Without one, {PRESET_BERTS[preset]} is downloaded once.</p>}
    </FormCard>
  );
}
