import { basename } from 'node:path';
import { SUPPORT } from '../../../contract/evidence.ts';
import { DEFAULT_METHOD, METHOD_NAMES, METHODS, type MethodName } from '../../../contract/methods.ts';
import { chunks } from '../../base/arrays.ts';
import { digest } from '../../base/digest.ts';
import { UserError } from '../../base/errors.ts';
import { pacer, startStage, Tally, type Task } from '../../base/task.ts';
import { finishProtein, type ReconcileSettings, reconcileForTaxon } from '../../curation/protein-result.ts';
import { AncestorWalker } from '../../ontology/graph.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import { countTerms } from '../../ontology/term-counts.ts';
import { type Predictions, unsupportedPredictions } from '../../reconcile/protein-scores.ts';
import { measureMethods } from '../../reconcile/thresholds.ts';
import { type PackedResult, packResult } from '../../store/project/results.ts';
import type { Host } from '../../workers/workers.ts';
import { type OntologyChoice, openOntology } from '../tools/ontology-choice.ts';
import { closeScores, loadScoreTable } from '../tools/score-table.ts';
import { keepingNotes, makeProject, type Prediction, type RunDescription } from './make-project.ts';
import { type OrganismChoice, resolveOrganism } from './organism.ts';

const CHUNK = 256;
/** About so many proteins set the methods' thresholds. */
const TRIED_PROTEINS = 300;

export interface ImportRequest extends OntologyChoice, OrganismChoice {
  file: string;
  project: string;
  method?: MethodName;
}

/** Makes a project from any tool's score table, so that it can be reviewed and exported. */
export async function importScores(host: Host, request: ImportRequest, outer: Task): Promise<void> {
  const { method = DEFAULT_METHOD } = request;
  const usable = METHOD_NAMES.filter((name) => METHODS[name].needs === 'nothing');
  if (!usable.includes(method))
    throw new UserError('bad-input', `${method} must be trained. A score table takes ${usable.join(', ')}.`);
  const task = keepingNotes(outer);
  using chosen = await openOntology(request, task);
  const { ontology, taxonomy } = chosen;
  const { graph } = ontology;
  const { constraints } = taxonomy;
  if (constraints.length === 0) task.note('No taxon constraints were given, so none were applied.');
  const organism = resolveOrganism(taxonomy, request, task, constraints.length > 0);
  const { lineage } = organism;
  startStage(task, 'Reading the scores');
  const walker = new AncestorWalker(graph);
  const tally = new Tally();
  const listed = [...(await loadScoreTable(request.file, ontology, task)).values()].map((each) => ({
    id: each.id,
    ...closeScores(each, ontology, walker, tally),
  }));
  for (const note of tally.notes()) task.note(`${request.file}: ${note}`);
  const run: RunDescription = {
    ...organism,
    method,
    notes: task.notes,
    source: 'scores',
    isSample: false,
    trainingProteins: 0,
    fingerprint: digest([ontology.terms, constraints, lineage, listed]),
    fastaName: basename(request.file),
    referenceName: basename(request.reference ?? request.ontology ?? ''),
    backend: 'none',
  };
  const predictionsOf = ({ terms, score }: (typeof listed)[number]): Predictions =>
    unsupportedPredictions(terms, new Float32Array(score));
  const predict = async function* (pending: number[], settings: ReconcileSettings): AsyncGenerator<PackedResult[]> {
    const advance = startStage(task, 'Reconciling', pending.length);
    const pause = pacer(task);
    for (const some of chunks(pending, CHUNK)) {
      yield some.map((protein) => {
        const predictions = predictionsOf(listed[protein]);
        predictions.support.fill(SUPPORT.tool);
        return packResult(finishProtein(settings, { predictions, evidence: [] }));
      });
      advance(some.length);
      await pause();
    }
  };
  const none = new Float32Array(graph.aspects.length);
  const forbidden = forbiddenTerms(graph, constraints, lineage);
  const tried = listed.filter((_, i) => i % Math.ceil(listed.length / TRIED_PROTEINS) === 0).map(predictionsOf);
  const scoresBy = (name: MethodName, predictions: Predictions): Float32Array =>
    new Float32Array(
      reconcileForTaxon({ method: name, graph, facts: { id: ontology.idNumbers }, forbidden }, predictions),
    );
  const start = async (): Promise<Prediction> => ({
    go: chosen.release(),
    findTies: () => chosen.activityTies(),
    proteins: listed.map(({ id }) => ({ id, description: '', sequence: '', flags: [] })),
    statistics: {
      frequencies: none,
      information: none,
      forbidden,
      counts: countTerms(graph, []),
    },
    methods: measureMethods(
      tried.map((each) => ({ scores: Object.fromEntries(usable.map((name) => [name, scoresBy(name, each)])) })),
      usable,
    ),
    predict,
  });
  await makeProject(host, request.project, run, start, outer);
}
