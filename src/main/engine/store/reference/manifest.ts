import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { METHOD_NAMES } from '../../../contract/methods.ts';
import { IDENTITY_BANDS, SCORE_BINS } from '../../../contract/precision.ts';
import { UserError } from '../../base/errors.ts';
import { checkVersion, currentVersion } from '../database.ts';
import { stepsFrom } from './migrations.ts';
import { REFERENCE_FORMAT } from './schema.ts';

export const MANIFEST = 'manifest.json';
/** A name within the folder, never a path. */
export const FILE_NAME = /^\w[\w.-]*$/;

const Manifest = z.looseObject({
  formatVersion: z.int(),
  /** The starter reference, which is only for trying the product. */
  isSample: z.boolean(),
  goVersion: z.string(),
  proteins: z.int(),
  residues: z.int(),
  taxonConstraints: z.int(),
  proteinModel: z.string().optional(),
  model: z.object({
    /** `MODEL_VERSION`, when it was built. */
    version: z.int(),
    sources: z.array(z.string()),
    /** In the order that the fusion reads them. */
    features: z.array(z.string()),
    /** The files of the arrays. */
    arrays: z.array(z.string()),
  }),
  /** Whether the fusion was fitted for each aspect. */
  isFitted: z.array(z.boolean()).length(3),
  leftOut: z.looseObject({
    by: z.enum(['species', 'protein', 'none']),
    accuracy: z
      .record(z.string(), z.looseObject({ fmax: z.number(), aupr: z.number(), calibrationError: z.number() }))
      .optional(),
    precision: z
      .array(z.array(z.array(z.tuple([z.number(), z.number()])).length(SCORE_BINS)).length(IDENTITY_BANDS.length))
      .length(3)
      .optional(),
  }),
  methods: z.partialRecord(z.enum(METHOD_NAMES), z.object({ threshold: z.number(), precision: z.number().optional() })),
  files: z.record(z.string().regex(FILE_NAME), z.object({ bytes: z.int(), sha256: z.string() })),
});
export type Manifest = z.infer<typeof Manifest>;

/** In the current form, but for `formatVersion`, which stays the folder's own. */
export function readManifest(folder: string): Manifest {
  if (!existsSync(join(folder, MANIFEST))) {
    const cause = existsSync(folder) ? `has no ${MANIFEST}, so it is not a reference` : 'no such folder';
    throw new UserError('file', `${folder}: ${cause}. Make a reference with "ontoscribe reference build".`);
  }
  const text = readFileSync(join(folder, MANIFEST), 'utf8');
  try {
    const json = JSON.parse(text);
    checkVersion(folder, Number(json.formatVersion ?? 0), currentVersion(REFERENCE_FORMAT));
    return Manifest.parse(stepsFrom(json.formatVersion).reduce((manifest, step) => step.manifest(manifest), json));
  } catch (error) {
    throw error instanceof UserError ? error : damagedReference(folder, `${MANIFEST} cannot be read`);
  }
}

export function writeManifest(folder: string, facts: object): Manifest {
  const manifest = { formatVersion: currentVersion(REFERENCE_FORMAT), ...facts };
  const text = JSON.stringify(manifest, null, 2).replace(/\[\s+(\d+),\s+(\d+)\s+\]/g, '[$1, $2]');
  writeFileSync(join(folder, MANIFEST), `${text}\n`, { flush: true });
  return Manifest.parse(manifest);
}

export function damagedReference(folder: string, cause: string): UserError {
  return new UserError('file', `${folder}: the reference is damaged (${cause}). Copy or build it again.`);
}
