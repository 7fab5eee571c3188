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

export const DEFAULT_BERT = 'sentence-transformers/all-MiniLM-L6-v2';
