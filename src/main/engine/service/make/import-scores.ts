import { basename } from 'node:path';
import { DEFAULT_METHOD, METHOD_NAMES, METHODS, type MethodName } from '../../../contract/methods.ts';
import { DEFAULT_THRESHOLD } from '../../../contract/review.ts';
import { chunks, range } from '../../base/arrays.ts';
import { digest } from '../../base/digest.ts';
import { UserError } from '../../base/errors.ts';
import { pacer, startStage, Tally, type Task } from '../../base/task.ts';
import { finishProtein } from '../../curation/protein-result.ts';
import { TermRules } from '../../curation/term-rules.ts';
import { exportNames } from '../../genome/export-names.ts';
import { AncestorWalker } from '../../ontology/graph.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import { countTerms, priorsFrom } from '../../ontology/term-counts.ts';
import { loadOntology } from '../../store/ontology-tables.ts';
import { holdsData, ProjectDraft } from '../../store/project/project-draft.ts';
import type { Run } from '../../store/project/project-format.ts';
import { loadConstraints, taxonName } from '../../store/reference/taxon-tables.ts';
import type { Host } from '../../workers/workers.ts';
import { closeScores, loadScoreTable } from '../tools/score-table.ts';
import { confirmSameRun, resolveLineage } from './annotate.ts';
import { type OntologyChoice, openOntologyStore } from './ontology-store.ts';

const CHUNK = 256;

export interface ImportRequest extends OntologyChoice {
  file: string;
  project: string;
  taxon: number;
  lineage?: number[];
  method?: MethodName;
}

/** Makes a project from any tool's score table, so that it can be reviewed and exported. */
export async function importScores(host: Host, request: ImportRequest, outer: Task): Promise<void> {
  const { taxon, method = DEFAULT_METHOD } = request;
  const usable = METHOD_NAMES.filter((name) => METHODS[name].needs === 'nothing');
  if (!usable.includes(method))
    throw new UserError('bad-input', `${method} must be trained. A score table takes ${usable.join(', ')}.`);
  const notes: string[] = [];
  const task = { ...outer, note: (note: string) => notes.push(note) && outer.note(note) };
  using store = await openOntologyStore(request, task);
  const ontology = loadOntology(store.db);
  const { graph } = ontology;
  const constraints = loadConstraints(store.db);
  if (constraints.length === 0) task.note('No taxon constraints were given, so none were applied.');
  const lineage = constraints.length > 0 ? resolveLineage(store.db, request) : [taxon];
  startStage(task, 'Reading the scores');
  const walker = new AncestorWalker(graph);
  const tally = new Tally();
  const listed = [...(await loadScoreTable(request.file, ontology, task)).values()].map((each) => ({
    id: each.id,
    ...closeScores(each, ontology, walker, tally),
  }));
  for (const note of tally.notes()) task.note(`${request.file}: ${note}`);
  const run: Run = {
    ...{ taxon, lineage, method, notes, source: 'scores', isSample: false, trainingProteins: 0, version: host.version },
    fingerprint: digest([ontology.terms, constraints, lineage, listed]),
    fastaName: basename(request.file),
    organism: taxonName(store.db, taxon),
    methods: Object.fromEntries(usable.map((name) => [name, { threshold: DEFAULT_THRESHOLD }])),
    referenceName: basename(request.reference ?? request.ontology ?? ''),
    backend: 'none',
    date: new Date().toISOString().slice(0, 10),
  };
  if (holdsData(request.project)) return confirmSameRun(request.project, run, outer);

  const counts = countTerms(graph, []);
  const forbidden = forbiddenTerms(graph, constraints, lineage);
  const frequencies = new Float32Array(graph.aspects.length);
  const facts = { id: ontology.idNumbers, ...priorsFrom(counts) };
  const context = {
    method,
    threshold: DEFAULT_THRESHOLD,
    graph,
    facts,
    forbidden,
    frequencies,
    restrictions: new TermRules(ontology, forbidden).restrictions,
  };
  const records = listed.map(({ id }) => ({ id, description: '', sequence: '', flags: [] }));
  const proteins = exportNames(records).map((names, i) => ({ ...records[i], ...names }));
  using draft = new ProjectDraft(request.project, {
    run,
    storeFile: store.db.name,
    proteins,
    frequencies,
    forbidden,
    counts,
  });
  const finished = draft.finishedProteins();
  const advance = startStage(task, 'Reconciling', listed.length - finished.size);
  const pause = pacer(task);
  for (const some of chunks(
    range(listed.length).filter((protein) => !finished.has(protein)),
    CHUNK,
  )) {
    draft.add(
      some.map((protein) => {
        const { terms, score } = listed[protein];
        const unknown = new Float16Array(terms.length).fill(Number.NaN);
        // The tool's own word stands in for a homolog, so that its likely terms are exported.
        const support = new Int32Array(terms.length).fill(1);
        const predictions = {
          terms,
          predicted: new Float32Array(score),
          support,
          network: unknown,
          context: unknown,
          likelihood: unknown,
          cascade: unknown,
        };
        return {
          ...finishProtein(context, { predictions, identities: [] }),
          protein,
          hits: [],
          embedding: new Uint8Array(),
        };
      }),
    );
    advance(some.length);
    await pause();
  }
  draft.finish(undefined);
}
