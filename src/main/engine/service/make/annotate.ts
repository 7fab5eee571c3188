import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { DEFAULT_METHOD, type MethodName } from '../../../contract/methods.ts';
import type { SourceName } from '../../../contract/models.ts';
import { chunksByWeight, range, sum } from '../../base/arrays.ts';
import { digest } from '../../base/digest.ts';
import { UserError } from '../../base/errors.ts';
import { mapInOrder } from '../../base/pool.ts';
import { startStage, type Task } from '../../base/task.ts';
import { TermRules } from '../../curation/term-rules.ts';
import { isGeneticCode } from '../../formats/sequences/genetic-codes.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { type Proteome, readProteome } from '../../formats/sequences/proteome.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { exportNames } from '../../genome/export-names.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import { priorsFrom } from '../../ontology/term-counts.ts';
import { describeOrganism } from '../../predict/sources/lineage/organism.ts';
import type { Chain } from '../../search/chains.ts';
import { BATCH_RESIDUES, givenBatch, seedBatch, spansOf } from '../../search/search.ts';
import type { Span } from '../../search/sequences.ts';
import type { Db } from '../../store/database.ts';
import { loadDonorIds } from '../../store/donor-tables.ts';
import { loadOntology } from '../../store/ontology-tables.ts';
import { holdsData, ProjectDraft } from '../../store/project/project-draft.ts';
import type { Run } from '../../store/project/project-format.ts';
import { runOf } from '../../store/project/shards.ts';
import { Reference, type ReferenceIndex } from '../../store/reference/reference.ts';
import { findLineage, geneticCodeOf, loadConstraints, taxonName } from '../../store/reference/taxon-tables.ts';
import { type ComputeOptions, type Host, Workers } from '../../workers/workers.ts';
import { embedWith } from '../reference/protein-model.ts';
import { SEEDING_SHARE, scoreSpan } from './evidence-pass.ts';
import { thresholdOf } from './method-trials.ts';
import { readOutsideHits } from './outside-hits.ts';

export const SAMPLE_NOTICE =
  'Made with the small starter reference, which is only for trying Ontoscribe. Do not use these annotations.';

export interface GenomeFiles {
  /** The proteins: FASTA, GenBank or GFF3. */
  fasta: string;
  /** The contigs of a GFF3 file. */
  genome?: string;
  geneticCode?: number;
}

export interface Genome extends GenomeFiles {
  taxon: number;
  /** NCBI ids, root first. Overrides the reference's lineage. */
  lineage?: number[];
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
  without?: SourceName;
  /** The proteins, if they have been read already. */
  records?: NamedProteome;
}

export function sampleGenome({ sampleFolder }: Host): Genome {
  const { taxon } = JSON.parse(readFileSync(join(sampleFolder, 'sample.json'), 'utf8'));
  return { fasta: join(sampleFolder, 'proteins.fasta'), taxon, reference: join(sampleFolder, 'reference') };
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
    genome: genome ? fileSource(genome, task.signal) : undefined,
    defaultCode: reference && geneticCodeOf(reference.db, lineage),
  };
  return { ...(await readProteome(fileSource(fasta, task.signal), options)), name: basename(fasta) };
}

/** Makes a project from a genome's proteins. Given the same run again, it finishes what is left, if anything. */
export async function annotate(host: Host, request: AnnotateRequest, task: Task): Promise<void> {
  using reference = new Reference(request.reference);
  const { manifest } = reference;
  const lineage = resolveLineage(reference.db, request);
  const { method = DEFAULT_METHOD, taxon, shard, without } = request;
  thresholdOf(method, manifest.methods);
  startStage(task, 'Reading the proteins');
  const [{ proteins, notes, name }, index] = await Promise.all([
    request.records ?? readGenome(reference, request, lineage, task),
    reference.loadIndex(),
  ]);
  const noting = { ...task, note: (note: string) => notes.push(note) };
  const chains = request.hits
    ? await readOutsideHits(request.hits, proteins, loadDonorIds(reference.db), index.targets, noting)
    : undefined;
  if (manifest.isSample) notes.push(SAMPLE_NOTICE);
  else if (manifest.taxonConstraints === 0) notes.push('The reference has no taxon constraints, so none were applied.');
  for (const note of notes) task.note(note);
  const run: Run = {
    ...{ taxon, lineage, method, shard, source: 'sequence', backend: '', version: host.version },
    fingerprint: fingerprint([manifest.files, taxon, lineage, without, chains?.map(digest)], proteins),
    fastaName: name,
    organism: taxonName(reference.db, taxon),
    methods: manifest.methods,
    // Proteins left out at random have close relatives in the reference, and would flatter it.
    precision: manifest.leftOut.by === 'species' ? manifest.leftOut.precision : undefined,
    trainingProteins: manifest.proteins,
    referenceName: basename(resolve(request.reference)),
    isSample: manifest.isSample,
    date: new Date().toISOString().slice(0, 10),
    notes: notes.map((note) => note.replace(request.fasta, name)),
  };
  if (holdsData(request.project)) return confirmSameRun(request.project, run, task);
  await using workers = new Workers(host, { ...request, isLight: !manifest.proteinModel }, task);
  await compute(workers, request, { reference, index, run, proteins, chains }, task);
}

interface Inputs {
  reference: Reference;
  index: ReferenceIndex;
  run: Run;
  proteins: ProteinRecord[];
  chains: Chain[][] | undefined;
}

async function compute(
  workers: Workers,
  request: AnnotateRequest,
  { reference, index, run, proteins, chains }: Inputs,
  task: Task,
): Promise<void> {
  const { threads } = workers;
  // A back end that was asked for is checked before anything is written. Otherwise it starts during the search.
  if (request.backend) await workers.device();
  else workers.device().catch(() => {});
  const [network, fusion, proteinModel] = await Promise.all([
    reference.loadNetwork(),
    reference.loadFusion(request.without),
    reference.loadProteinModel(),
  ]);
  const { targets, counts, termModels, species } = index;
  const ontology = loadOntology(reference.db);
  const { graph } = ontology;
  const forbidden = forbiddenTerms(graph, loadConstraints(reference.db), run.lineage);
  const organism = describeOrganism(
    { ...index, aspects: graph.aspects, lineages: species.lineages },
    run.lineage,
    forbidden,
  );
  const model = {
    graph,
    organism,
    terms: index.donorTerms,
    frequencies: index.frequencies,
    networkTerms: index.networkTerms,
    speciesOf: species.of,
  };
  const facts = { id: ontology.idNumbers, ...priorsFrom(counts) };
  const predictor = { model, fusion, termModels, theta: facts.theta };
  const frequencies = organism.related;
  const { restrictions } = new TermRules(ontology, forbidden);
  const context = {
    method: run.method,
    threshold: thresholdOf(run.method, run.methods),
    graph,
    facts,
    forbidden,
    frequencies,
    restrictions,
  };
  const named = exportNames(proteins).map((names, i) => ({ ...proteins[i], ...names }));
  using draft = new ProjectDraft(request.project, {
    run,
    storeFile: reference.storeFile,
    proteins: named,
    frequencies,
    forbidden,
    counts,
  });
  const finished = draft.finishedProteins();
  if (finished.size > 0) task.note(`Resuming: ${finished.size.toLocaleString('en')} proteins are done already.`);
  const [shard, shards] = run.shard ?? [1, 1];
  const pending = range(proteins.length).filter(
    (protein) => protein % shards === shard - 1 && !proteins[protein].setAside && !finished.has(protein),
  );
  const lengthOf = (protein: number): number => proteins[protein].sequence.length;
  const advance = startStage(task, 'Annotating', sum(pending.map(lengthOf)));
  const seedingShare = chains || proteinModel ? 0 : SEEDING_SHARE;
  for (const members of chunksByWeight(pending, BATCH_RESIDUES, lengthOf)) {
    const sequences = members.map((protein) => proteins[protein].sequence);
    const onProgress = (share: number): void => advance(share * seedingShare * sum(members.map(lengthOf)));
    const batch = await (chains
      ? givenBatch(
          sequences,
          targets,
          threads,
          members.map((protein) => chains[protein]),
        )
      : seedBatch(sequences, targets, threads, { onProgress }));
    const annotateSpan = async (span: Span): Promise<Parameters<ProjectDraft['add']>[0]> => {
      const extras = proteinModel && (await embedWith(workers, proteinModel, sequences.slice(span.first, span.end)));
      const job = { batch, span, network, extras, predictor, context };
      const { pool, backend } = await workers.device();
      const results = await (backend.name === 'wasm'
        ? pool.run('scoreSpanHere', { ...job, backend })
        : scoreSpan(workers, job));
      return results.map((result, i) => ({ ...result, protein: members[span.first + i] }));
    };
    for await (const results of mapInOrder(spansOf(batch), 2 * threads.size, annotateSpan)) {
      draft.add(results);
      advance((1 - seedingShare) * sum(results.map(({ protein }) => lengthOf(protein))));
    }
  }
  startStage(task, 'Saving the project');
  draft.finish((await workers.device()).description);
}

export function resolveLineage(db: Db, { taxon, lineage }: Pick<Genome, 'taxon' | 'lineage'>): number[] {
  // A lineage that starts below the root is completed where the reference can.
  const known = lineage ? [...(findLineage(db, lineage[0]) ?? []), ...lineage, taxon] : findLineage(db, taxon);
  if (known) return [...new Set(known)];
  throw new UserError(
    'needs-lineage',
    `The reference has no lineage for taxon ${taxon}, and GO's taxon constraints need one. ` +
      'Give its NCBI ids, root first, with --lineage (such as 1,131567,2759,33154,4751), or build the reference with --taxa.',
  );
}

function fingerprint(settings: unknown, proteins: ProteinRecord[]): string {
  const hash = createHash('sha256').update(JSON.stringify(settings));
  for (const { id, description, sequence, gene, loci } of proteins)
    hash.update(`${id} ${description}\n${sequence}\n${gene ?? ''}${loci?.length ? JSON.stringify(loci) : ''}\n`);
  return hash.digest('hex');
}

export function confirmSameRun(file: string, run: Run, task: Task): void {
  const existing = runOf(file);
  if (!existing) throw new UserError('exists', `${file} is damaged. Choose another project name.`);
  if (existing.fingerprint !== run.fingerprint || `${existing.shard}` !== `${run.shard}`) {
    const { fastaName, taxon, referenceName } = existing;
    const held = `${fastaName}, taxon ${taxon}, reference ${referenceName}`;
    throw new UserError('exists', `${file} already holds a different run (${held}). Choose another project name.`);
  }
  if (existing.method !== run.method) {
    throw new UserError(
      'exists',
      `${file} holds this run, reconciled by ${existing.method}. "ontoscribe method" changes that and keeps the decisions.`,
    );
  }
  task.note(`${file} already holds this run; it is kept, with its decisions.`);
}
