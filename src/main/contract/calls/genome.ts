import { z } from 'zod';
import type { Enrichment } from '../enrichment.ts';
import { type GenePage, GeneQuery, type PathwayList, type PathwayPage } from '../genome.ts';
import type { TermLabel } from '../review.ts';
import { none, number, path } from './fields.ts';

const PastedList = z.object({ text: z.string(), background: path.optional() });

export const GENOME_INPUTS = {
  genes: GeneQuery.extend({ offset: number, limit: number.max(1000) }),
  nameGenes: none,
  proteinsOfGenes: GeneQuery,
  pathways: none,
  pathway: z.object({ term: number }),
  searchPathways: z.object({ text: z.string().max(1000) }),
  enrich: PastedList,
  saveEnrichment: PastedList.extend({ file: path }),
};

export interface GenomeResults {
  genes: GenePage;
  /** Names some more, and gives the share that is done. */
  nameGenes: number;
  /** Their ids. */
  proteinsOfGenes: string[];
  pathways: PathwayList;
  pathway: PathwayPage;
  searchPathways: TermLabel[];
  enrich: Enrichment;
}
