import type { PresetName } from '../../../contract/encoders.ts';

export interface Sizes {
  /** Of a term's vector. */
  width: number;
  wordWidth: number;
  lstmWidth: number;
  maxTokens: number;
  /** Whether all of a pretrained BERT's layers are trained, first as for `bert-as`. If not, only the top is. */
  tunesWholeBert: boolean;
  /** Of `bert-name`. */
  newBert: { layers: number; heads: number; expansion: number };
  /** These two multiply the steps and the learning rate of every schedule. */
  stepFactor: number;
  rateFactor: number;
}

export const PRESETS: Record<PresetName, (width?: number) => Sizes> = {
  laptop: (width = 128) => ({
    width,
    wordWidth: width,
    lstmWidth: width,
    maxTokens: 64,
    tunesWholeBert: false,
    newBert: { layers: 2, heads: 4, expansion: 2 },
    stepFactor: 1,
    rateFactor: 1,
  }),
  paper: (width = 768) => ({
    width,
    wordWidth: 300,
    lstmWidth: 1024,
    maxTokens: 128,
    tunesWholeBert: true,
    newBert: { layers: 12, heads: 12, expansion: 4 },
    stepFactor: 25,
    rateFactor: 0.1,
  }),
};
