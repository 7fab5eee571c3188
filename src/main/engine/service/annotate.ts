import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { DEFAULT_METHOD, type MethodName } from '../../contract/methods.ts';
import { chunksByWeight, range, sum } from '../base/arrays.ts';
import { UserError } from '../base/errors.ts';
import { mapInOrder } from '../base/pool.ts';
import { startStage, type Task } from '../base/task.ts';
import { exportNames } from '../curation/export-names.ts';
import { TermRules } from '../curation/term-rules.ts';
import { type FastaProtein, readFasta } from '../formats/fasta.ts';
import { fileSource } from '../formats/lines.ts';
import { forbiddenTerms } from '../ontology/taxon-constraints.ts';
import { priorsFrom } from '../ontology/term-counts.ts';
import { FEATURE_NAMES } from '../predict/evidence.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../search/search.ts';
import type { Span } from '../search/sequences.ts';
import type { Db } from '../store/database.ts';
import { loadOntology } from '../store/ontology-tables.ts';
import { Project } from '../store/project.ts';
import { holdsData, ProjectDraft } from '../store/project-draft.ts';
import type { Run } from '../store/project-format.ts';
import { Reference } from '../store/reference.ts';
import { findLineage, loadConstraints, taxonName } from '../store/taxon-tables.ts';
import { gatherInputs, SEEDING_SHARE } from './evidence-pass.ts';
import { thresholdOf } from './method-trials.ts';
import { type ComputeOptions, type Host, Workers } from './workers.ts';

export const SAMPLE_NOTICE =
  'Made with the small starter reference, which is only for trying Ontoscribe. Do not use these annotations.';

export interface Genome {
  fasta: string;
  taxon: number;
  /** NCBI ids, root first. Overrides the reference's lineage. */
  lineage?: number[];
  reference: string;
}

export interface AnnotateRequest extends Genome, ComputeOptions {
  project: string;
  method?: MethodName;
}

export function sampleGenome({ sampleFolder }: Host): Genome {
  const { taxon } = JSON.parse(readFileSync(join(sampleFolder, 'sample.json'), 'utf8'));
  return { fasta: join(sampleFolder, 'proteins.fasta'), taxon, reference: join(sampleFolder, 'reference') };
}

/** Makes a project from a genome's proteins. Given the same run again, it finishes what is left, if anything. */
export async function annotate(host: Host, request: AnnotateRequest, task: Task): Promise<void> {
  using reference = new Reference(request.reference);
  const lineage = resolveLineage(reference.db, request);
  const { method = DEFAULT_METHOD } = request;
  thresholdOf(method, reference.manifest.methods);
  startStage(task, 'Reading the proteins');
  const { proteins, notes } = await readFasta(fileSource(request.fasta, task.signal));
  if (reference.manifest.isSample) notes.push(SAMPLE_NOTICE);
  else if (reference.manifest.taxonConstraints === 0)
    notes.push('The reference has no taxon constraints, so none were applied.');
  for (const note of notes) task.note(note);
  const run: Run = {
    fingerprint: fingerprint(reference, request.taxon, lineage, proteins),
    fastaName: basename(request.fasta),
    taxon: request.taxon,
    organism: taxonName(reference.db, request.taxon),
    lineage,
    source: 'sequence',
    method,
    methods: reference.manifest.methods,
    trainingProteins: reference.manifest.proteins,
    referenceName: basename(resolve(request.reference)),
    isSample: reference.manifest.isSample,
    backend: '',
    version: host.version,
    date: new Date().toISOString().slice(0, 10),
    notes: notes.map((note) => note.replace(request.fasta, basename(request.fasta))),
  };
  if (holdsData(request.project)) return confirmSameRun(request.project, run, task);
  await using workers = new Workers(host, request, task);
  await compute(workers, request, reference, run, proteins, task);
}

async function compute(
  workers: Workers,
  request: AnnotateRequest,
  reference: Reference,
  run: Run,
  proteins: FastaProtein[],
  task: Task,
): Promise<void> {
  const { threads } = workers;
  // A back end that was asked for is checked before anything is written. Otherwise it starts during the search.
  if (request.backend) await workers.device();
  else workers.device().catch(() => {});
  const [{ targets, donorTerms, frequencies, networkTerms, counts, termModels }, weights] = await Promise.all([
    reference.loadIndex(),
    reference.loadNetwork(),
  ]);
  const ontology = loadOntology(reference.db);
  const forbidden = forbiddenTerms(ontology.graph, loadConstraints(reference.db), run.lineage);
  const { graph } = ontology;
  const facts = { id: ontology.idNumbers, ...priorsFrom(counts) };
  const fusion = reference.manifest.fusion.map((named) => FEATURE_NAMES.map((name) => named[name] ?? 0));
  const predictor = {
    model: { graph, terms: donorTerms, frequencies, networkTerms },
    fusion,
    termModels,
    theta: facts.theta,
  };
  const { bars } = new TermRules(ontology, forbidden);
  const context = {
    method: run.method,
    threshold: thresholdOf(run.method, run.methods),
    graph,
    facts,
    forbidden,
    frequencies,
    bars,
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
  const pending = range(proteins.length).filter((protein) => !proteins[protein].setAside && !finished.has(protein));
  const lengthOf = (protein: number): number => proteins[protein].sequence.length;
  const advance = startStage(task, 'Annotating', sum(pending.map(lengthOf)));
  for (const members of chunksByWeight(pending, BATCH_RESIDUES, lengthOf)) {
    const sequences = members.map((protein) => proteins[protein].sequence);
    const onProgress = (share: number): void => advance(share * SEEDING_SHARE * sum(members.map(lengthOf)));
    const batch = await seedBatch(sequences, targets, threads, { onProgress });
    const annotateSpan = async (span: Span): Promise<Parameters<ProjectDraft['add']>[0]> => {
      const { inputs, embeddings } = await gatherInputs(workers, batch, span, weights);
      const results = await threads.run('scoreProteins', { predictor, context, proteins: inputs });
      return results.map((result, i) => ({
        ...result,
        protein: members[span.first + i],
        hits: inputs[i].hits,
        embedding: embeddings[i],
      }));
    };
    for await (const results of mapInOrder(spansOf(batch), 2 * threads.size, annotateSpan)) {
      draft.add(results);
      advance((1 - SEEDING_SHARE) * sum(results.map(({ protein }) => lengthOf(protein))));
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

function fingerprint({ manifest }: Reference, taxon: number, lineage: number[], proteins: FastaProtein[]): string {
  const hash = createHash('sha256').update(JSON.stringify([manifest.files, manifest.fusion, taxon, lineage]));
  for (const { id, description, sequence } of proteins) hash.update(`${id} ${description}\n${sequence}\n`);
  return hash.digest('hex');
}

export function confirmSameRun(file: string, run: Run, task: Task): void {
  using existing = new Project(file, 'read');
  if (existing.run.fingerprint !== run.fingerprint) {
    const { fastaName, taxon, referenceName } = existing.run;
    const held = `${fastaName}, taxon ${taxon}, reference ${referenceName}`;
    throw new UserError('exists', `${file} already holds a different run (${held}). Choose another project name.`);
  }
  if (existing.run.method !== run.method) {
    throw new UserError(
      'exists',
      `${file} holds this run, reconciled by ${existing.run.method}. "ontoscribe method" changes that and keeps the decisions.`,
    );
  }
  task.note(`${file} already holds this run; it is kept, with its decisions.`);
}
