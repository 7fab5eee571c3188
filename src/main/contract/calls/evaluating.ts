import { z } from 'zod';
import type { Enrichment } from '../enrichment.ts';
import type { Comparison } from '../evaluation.ts';
import { path } from './fields.ts';

export const EVALUATING_INPUTS = {
  compareMethods: z.object({ truth: path, testTruth: path.optional(), withElectronic: z.boolean().optional() }),
  enrich: z.object({ text: z.string(), background: path.optional() }),
};

export interface EvaluatingResults {
  compareMethods: Comparison;
  enrich: Enrichment;
}
