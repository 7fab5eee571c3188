import { copyFileSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { METHOD_NAMES } from '../../../contract/methods.ts';
import type { SourceName } from '../../../contract/models.ts';
import { IDENTITY_BANDS, SCORE_BINS } from '../../../contract/precision.ts';
import type { Lists } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { hashFile } from '../../base/output.ts';
import type { Weights } from '../../compute/training/training.ts';
import { readArrays, readSafetensors, writeArrays, writeSafetensors } from '../../formats/tensors/safetensors.ts';
import type { TermCounts } from '../../ontology/term-counts.ts';
import type { TermModels } from '../../predict/calibration/term-models.ts';
import type { Fusion } from '../../predict/fusion/fusion.ts';
import type { Species, SpeciesCounts } from '../../predict/sources/lineage/organism.ts';
import type { Sequences } from '../../search/sequences.ts';
import { checkVersion, createDatabase, type Db, type FileFormat, META_SCHEMA, openDatabase } from '../database.ts';
import { DONOR_SCHEMA } from '../donor-tables.ts';
import { ONTOLOGY_SCHEMA } from '../ontology-tables.ts';
import { TAXON_SCHEMA } from './taxon-tables.ts';

const FORMAT: FileFormat = {
  name: 'reference',
  id: 0x4f6e7452,
  version: 1,
  schema: META_SCHEMA + ONTOLOGY_SCHEMA + DONOR_SCHEMA + TAXON_SCHEMA,
};

const MANIFEST = 'manifest.json';
const STORE = 'reference.sqlite';
const INDEX = 'index.safetensors';
const NETWORK = 'network.safetensors';
const FUSION = 'fusion.safetensors';
const FILES = [STORE, INDEX, NETWORK, FUSION];
/** A protein language model's own files, and what standardises its output. */
const [MODEL_CONFIG, MODEL_WEIGHTS, MODEL_SCALES] = ['config.json', 'model.safetensors', 'model-scales.safetensors'];
const MODEL_FILES = [MODEL_CONFIG, MODEL_WEIGHTS, MODEL_SCALES];

const Manifest = z.looseObject({
  formatVersion: z.int(),
  /** The starter reference, which is only for trying the product. */
  isSample: z.boolean(),
  goVersion: z.string(),
  proteins: z.int(),
  residues: z.int(),
  taxonConstraints: z.int(),
  proteinModel: z.string().optional(),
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
  files: z.record(z.string(), z.object({ bytes: z.int(), sha256: z.string() })),
});
export type Manifest = z.infer<typeof Manifest>;

/** The flat arrays that workers share. */
export interface ReferenceIndex {
  targets: Sequences;
  donorTerms: Lists;
  frequencies: Float32Array;
  networkTerms: Int32Array;
  counts: TermCounts;
  termModels: TermModels;
  species: Species;
  clades: Int32Array;
  bySpecies: SpeciesCounts;
}

export interface ProteinModel {
  folder: string;
  /** What standardises each number of an embedding. */
  means: Float32Array;
  scales: Float32Array;
}

export function createReferenceStore(folder: string): Db {
  return createDatabase(join(folder, STORE), FORMAT);
}

/** Completes a folder whose store has been written and closed. */
export async function finishReference(
  folder: string,
  {
    index,
    network,
    fusions,
    proteinModel,
  }: { index: ReferenceIndex; network: Weights; fusions: Record<string, Weights>; proteinModel?: ProteinModel },
  facts: object,
): Promise<Manifest> {
  const halved = Object.entries(network).map(([name, { shape, data }]) => [
    name,
    { shape, data: new Float16Array(data) },
  ]);
  await writeSafetensors(join(folder, NETWORK), Object.fromEntries(halved));
  const fused = Object.entries(fusions).flatMap(([variant, weights]) =>
    Object.entries(weights).map(([name, tensor]) => [`${variant}.${name}`, tensor]),
  );
  await writeSafetensors(join(folder, FUSION), Object.fromEntries(fused));
  await writeArrays(join(folder, INDEX), {
    residues: index.targets.residues,
    starts: index.targets.starts,
    termStarts: index.donorTerms.starts,
    terms: index.donorTerms.items,
    frequencies: index.frequencies,
    networkTerms: index.networkTerms,
    carriers: new Int32Array(index.counts.carriers),
    withAllParents: new Int32Array(index.counts.withAllParents),
    withAnyChild: new Int32Array(index.counts.withAnyChild),
    modelStarts: index.termModels.starts,
    models: index.termModels.values,
    species: index.species.of,
    lineageStarts: index.species.lineages.starts,
    lineages: index.species.lineages.items,
    clades: index.clades,
    speciesTermStarts: index.bySpecies.terms.starts,
    speciesTerms: index.bySpecies.terms.items,
    speciesCounts: index.bySpecies.counts,
  });
  if (proteinModel) {
    for (const name of [MODEL_CONFIG, MODEL_WEIGHTS]) copyFileSync(join(proteinModel.folder, name), join(folder, name));
    await writeArrays(join(folder, MODEL_SCALES), { means: proteinModel.means, scales: proteinModel.scales });
  }
  const files: Manifest['files'] = {};
  for (const name of proteinModel ? [...FILES, ...MODEL_FILES] : FILES)
    files[name] = { bytes: statSync(join(folder, name)).size, sha256: await hashFile(join(folder, name)) };
  const manifest = { formatVersion: FORMAT.version, ...facts, files };
  writeFileSync(
    join(folder, MANIFEST),
    `${JSON.stringify(manifest, null, 2).replace(/\[\s+(\d+),\s+(\d+)\s+\]/g, '[$1, $2]')}\n`,
    { flush: true },
  );
  return Manifest.parse(manifest);
}

export class Reference {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly storeFile: string;
  readonly db: Db;

  constructor(folder: string) {
    this.folder = folder;
    this.manifest = readManifest(folder);
    for (const name of this.manifest.proteinModel ? [...FILES, ...MODEL_FILES] : FILES) {
      if ((statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? -1) !== this.manifest.files[name]?.bytes) {
        throw damaged(folder, `${name} is missing or has the wrong size`);
      }
    }
    this.storeFile = join(folder, STORE);
    this.db = openDatabase(this.storeFile, FORMAT, true);
  }

  async loadIndex(): Promise<ReferenceIndex> {
    const arrays = await readArrays(await this.verified(INDEX));
    const integers = (name: string): Int32Array => arrays[name] as Int32Array;
    const floats = (name: string): Float32Array => arrays[name] as Float32Array;
    const lists = (starts: string, items: string): Lists => ({ starts: integers(starts), items: integers(items) });
    const [carriers, withAllParents, withAnyChild] = ['carriers', 'withAllParents', 'withAnyChild'].map(
      (name) => new Float64Array(integers(name)),
    );
    return {
      targets: { residues: arrays.residues as Uint8Array, starts: integers('starts') },
      donorTerms: lists('termStarts', 'terms'),
      frequencies: floats('frequencies'),
      networkTerms: integers('networkTerms'),
      counts: { proteins: this.manifest.proteins, carriers, withAllParents, withAnyChild },
      termModels: { starts: integers('modelStarts'), values: floats('models') },
      species: { of: integers('species'), lineages: lists('lineageStarts', 'lineages') },
      clades: integers('clades'),
      bySpecies: { terms: lists('speciesTermStarts', 'speciesTerms'), counts: floats('speciesCounts') },
    };
  }

  async loadNetwork(): Promise<{ name: string; weights: Weights }> {
    return {
      name: this.manifest.files[NETWORK].sha256,
      weights: (await readSafetensors(await this.verified(NETWORK))) as Weights,
    };
  }

  async loadFusion(without: SourceName | undefined): Promise<Fusion> {
    const prefix = `${without ?? 'all'}.`;
    const own = Object.entries(await readSafetensors(await this.verified(FUSION))).filter(([name]) =>
      name.startsWith(prefix),
    );
    if (own.length === 0) throw new UserError('bad-input', `${this.folder} was not built with --ablations.`);
    const weights = Object.fromEntries(own.map(([name, tensor]) => [name.slice(prefix.length), tensor])) as Weights;
    return { weights, without, isFitted: this.manifest.isFitted };
  }

  async loadProteinModel(): Promise<ProteinModel | undefined> {
    if (!this.manifest.proteinModel) return undefined;
    await Promise.all(MODEL_FILES.map((name) => this.verified(name)));
    const { means, scales } = (await readArrays(join(this.folder, MODEL_SCALES))) as Record<string, Float32Array>;
    return { folder: this.folder, means, scales };
  }

  [Symbol.dispose](): void {
    this.db.close();
  }

  /** A flipped byte in these arrays would give wrong scores and no error. */
  private async verified(name: string): Promise<string> {
    const file = join(this.folder, name);
    if ((await hashFile(file)) !== this.manifest.files[name].sha256) throw damaged(this.folder, `${name} has changed`);
    return file;
  }
}

function readManifest(folder: string): Manifest {
  if (!existsSync(join(folder, MANIFEST))) {
    const cause = existsSync(folder) ? `has no ${MANIFEST}, so it is not a reference` : 'no such folder';
    throw new UserError('file', `${folder}: ${cause}. Make a reference with "ontoscribe reference build".`);
  }
  const text = readFileSync(join(folder, MANIFEST), 'utf8');
  try {
    const json = JSON.parse(text);
    checkVersion(folder, Number(json.formatVersion ?? 0), FORMAT.version);
    return Manifest.parse(json);
  } catch (error) {
    throw error instanceof UserError ? error : damaged(folder, `${MANIFEST} cannot be read`);
  }
}

function damaged(folder: string, cause: string): UserError {
  return new UserError('file', `${folder}: the reference is damaged (${cause}). Copy or build it again.`);
}
