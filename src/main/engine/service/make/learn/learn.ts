import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { DEFAULT_METHOD, type MethodName } from '../../../../contract/methods.ts';
import { chunks, range, toLists } from '../../../base/arrays.ts';
import { digest } from '../../../base/digest.ts';
import { inputError, UserError } from '../../../base/errors.ts';
import { mapInOrder } from '../../../base/pool.ts';
import { seededRandom, shuffled } from '../../../base/random.ts';
import { startStage, type Task } from '../../../base/task.ts';
import { TermRules } from '../../../curation/term-rules.ts';
import { exportNames } from '../../../genome/export-names.ts';
import { forbiddenTerms } from '../../../ontology/taxon-constraints.ts';
import { priorsFrom } from '../../../ontology/term-counts.ts';
import { termFrequencies } from '../../../predict/statistics.ts';
import { SCORE_FLOOR } from '../../../reconcile/protein-scores.ts';
import { writeDonors, writeExemplars } from '../../../store/donor-tables.ts';
import { holdsData, ProjectDraft } from '../../../store/project/project-draft.ts';
import type { Run } from '../../../store/project/project-format.ts';
import { taxonName } from '../../../store/reference/taxon-tables.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from '../../../workers/workers.ts';
import { readOntologyAndTaxa } from '../../reference/inputs.ts';
import { confirmSameRun, resolveLineage } from '../annotate.ts';
import { thresholdOf, trialMethods } from '../method-trials.ts';
import { temporaryStore } from '../ontology-store.ts';
import { type DataFiles, readDataTypes } from './data-types.ts';
import { chooseTerms, readExamples } from './examples.ts';
import { predictFromData } from './predict.ts';

const TRIAL_PROTEINS = 300;
const EXEMPLARS_PER_TERM = 5;
const CHUNK = 64;

export interface LearnRequest extends DataFiles, ComputeOptions {
  ontology: string;
  annotations: string;
  project: string;
  taxon?: number;
  taxa?: string;
  lineage?: number[];
  method?: MethodName;
  /** Learn only a seeded sample of this many terms, with their ancestors. */
  terms?: number;
  /** The least score worth storing. */
  floor?: number;
}

/** The predictor of Obozinski et al.: learns from the annotated part of an organism and its own data, and makes a project. */
export async function learn(host: Host, request: LearnRequest, outer: Task): Promise<void> {
  const { seed = DEFAULT_SEED, method = DEFAULT_METHOD, floor = SCORE_FLOOR } = request;
  const notes: string[] = [];
  const task = { ...outer, note: (note: string) => notes.push(note) && outer.note(note) };
  startStage(task, 'Reading the input files');
  const read = await readOntologyAndTaxa(request, task);
  const { ontology, constraints } = read;
  const { ids, types } = await readDataTypes(request, task);
  const examples = await readExamples(request.annotations, ontology, ids, task);
  const { training, direct, counts } = examples;
  const taxon = request.taxon ?? examples.taxon;
  if (!taxon)
    throw new UserError(
      'bad-input',
      `${request.annotations} does not name one organism. Give its NCBI taxon id with --taxon.`,
    );
  const terms = chooseTerms(ontology, counts, request.terms, seededRandom(seed, 0));
  if (terms.length === 0)
    throw inputError(
      request.annotations,
      undefined,
      'gives no term from 3 to 300 of the proteins in the data, so there is nothing to learn',
    );

  using temporary = temporaryStore(read);
  const store = temporary.db;
  const exemplars = new Map(
    Array.from(terms, (term) => [term, examples.known.carriersOf(term).slice(0, EXEMPLARS_PER_TERM)]),
  );
  store.transaction(() => {
    writeDonors(
      store,
      examples.donors.map((donor) => ({ ...donor, sequence: '' })),
    );
    writeExemplars(store, exemplars, new Map(training.map((protein) => [protein, new Uint8Array()])));
  })();
  const lineage = constraints.length > 0 ? resolveLineage(store, { taxon, lineage: request.lineage }) : [taxon];
  const organism = taxonName(store, taxon);

  const hash = createHash('sha256').update(
    JSON.stringify([ontology.terms, ids, direct, [...terms], lineage, constraints, seed, floor]),
  );
  for (const { kind, members, graph, matrix } of types) {
    for (const part of [kind, members, ...(graph ? [graph.items, graph.weights] : [matrix().values])])
      hash.update(part);
  }
  const run: Run = {
    ...{ taxon, organism, lineage, method, notes, fingerprint: hash.digest('hex'), version: host.version },
    fastaName: types.map((type) => type.name).join(', '),
    referenceName: basename(request.annotations),
    source: 'data',
    methods: {},
    trainingProteins: training.length,
    isSample: false,
    backend: 'SVMs on the CPU',
    date: new Date().toISOString().slice(0, 10),
  };
  if (holdsData(request.project)) return confirmSameRun(request.project, run, outer);

  const folder = `${request.project}.${digest([host.version, run.fingerprint])}.partial`;
  if (existsSync(folder)) outer.note('Going on from the SVMs that are trained already.');
  mkdirSync(folder, { recursive: true });
  await using workers = new Workers(host, request, task);
  const { graph } = ontology;
  const facts = { id: ontology.idNumbers, ...priorsFrom(counts) };
  const frequencies = termFrequencies({ graph, terms: toLists(direct) }, training);
  const forbidden = forbiddenTerms(graph, constraints, lineage);
  const predict = await predictFromData(
    workers,
    { ontology, types, examples, terms, theta: facts.theta, floor, seed, folder },
    task,
  );
  const tried = shuffled(training, seededRandom(seed, 2)).slice(0, TRIAL_PROTEINS);
  const trial = tried.map((protein) => ({ predictions: predict(protein).predictions, known: direct[protein] }));
  run.methods = await trialMethods(workers, { graph, facts, forbidden }, trial, task);

  const context = {
    method,
    threshold: thresholdOf(method, run.methods),
    graph,
    facts,
    forbidden,
    frequencies,
    restrictions: new TermRules(ontology, forbidden).restrictions,
  };
  const records = ids.map((id, i) => ({ id, description: examples.donors[i].name, sequence: '', flags: [] }));
  const proteins = exportNames(records).map((names, i) => ({ ...records[i], ...names }));
  const known = direct.flatMap((own, protein) => own.map((term): [number, number] => [protein, term]));
  using draft = new ProjectDraft(request.project, {
    run,
    storeFile: store.name,
    proteins,
    frequencies,
    forbidden,
    counts,
    known,
  });
  const finished = draft.finishedProteins();
  const pending = range(ids.length).filter((protein) => !finished.has(protein));
  const advance = startStage(task, 'Reconciling', pending.length);
  const finishSome = async (some: number[]): Promise<Parameters<ProjectDraft['add']>[0]> => {
    const predicted = some.map(predict);
    const results = await workers.threads.run('finishProteins', { context, proteins: predicted });
    return results.map((result, i) => ({
      ...result,
      protein: some[i],
      hits: predicted[i].hits,
      embedding: new Uint8Array(),
    }));
  };
  for await (const results of mapInOrder(chunks(pending, CHUNK), 2 * workers.threads.size, finishSome)) {
    draft.add(results);
    advance(results.length);
  }
  draft.finish(undefined);
  rmSync(folder, { recursive: true });
}
