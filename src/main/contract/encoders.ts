export const ENCODER_NAMES = [
  'bilstm',
  'elmo',
  'bert-as',
  'bert12',
  'bert11-12',
  'bert-cls',
  'bert-name',
  'gcn',
  'onto2vec',
] as const;
export type EncoderName = (typeof ENCODER_NAMES)[number];

export const MEASURE_NAMES = ['resnik', 'aic', 'simdef', 'cosine', 'hybrid'] as const;
export type MeasureName = (typeof MEASURE_NAMES)[number];

export const PRESET_NAMES = ['laptop', 'paper'] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

export const PRESET_BERTS: Record<PresetName, string> = {
  laptop: 'sentence-transformers/all-MiniLM-L6-v2',
  paper: 'NeuML/pubmedbert-base-embeddings',
};
