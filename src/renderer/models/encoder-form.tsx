import type { ReactElement } from 'react';
import { CONTROLS } from '../../main/contract/controls.ts';
import { type EncoderName, PRESET_BERTS, type PresetName } from '../../main/contract/encoders.ts';
import { call } from '../app/engine.ts';
import { Choice } from '../parts/choice.tsx';
import { FormCard, firstLacking } from '../parts/form-card.tsx';
import { useKept } from '../parts/use-kept.ts';
import { usePaths } from '../parts/use-paths.tsx';
import { trainEncoder } from './training.ts';

const FORM = 'encoder';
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

export function EncoderForm(): ReactElement {
  const [{ encoder, preset }, change] = useKept(FORM, {
    encoder: 'gcn' as EncoderName,
    preset: 'laptop' as PresetName,
  });
  const [files, field] = usePaths<'ontology' | 'annotations' | 'model' | 'words'>(FORM);
  const { ontology, annotations } = files;
  const isPretrained = encoder.startsWith('bert') && encoder !== 'bert-name';
  const start = async (): Promise<void> => {
    const out = await call('pickDestination', { name: `${encoder}.safetensors` });
    const model = isPretrained ? files.model : undefined;
    const words = encoder === 'bilstm' ? files.words : undefined;
    if (out && ontology) await trainEncoder({ encoder, preset, ontology, annotations, model, words, out });
  };
  return (
    <FormCard
      title="Train a term encoder"
      action="Train…"
      lacking={firstLacking({ 'Choose the ontology': ontology })}
      onSubmit={start}
    >
      <p className="muted">
        An encoder gives each GO term a vector, by which related terms and similar proteins are found. A reference has
        its own, so this is only for trying another.
      </p>
      <Choice label="Encoder" value={encoder} options={ENCODERS} onChange={(name) => change({ encoder: name })} />
      <Choice label="Size" value={preset} options={PRESETS} onChange={(name) => change({ preset: name })} />
      {field('ontology', 'ontology', CONTROLS.ontology)}
      {field('annotations', 'annotations', CONTROLS.annotations, 'optional, to choose the pairs')}
      {encoder === 'bilstm' && field('words', 'vectors', 'Word vectors', 'optional')}
      {isPretrained && field('model', 'folder', 'Folder with a BERT', 'optional')}
      {isPretrained && !files.model && <p className="muted">Without one, {PRESET_BERTS[preset]} is downloaded once.</p>}
    </FormCard>
  );
}
