import type { BackendName } from '../../../contract/compute.ts';
import { METHODS, type MethodName } from '../../../contract/methods.ts';
import { chunksByWeight, toLists } from '../../base/arrays.ts';
import { inputError, UserError } from '../../base/errors.ts';
import { logit } from '../../base/logistic.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { pacer, startStage, Tally, type Task } from '../../base/task.ts';
import { scoreLine } from '../../formats/tables/scores.ts';
import { AncestorWalker, localParents } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { countTerms, priorsFrom, type TermPriors } from '../../ontology/term-counts.ts';
import {
  applyTermModels,
  fitTermModels,
  KnownProteins,
  type TermModels,
} from '../../predict/calibration/term-models.ts';
import { type ProteinTerms, reconcile } from '../../reconcile/reconcile.ts';
import { type Host, Workers } from '../../workers/workers.ts';
import { projectOnDevice } from './batched-projection.ts';
import { closeScores, loadKnownTerms, loadOntologyFile, loadScoreTable } from './score-table.ts';

const DIGITS = 12;
const SCORES_PER_BATCH = 200_000;

export interface ReconcileRequest {
  scores: string;
  ontology: string;
  method: MethodName;
  /** Known annotations, for the priors. */
  annotations?: string;
  /** The same tool's out-of-fold scores for those proteins. */
  trainScores?: string;
  /** Solves isotonic regression on this back end, in place of the exact solver. */
  backend?: BackendName;
  out: Output;
}

/** Makes any tool's score table consistent with GO, over the listed terms and their ancestors. */
export async function reconcileTable(host: Host, request: ReconcileRequest, task: Task): Promise<void> {
  const { method } = request;
  requireTraining(request);
  if (request.backend && method !== 'isotonic')
    throw new UserError('bad-input', 'Only isotonic runs on a back end. Leave out --backend.');
  startStage(task, 'Reading the input files');
  const { ontology } = await loadOntologyFile(request.ontology, task);
  const proteins = await loadScoreTable(request.scores, ontology, task);
  const { priors, models } = await train(request, ontology, task);
  const facts = { id: ontology.idNumbers, ...priors };
  const walker = new AncestorWalker(ontology.graph);
  const advance = startStage(task, 'Reconciling', proteins.size);
  const pause = pacer(task);
  const tally = new Tally();
  await using workers = request.backend ? new Workers(host, { ...request, threads: 1 }, task) : undefined;
  const onCpu = (batch: (ProteinTerms & { id: string })[]): Float64Array[] =>
    batch.map((protein) =>
      reconcile(method, protein, facts, () =>
        tally.add('Proteins that had not settled after 1,000 sweeps; their scores are still consistent', protein.id),
      ),
    );
  const batches = chunksByWeight([...proteins.values()], workers ? SCORES_PER_BATCH : 1, ({ terms }) => terms.length);
  const solve = async (batch: (ProteinTerms & { id: string })[]): Promise<Float64Array[]> => {
    if (!workers) return onCpu(batch);
    const projected = await projectOnDevice(workers, batch);
    if (!projected) tally.add('Batches that did not settle on the device, and were solved on the CPU');
    return projected ?? onCpu(batch);
  };
  const lines = async function* (): AsyncGenerator<string> {
    for (const some of batches) {
      const batch = some.map((listed) => {
        const { terms, score } = closeScores(listed, ontology, walker, tally);
        const trained = models && priors && applyTermModels(models, priors.theta, terms, (i) => [logit(score[i])]);
        return { id: listed.id, terms, parents: localParents(ontology.graph, terms), score, ...trained };
      });
      for (const [at, result] of (await solve(batch)).entries()) {
        const { id, terms } = batch[at];
        yield Array.from(terms, (term, i) => scoreLine(id, ontology.terms[term].id, result[i], DIGITS)).join('');
      }
      advance(batch.length);
      await pause();
    }
  };
  await writeOutput(request.out, lines(), task.signal);
  for (const note of tally.notes()) task.note(`${request.scores}: ${note}`);
}

function requireTraining({ method, annotations, trainScores }: ReconcileRequest): void {
  const { needs } = METHODS[method];
  if (needs === 'nothing' || (annotations && (needs === 'priors' || trainScores))) return;
  const scores =
    needs === 'models' ? ", and the same tool's out-of-fold scores for those proteins with --train-scores" : '';
  throw new UserError('bad-input', `${method} must be trained. Give known annotations with --annotations${scores}.`);
}

async function train(
  request: ReconcileRequest,
  ontology: Ontology,
  task: Task,
): Promise<{ priors?: TermPriors; models?: TermModels }> {
  const { needs } = METHODS[request.method];
  if (needs === 'nothing' || !request.annotations) return {};
  const known = await loadKnownTerms(request.annotations, ontology, task);
  const priors = priorsFrom(countTerms(ontology.graph, known.values()));
  if (needs === 'priors' || !request.trainScores) return { priors };
  const scored = [...(await loadScoreTable(request.trainScores, ontology, task))].filter(([key]) => known.has(key));
  if (scored.length === 0)
    throw inputError(request.trainScores, undefined, `scores none of the proteins in ${request.annotations}`);
  const entries = scored
    .values()
    .flatMap(([, { terms, scores }], protein) => terms.map((term, i) => ({ protein, term, score: scores[i] })));
  const byTerm = Map.groupBy(entries, (entry) => entry.term);
  const scoresOf = (term: number): Float32Array[] => {
    const column = new Float32Array(scored.length).fill(Number.NaN);
    for (const { protein, score } of byTerm.get(term) ?? []) column[protein] = logit(score);
    return [column];
  };
  const examples = new KnownProteins(ontology.graph, toLists(scored.map(([key]) => known.get(key) ?? [])));
  return { priors, models: await fitTermModels(examples, priors.theta, 1, scoresOf, pacer(task)) };
}
