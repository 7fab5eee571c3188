import { z } from 'zod';
import { type EvidenceSource, EXPORT_FORMATS } from '../exports.ts';
import type { NamesView } from '../names.ts';
import type { Validation } from '../rules.ts';
import type * as View from '../views.ts';
import { none, number, path } from './fields.ts';

export const EXCHANGE_INPUTS = {
  previewExport: none,
  checkExport: none,
  /** Stops the checks and the threshold's curve, which go through every protein's scores. */
  stopChecks: none,
  export: z.object({
    format: z.enum(EXPORT_FORMATS),
    file: path,
    gff: path.optional(),
    genome: path.optional(),
    locusPrefix: z.string().optional(),
    replaceNames: z.boolean().optional(),
  }),
  evidenceSources: none,
  trustSource: z.object({ source: z.string(), isTrusted: z.boolean() }),
  removeSource: z.object({ source: z.string() }),
  names: z.object({ protein: number }),
  /** Without names, the edit is withdrawn. */
  editNames: z.object({
    protein: number,
    names: z
      .object({ product: z.string(), symbol: z.string(), ec: z.array(z.string()) })
      .partial()
      .optional(),
  }),
  addEvidence: z.object({ file: path }),
  loadKnown: z.object({ file: path }),
  validate: z.object({ file: path, reference: path.optional(), ontology: path.optional(), taxa: path.optional() }),
};

export interface ExchangeResults {
  previewExport: View.ExportPreview;
  checkExport: View.ExportChecks;
  /** The number of rows. */
  export: number;
  /** The number of proteins that it concerns. */
  addEvidence: number;
  evidenceSources: EvidenceSource[];
  trustSource: undefined;
  removeSource: undefined;
  names: NamesView;
  editNames: undefined;
  /** The number of proteins with known annotations. */
  loadKnown: number;
  validate: Validation;
}
