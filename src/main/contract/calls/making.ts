import { z } from 'zod';
import type * as View from '../views.ts';
import { genomeFiles, none, number, path } from './fields.ts';

const paths = z.array(path);
const lineage = z.array(number).min(1).optional();

/** Without a reference, the default one is used. */
const genome = z.object({
  ...genomeFiles,
  reference: path.optional(),
  taxon: number,
  lineage,
});

export const MAKING_INPUTS = {
  findOrganisms: z.object({ reference: path.optional(), text: z.string() }),
  inspectInput: z.object({ ...genomeFiles, reference: path.optional(), taxon: number.optional() }),
  inspectOrganism: genome,
  annotate: genome.extend({ hits: path.optional(), project: path }),
  annotateSample: z.object({ project: path }),
  learn: z.object({
    project: path,
    ontology: path,
    annotations: path,
    taxa: path.optional(),
    taxon: number.optional(),
    lineage,
    features: paths,
    expression: paths,
    network: paths,
  }),
  importScores: z.object({
    file: path,
    project: path,
    taxon: number,
    lineage,
    reference: path.optional(),
    ontology: path.optional(),
    taxa: path.optional(),
  }),
  cancelRun: none,
};

export interface MakingResults {
  findOrganisms: View.Organism[];
  inspectInput: View.InputReport;
  inspectOrganism: { notes: string[]; doubt?: string };
}
