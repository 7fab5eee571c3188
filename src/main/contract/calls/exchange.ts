import { z } from 'zod';
import { EXPORT_FORMATS } from '../review.ts';
import type * as View from '../views.ts';
import { none, path } from './fields.ts';

export const EXCHANGE_INPUTS = {
  previewExport: none,
  export: z.object({ format: z.enum(EXPORT_FORMATS), file: path, gff: path.optional() }),
  addEvidence: z.object({ file: path }),
  loadKnown: z.object({ file: path }),
  validate: z.object({ file: path, reference: path.optional(), ontology: path.optional(), taxa: path.optional() }),
};

export interface ExchangeResults {
  previewExport: View.ExportPreview;
  /** The number of rows. */
  export: number;
  /** The number of proteins that it concerns. */
  addEvidence: number;
  /** The number of proteins with known annotations. */
  loadKnown: number;
  validate: View.Validation;
}
