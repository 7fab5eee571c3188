// Schemas that the calls of several areas share.
import { z } from 'zod';

export const none = z.undefined();
export const number = z.int().nonnegative();

/** The shell lets a call name only paths that the user has chosen. Use it for a top-level field, alone or in a list. */
export const path = z.string().min(1);

export function holdsPaths(field: z.core.$ZodType): boolean {
  return field instanceof z.ZodOptional || field instanceof z.ZodArray ? holdsPaths(field.unwrap()) : field === path;
}

export const genomeFiles = { fasta: path, genome: path.optional(), geneticCode: number.optional() };
