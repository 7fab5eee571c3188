import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { METHOD_NAMES } from '../../contract/methods.ts';
import type { Lists } from '../base/arrays.ts';
import { UserError } from '../base/errors.ts';
import { hashFile } from '../base/output.ts';
import { readSafetensors, type StoredTensor, writeSafetensors } from '../formats/safetensors.ts';
import type { TermCounts } from '../ontology/term-counts.ts';
import type { NetworkWeights } from '../predict/network-weights.ts';
import type { TermModels } from '../predict/term-models.ts';
import type { Sequences } from '../search/sequences.ts';
import { checkVersion, createDatabase, type Db, type FileFormat, META_SCHEMA, openDatabase } from './database.ts';
import { DONOR_SCHEMA } from './donor-tables.ts';
import { ONTOLOGY_SCHEMA } from './ontology-tables.ts';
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
const FILES = [STORE, INDEX, NETWORK];

const Manifest = z.looseObject({
  formatVersion: z.int(),
  /** The starter reference, which is only for trying the product. */
  isSample: z.boolean(),
  goVersion: z.string(),
  proteins: z.int(),
  residues: z.int(),
  taxonConstraints: z.int(),
  /** For each aspect, a weight for each feature. */
  fusion: z.array(z.record(z.string(), z.number())),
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
}

export function createReferenceStore(folder: string): Db {
  return createDatabase(join(folder, STORE), FORMAT);
}

/** Completes a folder whose store has been written and closed. */
export async function finishReference(
  folder: string,
  index: ReferenceIndex,
  network: NetworkWeights,
  facts: object,
): Promise<Manifest> {
  const flat = (data: StoredTensor['data']): StoredTensor => ({ shape: [data.length], data });
  await writeSafetensors(join(folder, NETWORK), network);
  await writeSafetensors(join(folder, INDEX), {
    residues: flat(index.targets.residues),
    starts: flat(index.targets.starts),
    termStarts: flat(index.donorTerms.starts),
    terms: flat(index.donorTerms.items),
    frequencies: flat(index.frequencies),
    networkTerms: flat(index.networkTerms),
    carriers: flat(new Int32Array(index.counts.carriers)),
    withAllParents: flat(new Int32Array(index.counts.withAllParents)),
    withAnyChild: flat(new Int32Array(index.counts.withAnyChild)),
    modelStarts: flat(index.termModels.starts),
    models: flat(index.termModels.values),
  });
  const files: Manifest['files'] = {};
  for (const name of FILES)
    files[name] = { bytes: statSync(join(folder, name)).size, sha256: await hashFile(join(folder, name)) };
  const manifest = { formatVersion: FORMAT.version, ...facts, files };
  writeFileSync(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`, { flush: true });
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
    for (const name of FILES) {
      if (statSync(join(folder, name), { throwIfNoEntry: false })?.size !== this.manifest.files[name]?.bytes) {
        throw damaged(folder, `${name} is missing or has the wrong size`);
      }
    }
    this.storeFile = join(folder, STORE);
    this.db = openDatabase(this.storeFile, FORMAT, true);
  }

  async loadIndex(): Promise<ReferenceIndex> {
    const tensors = await this.loadVerified(INDEX);
    const integers = (name: string): Int32Array => tensors[name].data as Int32Array;
    const [carriers, withAllParents, withAnyChild] = ['carriers', 'withAllParents', 'withAnyChild'].map(
      (name) => new Float64Array(integers(name)),
    );
    return {
      targets: { residues: tensors.residues.data as Uint8Array, starts: integers('starts') },
      donorTerms: { starts: integers('termStarts'), items: integers('terms') },
      frequencies: tensors.frequencies.data as Float32Array,
      networkTerms: integers('networkTerms'),
      counts: { proteins: this.manifest.proteins, carriers, withAllParents, withAnyChild },
      termModels: { starts: integers('modelStarts'), values: tensors.models.data as Float32Array },
    };
  }

  async loadNetwork(): Promise<NetworkWeights> {
    return (await this.loadVerified(NETWORK)) as NetworkWeights;
  }

  [Symbol.dispose](): void {
    this.db.close();
  }

  /** A flipped byte in these arrays would give wrong scores and no error. */
  private async loadVerified(name: string): Promise<Record<string, StoredTensor>> {
    const file = join(this.folder, name);
    if ((await hashFile(file)) !== this.manifest.files[name].sha256) throw damaged(this.folder, `${name} has changed`);
    return readSafetensors(file);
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
