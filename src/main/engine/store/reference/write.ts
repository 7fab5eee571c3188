import { copyFileSync, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { mapValues } from '../../base/arrays.ts';
import { explainFileError } from '../../base/errors.ts';
import { hashFile } from '../../base/output.ts';
import type { Weights } from '../../compute/weights.ts';
import type { TaxonFiles } from '../../formats/ontology/taxa.ts';
import { writeArrays, writeSafetensors } from '../../formats/tensors/safetensors.ts';
import type { TaxonConstraint } from '../../ontology/taxon-constraints.ts';
import { sourcesOf } from '../../predict/fusion/features.ts';
import { MODEL_VERSION } from '../../predict/model-version.ts';
import { createDatabase, insertRows } from '../database.ts';
import { type Donor, type Exemplars, writeDonors, writeExemplars } from '../donor-tables.ts';
import { type GoRelease, writeOntology } from '../ontology-tables.ts';
import { type SharedModel, sharedArrays } from './arrays.ts';
import { type Manifest, writeManifest } from './manifest.ts';
import { FUSION, INDEX, STORE, weightsFile } from './reference.ts';
import { REFERENCE_FORMAT } from './schema.ts';
import { writeTaxa } from './taxa.ts';

export interface ReferenceContents extends SharedModel {
  go: GoRelease;
  taxa: TaxonFiles;
  constraints: TaxonConstraint[];
  proteins: (Donor & { sequence: string })[];
  exemplars: Exemplars[];
  /** By the source's name. */
  models: Record<string, unknown>;
  features: string[];
  /** `all`, and perhaps one without each source, under that source's name. */
  fusions: Record<string, Weights>;
}

/** Fills an empty folder. `facts` go into the manifest. */
export async function writeReference(folder: string, contents: ReferenceContents, facts: object): Promise<Manifest> {
  writeStore(join(folder, STORE), contents);
  const arrays = sharedArrays(contents);
  const sources = sourcesOf(contents);
  for (const source of sources) {
    const { arrays: own, weights, files = [] } = source.save(contents.models[source.name]);
    Object.assign(arrays, own);
    for (const file of files) copyFileSync(file, join(folder, basename(file)));
    if (!weights) continue;
    const halved = mapValues(weights, ({ shape, data }) => ({ shape, data: new Float16Array(data) }));
    await writeSafetensors(join(folder, weightsFile(source.name)), halved);
  }
  await writeArrays(join(folder, INDEX), arrays);
  const fused = Object.entries(contents.fusions).flatMap(([variant, weights]) =>
    Object.entries(weights).map(([name, tensor]) => [`${variant}.${name}`, tensor]),
  );
  await writeSafetensors(join(folder, FUSION), Object.fromEntries(fused));

  const files: Manifest['files'] = {};
  for (const name of readdirSync(folder).sort())
    files[name] = { bytes: statSync(join(folder, name)).size, sha256: await hashFile(join(folder, name)) };
  const model = {
    version: MODEL_VERSION,
    sources: sources.map(({ name }) => name),
    features: contents.features,
    arrays: [INDEX],
  };
  return writeManifest(folder, { ...facts, model, files });
}

function writeStore(file: string, { go, taxa, constraints, proteins, exemplars }: ReferenceContents): void {
  const db = createDatabase(file, REFERENCE_FORMAT);
  try {
    db.transaction(() => {
      writeOntology(db, go);
      writeDonors(db, proteins.entries());
      insertRows(
        db,
        'donor_sequence',
        proteins.values().map(({ sequence }, id) => [id, sequence]),
      );
      for (const own of exemplars) writeExemplars(db, own);
      writeTaxa(db, taxa, constraints);
    })();
  } catch (error) {
    throw explainFileError(file, error);
  } finally {
    db.close();
  }
}
