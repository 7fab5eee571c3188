import { inputError, quote } from '../base/errors.ts';
import { startStage, type Task } from '../base/task.ts';
import { type Accuracy, CafaEvaluation, informationAccretion } from '../evaluate/cafa.ts';
import { fileSource } from '../formats/lines.ts';
import { positiveTerms, readAnnotationSet } from '../ontology/annotation-set.ts';
import { loadOntologyFile, loadScoreTable } from './score-table.ts';

export interface EvaluateRequest {
  scores: string;
  truth: string;
  ontology: string;
}

/** Measures a score table against known annotations. A known protein without scores counts as missed. */
export async function evaluateTable(request: EvaluateRequest, task: Task): Promise<Accuracy> {
  startStage(task, 'Reading the input files');
  const ontology = await loadOntologyFile(request.ontology, task);
  const { proteins, notes } = await readAnnotationSet(fileSource(request.truth, task.signal), ontology);
  for (const note of notes) task.note(note);
  const truth = new Map([...proteins].map(([key, protein]) => [key, positiveTerms(protein.annotations)]));
  const predicted = await loadScoreTable(request.scores, ontology, task);
  if (!truth.keys().some((key) => predicted.has(key))) {
    const [first] = predicted.keys();
    throw inputError(request.truth, undefined, `annotates none of the scored proteins, such as ${quote(first)}`);
  }
  const evaluation = new CafaEvaluation(ontology.graph, informationAccretion(ontology.graph, truth.values()));
  for (const [key, known] of truth) evaluation.add(known, predicted.get(key) ?? { terms: [], scores: [] });
  return evaluation.result();
}
