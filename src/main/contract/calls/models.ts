import { z } from 'zod';
import type { BackendReport } from '../compute.ts';
import { ENCODER_NAMES, PRESET_NAMES } from '../encoders.ts';
import type { EncoderResult } from '../models.ts';
import type * as View from '../views.ts';
import { none, path } from './fields.ts';

const training = { out: path, vectors: path.optional(), proteinModel: path.optional() };

export const MODELS_INPUTS = {
  inspectReference: z.object({ reference: path }),
  defaultReference: none,
  packReference: z.object({ reference: path.optional(), out: path }),
  unpackReference: z.object({ file: path, out: path.optional() }),
  backends: none,
  buildReference: z.object({
    ...training,
    ontology: path,
    sequences: path,
    annotations: path.optional(),
    taxa: path.optional(),
  }),
  fetchReference: z.object({ ...training, out: path.optional(), from: path.optional() }),
  encode: z.object({
    encoder: z.enum(ENCODER_NAMES),
    preset: z.enum(PRESET_NAMES),
    ontology: path,
    annotations: path.optional(),
    model: path.optional(),
    words: path.optional(),
    out: path,
  }),
  useVectors: z.object({ file: path }),
};

export interface ModelsResults {
  inspectReference: View.ReferenceSummary;
  /** Null if there is none. */
  defaultReference: (View.ReferenceSummary & { folder: string }) | null;
  unpackReference: View.ReferenceSummary;
  backends: BackendReport[];
  buildReference: View.ReferenceSummary;
  fetchReference: View.ReferenceSummary;
  encode: EncoderResult;
  /** The number of the project's terms that the file has. */
  useVectors: number;
}
