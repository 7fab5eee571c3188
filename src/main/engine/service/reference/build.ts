import { existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { sum } from '../../base/arrays.ts';
import { digest } from '../../base/digest.ts';
import { UserError } from '../../base/errors.ts';
import { hashFile } from '../../base/output.ts';
import { rename } from '../../base/rename.ts';
import { startStage, type Task } from '../../base/task.ts';
import { MODEL_VERSION } from '../../predict/model-version.ts';
import { quantiseVectors } from '../../store/ontology-tables.ts';
import type { Manifest } from '../../store/reference/manifest.ts';
import { writeReference } from '../../store/reference/write.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from '../../workers/workers.ts';
import { type ReferenceFiles, readReferenceInputs } from './inputs.ts';
import { learnModels, type ModelOptions } from './models.ts';

const CREDITS = [
  'Gene Ontology: the Gene Ontology Consortium, CC BY 4.0.',
  'Sequences and annotations: their sources. Those from UniProt are by the UniProt Consortium, CC BY 4.0.',
];

export interface BuildOptions extends ModelOptions, ComputeOptions {
  out: string;
}

export interface BuildRequest extends ReferenceFiles, BuildOptions {
  /** Marks the starter reference. */
  sample?: boolean;
  /** By file name, what is known of where it came from. */
  origins?: Record<string, object>;
}

/** Builds in `OUT.partial`, where an interrupted build leaves its checkpoints, and renames when whole. */
export async function buildReference(host: Host, request: BuildRequest, task: Task): Promise<Manifest> {
  const out = resolve(request.out);
  refuseOccupied(out);
  const { seed = DEFAULT_SEED, vectors, proteinModel } = request;
  const inputs = await readReferenceInputs(request, task);
  const { ontology, proteins, constraints } = inputs;
  if (constraints.length === 0)
    task.note('This reference has no taxon constraints. Give --taxa to keep out terms that an organism cannot have.');
  await using workers = new Workers(host, request, task);
  const backend = (await workers.device()).backend.name;
  const described = await Promise.all([...inputs.files, ...(vectors ? [vectors] : [])].map(describeSource));
  const sources = described.map((source) => ({ ...source, ...request.origins?.[source.file] }));
  const piped = described.every(({ sha256 }) => sha256) ? [] : proteins.map(digest);
  const folder = join(
    `${out}.partial`,
    digest([host.version, MODEL_VERSION, seed, backend, described, proteinModel, piped]),
  );

  const draft = join(folder, 'reference');
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  const learned = await learnModels(workers, inputs, { ...request, seed, folder }, task);

  startStage(task, 'Writing the reference');
  const contents = { ...inputs, ...learned, go: { ...inputs, vectors: quantiseVectors(learned.vectors) } };
  const manifest = await writeReference(draft, contents, {
    isSample: request.sample ?? false,
    madeBy: `Ontoscribe ${host.version}`,
    goVersion: ontology.version,
    proteins: proteins.length,
    searchedProteins: learned.counts.proteins,
    proteinsWithExperiments: learned.experimental,
    residues: sum(learned.proteins.slice(0, learned.counts.proteins).map(({ sequence }) => sequence.length)),
    networkTerms: learned.donors.commonTerms.length,
    taxonConstraints: constraints.length,
    termVectors: vectors ? basename(vectors) : 'onto2vec',
    proteinModel: proteinModel && basename(proteinModel),
    seed,
    backend,
    sources,
    methods: learned.methods,
    isFitted: learned.isFitted,
    credits: CREDITS,
    leftOut: learned.leftOut,
  });
  moveIntoPlace(draft, out);
  removeCheckpoints(`${out}.partial`);
  return manifest;
}

export function moveIntoPlace(draft: string, out: string): void {
  refuseOccupied(out);
  if (existsSync(out)) rmdirSync(out);
  rename(draft, out);
}

export function refuseOccupied(out: string): void {
  if (existsSync(out) && (!statSync(out).isDirectory() || readdirSync(out).length > 0)) {
    throw new UserError(
      'exists',
      `${out} already exists, and a reference never changes once built. Choose a new folder.`,
    );
  }
}

/** Removes only what builds have put there. */
function removeCheckpoints(folder: string): void {
  for (const name of readdirSync(folder))
    if (/^[0-9a-f]{16}$/.test(name)) rmSync(join(folder, name), { recursive: true });
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}

/** A pipe has been read already and cannot be hashed. */
async function describeSource(file: string): Promise<{ file: string; sha256?: string }> {
  const isFile = statSync(file, { throwIfNoEntry: false })?.isFile();
  return { file: basename(file), sha256: isFile ? await hashFile(file) : undefined };
}
