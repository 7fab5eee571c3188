import { z } from 'zod';
import { type GenePage, GeneQuery, type PathwayList, type PathwayPage } from '../genome.ts';
import type { TermLabel } from '../review.ts';
import { none, number } from './fields.ts';

export const GENOME_INPUTS = {
  genes: GeneQuery.extend({ offset: number, limit: number.max(1000) }),
  proteinsOfGenes: GeneQuery,
  pathways: none,
  pathway: z.object({ term: number }),
  searchPathways: z.object({ text: z.string().max(1000) }),
};

export interface GenomeResults {
  genes: GenePage;
  /** Their ids. */
  proteinsOfGenes: string[];
  pathways: PathwayList;
  pathway: PathwayPage;
  searchPathways: TermLabel[];
}
