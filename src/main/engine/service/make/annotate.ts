import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { DEFAULT_METHOD, type MethodName } from '../../../contract/methods.ts';
import { ASPECT_NAMES } from '../../../contract/review.ts';
import { chunksByWeight, sharedArray, sum } from '../../base/arrays.ts';
import { digest } from '../../base/digest.ts';
import { UserError } from '../../base/errors.ts';
import { startStage, type Task } from '../../base/task.ts';
import type { ReconcileSettings } from '../../curation/protein-result.ts';
import { isGeneticCode } from '../../formats/sequences/genetic-codes.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { type Proteome, readProteome } from '../../formats/sequences/proteome.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { findActivityTies } from '../../ontology/activity-ties.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import { MODEL_VERSION } from '../../predict/model-version.ts';
import { type Predictor, prepareBatch } from '../../predict/pipeline.ts';
import { modelOf, type QueryOrganism } from '../../predict/source.ts';
import { esm } from '../../predict/sources/esm/index.ts';
import { homology } from '../../predict/sources/homology/index.ts';
import { lineage as lineageSource } from '../../predict/sources/lineage/index.ts';
import { findRelatives } from '../../predict/sources/lineage/relatives.ts';
import type { Chain } from '../../search/chains.ts';
import { BATCH_RESIDUES } from '../../search/search.ts';
import type { PackedResult } from '../../store/project/results.ts';
import type { Run } from '../../store/project/run.ts';
import type { Manifest } from '../../store/reference/manifest.ts';
import { Reference } from '../../store/reference/reference.ts';
import { type ComputeOptions, type Host, Workers } from '../../workers/workers.ts';
import { keepingNotes, makeProject, type Prediction, type RunDescription } from './make-project.ts';
import { thresholdOf } from './method-trials.ts';
import { contradiction, type OrganismChoice, resolveOrganism } from './organism.ts';
import { readOutsideHits } from './outside-hits.ts';

/** The share of a batch's time that the search's seeding takes, for progress reports. */
const SEEDING_SHARE = 0.4;

export const SAMPLE_NOTICE =
  'Made with the small starter reference, which is only for trying Ontoscribe. Do not use these annotations.';

export interface GenomeFiles {
  /** The proteins: FASTA, GenBank or GFF3. */
  fasta: string;
  /** The contigs of a GFF3 file. */
  genome?: string;
  geneticCode?: number;
}

export interface Genome extends GenomeFiles, OrganismChoice {
  reference: string;
}

type NamedProteome = Proteome & { name: string };

export interface AnnotateRequest extends Genome, ComputeOptions {
  project: string;
  method?: MethodName;
  /** Another tool's search, in place of ours. */
  hits?: string;
  shard?: Run['shard'];
  /** A source to leave out, for measuring its worth. */
  without?: string;
  /** The proteins, if they have been read already. */
  records?: NamedProteome;
}

export function sampleGenome({ sampleFolder }: Host): Genome {
  const { taxon } = JSON.parse(readFileSync(join(sampleFolder, 'sample.json'), 'utf8'));
  return { fasta: join(sampleFolder, 'proteins.fasta'), taxon, reference: join(sampleFolder, 'reference') };
}

/** What a reference cannot do. The starter reference has its own notice. */
export function cautionsOf({ isSample, taxonConstraints, isFitted }: Manifest): string[] {
  if (isSample) return [];
  const uncalibrated = ASPECT_NAMES.filter((_, aspect) => !isFitted[aspect]);
  const cautions = taxonConstraints === 0 ? ['The reference has no taxon constraints, so none were applied.'] : [];
  if (uncalibrated.length > 0)
    cautions.push(
      `The reference has too few proteins to calibrate ${uncalibrated.join(', ')}. Those scores are each term's share of the hits, not probabilities.`,
    );
  return cautions;
}

export async function readGenome(
  reference: Reference | undefined,
  files: GenomeFiles,
  lineage: number[],
  task: Task,
): Promise<NamedProteome> {
  const { fasta, genome, geneticCode } = files;
  if (geneticCode !== undefined && !isGeneticCode(geneticCode))
    throw new UserError('bad-input', `${geneticCode} is not one of NCBI's genetic codes.`);
  const options = {
    geneticCode,
    lineage,
    setsAsideShort: true,
    genome: genome ? fileSource(genome, task.signal) : undefined,
    defaultCode: reference?.taxonomy.geneticCodeOf(lineage),
  };
  return { ...(await readProteome(fileSource(fasta, task.signal), options)), name: basename(fasta) };
}

/** Makes a project from a genome's proteins. */
export async function annotate(host: Host, request: AnnotateRequest, task: Task): Promise<void> {
  using reference = new Reference(request.reference);
  const { manifest, taxonomy } = reference;
  const noting = keepingNotes(task);
  const organism = resolveOrganism(taxonomy, request, noting);
  const { taxon, lineage } = organism;
  const { method = DEFAULT_METHOD, shard, without } = request;
  thresholdOf(method, manifest.methods);

  startStage(task, 'Reading the proteins');
  const [{ proteins, contigs, notes, name }, model] = await Promise.all([
    request.records ?? readGenome(reference, request, lineage, task),
    reference.loadModel(without),
  ]);
  for (const note of notes) noting.note(note);
  const doubt = contradiction(taxonomy, organism, proteins);
  if (doubt) noting.note(doubt);
  const { predictor, counts, information } = model;
  const chains = request.hits
    ? await readOutsideHits(
        request.hits,
        proteins,
        reference.donors.fastaIds(),
        modelOf(homology, predictor),
        model.representatives,
        noting,
      )
    : undefined;
  if (manifest.isSample) noting.note(SAMPLE_NOTICE);
  for (const caution of cautionsOf(manifest)) noting.note(caution);

  const run: RunDescription = {
    ...organism,
    method,
    shard,
    source: 'sequence',
    backend: '',
    fingerprint: fingerprint([manifest.files, taxon, lineage, without, chains?.map(digest)], proteins),
    model: digest([MODEL_VERSION, manifest.model]),
    fastaName: name,
    // Proteins left out at random have close relatives in the reference, and would flatter it.
    precision: manifest.leftOut.by === 'species' ? manifest.leftOut.precision : undefined,
    trainingProteins: counts.proteins,
    referenceName: basename(resolve(request.reference)),
    isSample: manifest.isSample,
    notes: noting.notes.map((note) => note.replace(request.fasta, name)),
  };
  await using resources = new AsyncDisposableStack();
  const start = async (): Promise<Prediction> => {
    const workers = resources.use(new Workers(host, { ...request, isLight: !manifest.proteinModel }, task));
    // A back end that was asked for is checked before anything is written. Otherwise it starts during the search.
    if (request.backend) await workers.device();
    else workers.device().catch(() => {});
    const forbidden = forbiddenTerms(predictor.donors.graph, taxonomy.constraints, lineage);
    const { frequencies } = findRelatives(modelOf(lineageSource, predictor), predictor.donors, lineage);
    const genome = { proteins, chains, organism: { lineage, forbidden } };
    return {
      proteins,
      contigs,
      go: reference.go.release(),
      donors: reference.donors,
      findTies: () => findActivityTies(reference.go.ontology, predictor.donors),
      statistics: { frequencies, forbidden, counts, information },
      methods: manifest.methods,
      predict: (pending, settings) => predictGenome(workers, { ...genome, predictor, pending, settings }, task),
      backend: async () => (await workers.device()).description,
    };
  };
  await makeProject(host, request.project, run, start, task);
}

interface GenomeWork {
  predictor: Predictor;
  settings: ReconcileSettings;
  organism: QueryOrganism;
  proteins: ProteinRecord[];
  chains: Chain[][] | undefined;
  pending: number[];
}

async function* predictGenome(workers: Workers, work: GenomeWork, task: Task): AsyncGenerator<PackedResult[]> {
  const { predictor, settings, organism, proteins, chains, pending } = work;
  const residuesOf = (sequences: string[]): number => sum(sequences.map(({ length }) => length));
  const sequenceOf = (protein: number): string => proteins[protein].sequence;
  const advance = startStage(task, 'Annotating', residuesOf(pending.map(sequenceOf)));
  const seedingShare = chains || esm.name in predictor.models ? 0 : SEEDING_SHARE;
  for (const members of chunksByWeight(pending, BATCH_RESIDUES, (protein) => sequenceOf(protein).length)) {
    const batch = {
      sequences: members.map(sequenceOf),
      organisms: [organism],
      organismOf: sharedArray<Int32Array>(Int32Array, members.length),
      chains: chains && members.map((protein) => chains[protein]),
    };
    const jobs = await prepareBatch(predictor, batch, workers.threads, (share) =>
      advance(share * seedingShare * residuesOf(batch.sequences)),
    );
    yield* workers.inOrder(jobs, async (job) => {
      const results = await workers.withDevice('annotateSpan', { ...job, settings });
      advance((1 - seedingShare) * residuesOf(job.sequences));
      return results;
    });
  }
}

function fingerprint(settings: unknown, proteins: ProteinRecord[]): string {
  const hash = createHash('sha256').update(JSON.stringify(settings));
  for (const { id, description, sequence, gene, loci } of proteins)
    hash.update(`${id} ${description}\n${sequence}\n${gene ?? ''}${loci?.length ? JSON.stringify(loci) : ''}\n`);
  return hash.digest('hex');
}
