// The calls that the shell answers itself.
import { z } from 'zod';
import type { ResumableRun } from '../runs.ts';
import { none } from './fields.ts';

export const SHELL_INPUTS = {
  startup: none,
  pickFile: z.object({
    kind: z.enum([
      'fasta',
      'reference',
      'project',
      'annotations',
      'decisions',
      'ontology',
      'table',
      'taxa',
      'genome',
      'gff',
      'vectors',
      'folder',
      'packed',
    ]),
  }),
  pickDestination: z.object({ name: z.string() }),
  showCopies: none,
  copyText: z.object({ text: z.string() }),
  forgetRun: z.object({ output: z.string() }),
};

export interface Startup {
  /** Newest first. */
  recentProjects: string[];
  lastReference?: string;
  /** Begun and not finished, newest first. */
  unfinishedRuns: ResumableRun[];
  sampleProject: string;
  isFirstStart: boolean;
  /** Named on the command line. */
  projectToOpen?: string;
}

export interface ShellResults {
  startup: Startup;
  /** Undefined if the user cancelled. */
  pickFile: string | undefined;
  pickDestination: string | undefined;
}
