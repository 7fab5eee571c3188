import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Organism } from '../../../contract/views.ts';
import { explainFileError, UserError } from '../../base/errors.ts';
import { hashFile } from '../../base/output.ts';
import type { Weights } from '../../compute/weights.ts';
import { readArrays, readSafetensors } from '../../formats/tensors/safetensors.ts';
import type { Taxonomy } from '../../ontology/taxonomy.ts';
import { priorsFrom } from '../../ontology/term-counts.ts';
import { FEATURE_SOURCES } from '../../predict/fusion/features.ts';
import type { Predictor } from '../../predict/pipeline.ts';
import type { Arrays, StoredParts } from '../../predict/source.ts';
import { SOURCES } from '../../predict/sources/index.ts';
import { type Db, migrate, openDatabase } from '../database.ts';
import { DonorTables } from '../donor-tables.ts';
import { OntologyTables } from '../ontology-tables.ts';
import { type SharedModel, sharedModelOf } from './arrays.ts';
import { damagedReference, type Manifest, readManifest } from './manifest.ts';
import { stepsFrom } from './migrations.ts';
import { REFERENCE_FORMAT } from './schema.ts';
import { openTaxonomy, searchTaxa } from './taxa.ts';

export const STORE = 'reference.sqlite';
export const INDEX = 'index.safetensors';
export const FUSION = 'fusion.safetensors';
export const weightsFile = (source: string): string => `${source}.safetensors`;

/** A reference folder, of this format or an older one. */
export class Reference {
  readonly folder: string;
  readonly manifest: Manifest;
  readonly go: OntologyTables;
  readonly donors: DonorTables;
  readonly taxonomy: Taxonomy;
  private readonly db: Db;
  private readonly checks = new Map<string, Promise<string>>();

  constructor(folder: string) {
    this.folder = folder;
    this.manifest = readManifest(folder);
    const { files, model } = this.manifest;
    for (const name of new Set([STORE, FUSION, ...model.arrays, ...Object.keys(files)])) {
      if ((statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? -1) !== files[name]?.bytes)
        throw damagedReference(folder, `${name} is missing or has the wrong size`);
    }
    const unknown =
      model.features.find((name) => !(name in FEATURE_SOURCES)) ??
      model.sources.find((name) => !SOURCES.some((source) => source.name === name));
    if (unknown)
      throw new UserError(
        'newer-format',
        `${folder}: was made by a newer Ontoscribe (it needs "${unknown}"). Update Ontoscribe to open it.`,
      );
    const file = join(folder, STORE);
    this.db = openDatabase(file, REFERENCE_FORMAT, true);
    try {
      migrate(this.db, REFERENCE_FORMAT);
      // The file never changes. In one long transaction, SQLite locks and checks it once, not for each query.
      this.db.exec('BEGIN');
      this.go = new OntologyTables(this.db);
      this.donors = new DonorTables(this.db);
      this.taxonomy = openTaxonomy(this.db);
    } catch (error) {
      this.db.close();
      throw explainFileError(file, error);
    }
  }

  /** Organisms, by part of a name or by id. */
  searchTaxa(text: string): Organism[] {
    return searchTaxa(this.db, text);
  }

  /** Checks every file against its hash in the manifest. */
  async verify(): Promise<void> {
    await Promise.all(Object.keys(this.manifest.files).map((name) => this.verified(name)));
  }

  /** `without` names a source to leave out. */
  async loadModel(without?: string): Promise<SharedModel & { predictor: Predictor }> {
    const { model, formatVersion, isFitted } = this.manifest;
    const [stored, weights] = await Promise.all([this.loadArrays(), this.loadFusion(without), this.verify()]);
    const { graph } = this.go.ontology;
    const arrays = stepsFrom(formatVersion).reduce((old, step) => step.arrays(old, graph), stored);
    const shared = sharedModelOf(arrays, graph);
    const models: Record<string, unknown> = {};
    for (const source of SOURCES.filter(({ name }) => model.sources.includes(name)))
      models[source.name] = await source.load(this.partsOf(source.name, arrays));
    const predictor = {
      donors: shared.donors,
      termModels: shared.termModels,
      theta: priorsFrom(shared.counts).theta,
      features: model.features,
      fusion: { weights, isFitted },
      models,
      without,
    };
    return { ...shared, predictor };
  }

  [Symbol.dispose](): void {
    this.db.close();
  }

  private partsOf(source: string, arrays: Arrays): StoredParts {
    const name = weightsFile(source);
    return {
      arrays,
      weights: async () => ({
        weights: (await readSafetensors(await this.verified(name))) as Weights,
        name: this.manifest.files[name].sha256,
      }),
      files: (names) => Promise.all(names.map((each) => this.verified(each))).then(() => this.folder),
    };
  }

  private async loadArrays(): Promise<Arrays> {
    const parts = this.manifest.model.arrays.map(async (name) => readArrays(await this.verified(name)));
    return Object.assign({}, ...(await Promise.all(parts)));
  }

  private async loadFusion(without: string | undefined): Promise<Weights> {
    const prefix = `${without ?? 'all'}.`;
    const own = Object.entries(await readSafetensors(await this.verified(FUSION))).filter(([name]) =>
      name.startsWith(prefix),
    );
    if (own.length === 0) throw new UserError('bad-input', `${this.folder} was not built with --ablations.`);
    return Object.fromEntries(own.map(([name, tensor]) => [name.slice(prefix.length), tensor])) as Weights;
  }

  /** A flipped byte would give wrong scores and no error. */
  private verified(name: string): Promise<string> {
    const file = join(this.folder, name);
    const check =
      this.checks.get(name) ??
      hashFile(file).then((hash) => {
        if (hash !== this.manifest.files[name]?.sha256) throw damagedReference(this.folder, `${name} has changed`);
        return file;
      });
    this.checks.set(name, check);
    return check;
  }
}
