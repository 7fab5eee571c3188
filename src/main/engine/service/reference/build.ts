import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, renameSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { chunks, listAt, range, sum, toLists } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { hashFile } from '../../base/output.ts';
import { type Random, seededRandom, shuffled } from '../../base/random.ts';
import { startStage, type Task } from '../../base/task.ts';
import { positiveTerms } from '../../ontology/annotation-set.ts';
import { countTerms } from '../../ontology/term-counts.ts';
import { FEATURE_NAMES } from '../../predict/evidence.ts';
import { planFolds } from '../../predict/folds.ts';
import type { TrainingSet } from '../../predict/network-jobs.ts';
import type { NetworkWeights } from '../../predict/network-weights.ts';
import { chooseNetworkTerms, makeTrainingSet, speciesWeights, termFrequencies } from '../../predict/statistics.ts';
import { prepareTargets } from '../../search/search.ts';
import { sequenceAt } from '../../search/sequences.ts';
import { writeDonors, writeExemplars } from '../../store/donor-tables.ts';
import { writeOntology } from '../../store/ontology-tables.ts';
import { createReferenceStore, finishReference, type Manifest } from '../../store/reference.ts';
import { writeTaxa } from '../../store/taxon-tables.ts';
import { inferNetwork } from '../evidence-pass.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from '../workers.ts';
import { calibrate } from './calibrate.ts';
import { type ReferenceFiles, readReferenceInputs } from './inputs.ts';
import { trainNetworks } from './train-networks.ts';

const EXEMPLARS_PER_TERM = 8;
const CREDITS = [
  'Gene Ontology: the Gene Ontology Consortium, CC BY 4.0.',
  'Sequences and annotations: their sources. Those from UniProt are by the UniProt Consortium, CC BY 4.0.',
];

export interface BuildRequest extends ReferenceFiles, ComputeOptions {
  out: string;
  /** Marks the starter reference. */
  sample?: boolean;
}

/** Builds in `OUT.partial`, where an interrupted build leaves its checkpoints, and renames when whole. */
export async function buildReference(host: Host, request: BuildRequest, task: Task): Promise<Manifest> {
  const out = resolve(request.out);
  refuseOccupied(out);
  const seed = request.seed ?? DEFAULT_SEED;
  const { ontology, texts, proteins, taxa, constraints, files } = await readReferenceInputs(request, task);
  if (constraints.length === 0)
    task.note('This reference has no taxon constraints. Give --taxa to keep out terms that an organism cannot have.');
  await using workers = new Workers(host, request, task);
  const device = await workers.device();
  const sources = await Promise.all(files.map(describeSource));

  const sequences = proteins.map((protein) => protein.sequence);
  const targets = await prepareTargets(sequences, workers.threads);
  const donors = {
    graph: ontology.graph,
    terms: toLists(proteins.map((protein) => positiveTerms(protein.annotations))),
  };
  const identity = createHash('sha256').update(JSON.stringify([host.version, seed, device.backend.name, sources]));
  const checkpoints = join(
    `${out}.partial`,
    identity.update(targets.residues).update(donors.terms.items).digest('hex').slice(0, 16),
  );
  mkdirSync(checkpoints, { recursive: true });

  const species = Int32Array.from(proteins, (protein) => protein.taxon);
  const importance = speciesWeights(species);
  const networkTerms = chooseNetworkTerms(donors);
  const data = makeTrainingSet(donors, targets, networkTerms, importance);
  const plan = planFolds(species, seededRandom(seed, 2));
  // The first model sees everything and is the one that ships. Each of the others lacks one fold.
  const members = [new Set<number>(), ...plan.folds.map((fold) => fold.leftOut)].map((leftOut) =>
    Int32Array.from(range(proteins.length).filter((protein) => !leftOut.has(protein))),
  );
  const frequencies = members.map((own) => termFrequencies(donors, own, importance));
  const plans = members.map((own, i) => ({
    members: own,
    frequencies: Float32Array.from(networkTerms, (term) => frequencies[i][term]),
  }));
  const networks = await trainNetworks(workers, data, plans, { seed, folder: checkpoints }, task);
  const models = networks.map((weights, i) => ({
    weights,
    model: { ...donors, networkTerms, frequencies: frequencies[i] },
  }));
  const counts = countTerms(
    ontology.graph,
    range(proteins.length).map((protein) => listAt(donors.terms, protein)),
  );
  const { fusion, termModels, methods, accuracy } = await calibrate(
    workers,
    { sequences, targets, plan, models: models.slice(1), seed, counts, ontology },
    task,
  );

  startStage(task, 'Writing the reference');
  const exemplars = chooseExemplars(data, networkTerms, seededRandom(seed, 3));
  const embeddings = await embed(workers, networks[0], data, [...new Set([...exemplars.values()].flat())]);
  const draft = join(checkpoints, 'reference');
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft);
  const db = createReferenceStore(draft);
  db.transaction(() => {
    writeOntology(db, ontology, texts);
    writeDonors(db, proteins);
    writeExemplars(db, exemplars, embeddings);
    writeTaxa(db, taxa, constraints);
  })();
  db.close();
  const index = { targets, donorTerms: donors.terms, frequencies: frequencies[0], networkTerms, counts, termModels };
  const manifest = await finishReference(draft, index, networks[0], {
    isSample: request.sample ?? false,
    madeBy: `Ontoscribe ${host.version}`,
    goVersion: ontology.version,
    proteins: proteins.length,
    residues: sum(sequences.map((sequence) => sequence.length)),
    networkTerms: networkTerms.length,
    taxonConstraints: constraints.length,
    seed,
    backend: device.backend.name,
    sources,
    credits: CREDITS,
    leftOut: { by: plan.by, proteins: sum(plan.folds.map((fold) => fold.tested.length)), accuracy },
    methods,
    fusion: fusion.map((weights) => Object.fromEntries(FEATURE_NAMES.map((name, i) => [name, weights[i]]))),
  });
  refuseOccupied(out);
  if (existsSync(out)) rmdirSync(out);
  renameSync(draft, out);
  removeCheckpoints(`${out}.partial`);
  return manifest;
}

function refuseOccupied(out: string): void {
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

/** Every term takes its carriers from the front of one shuffled list, so that terms share exemplars. */
function chooseExemplars(
  { labels, importance }: TrainingSet,
  networkTerms: Int32Array,
  random: Random,
): Map<number, number[]> {
  const exemplars = new Map(Array.from(networkTerms, (term): [number, number[]] => [term, []]));
  for (const protein of shuffled(range(importance.length), random)) {
    for (const output of listAt(labels, protein)) {
      const own = exemplars.get(networkTerms[output]) as number[];
      if (own.length < EXEMPLARS_PER_TERM) own.push(protein);
    }
  }
  return exemplars;
}

async function embed(
  workers: Workers,
  weights: NetworkWeights,
  data: TrainingSet,
  proteins: number[],
): Promise<Map<number, Uint8Array>> {
  const residues = proteins.map((protein) => sequenceAt(data.sequences, protein));
  const outputs = await Promise.all(chunks(residues, 512).map((some) => inferNetwork(workers, weights, some)));
  return new Map(outputs.flatMap((output) => output.embeddings).map((embedding, i) => [proteins[i], embedding]));
}
