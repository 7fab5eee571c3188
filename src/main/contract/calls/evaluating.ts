import { z } from 'zod';
import type { Comparison } from '../evaluation.ts';
import { path } from './fields.ts';

export const EVALUATING_INPUTS = {
  compareMethods: z.object({ truth: path, testTruth: path.optional(), withElectronic: z.boolean().optional() }),
};

export interface EvaluatingResults {
  compareMethods: Comparison;
}
