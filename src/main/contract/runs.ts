// Long calls that go on where they stopped, when they are made again with the same input.
import { z } from 'zod';

export const PROJECT_RUNS = ['annotate', 'learn', 'importScores', 'upgrade'] as const;
export const TRAINING_RUNS = ['buildReference', 'fetchReference', 'encode'] as const;

export const ResumableRun = z.object({
  call: z.enum([...PROJECT_RUNS, ...TRAINING_RUNS]),
  input: z.looseObject({ project: z.string().optional(), out: z.string().optional() }),
  /** The project that an upgrade starts from. */
  from: z.string().optional(),
});
export type ResumableRun = z.infer<typeof ResumableRun>;

/** The file or folder that a run makes. Empty for the default reference. */
export const outputOf = ({ input }: ResumableRun): string => input.project ?? input.out ?? '';
