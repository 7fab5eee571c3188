import { z } from 'zod';
import type * as View from '../views.ts';
import { genomeFiles, none, number, path } from './fields.ts';

const paths = z.array(path);

export const MAKING_INPUTS = {
  findOrganisms: z.object({ reference: path, text: z.string() }),
  inspectInput: z.object({ ...genomeFiles, reference: path.optional(), taxon: number.optional() }),
  annotate: z.object({
    ...genomeFiles,
    hits: path.optional(),
    reference: path,
    project: path,
    taxon: number,
    lineage: z.array(number).min(1).optional(),
  }),
  annotateSample: z.object({ project: path }),
  learn: z.object({
    project: path,
    ontology: path,
    annotations: path,
    taxa: path.optional(),
    taxon: number.optional(),
    features: paths,
    expression: paths,
    network: paths,
  }),
  importScores: z.object({
    file: path,
    project: path,
    taxon: number,
    reference: path.optional(),
    ontology: path.optional(),
    taxa: path.optional(),
  }),
  cancelRun: none,
};

export interface MakingResults {
  findOrganisms: View.Organism[];
  inspectInput: View.InputReport;
}
