import { findSorted } from '../base/arrays.ts';
import { type Output, writeOutput } from '../base/output.ts';
import { startStage, Tally, type Task } from '../base/task.ts';
import { scoreLine } from '../formats/scores.ts';
import { AncestorWalker, localParents } from '../ontology/graph.ts';
import { type MethodName, reconcile } from '../reconcile/reconcile.ts';
import { loadOntologyFile, loadScoreTable } from './score-table.ts';

const DIGITS = 12;

export interface ReconcileRequest {
  scores: string;
  ontology: string;
  method: MethodName;
  out: Output;
}

/** Makes any tool's score table consistent with GO, over the listed terms and their ancestors. */
export async function reconcileTable(request: ReconcileRequest, task: Task): Promise<void> {
  startStage(task, 'Reading the input files');
  const ontology = await loadOntologyFile(request.ontology, task);
  const proteins = await loadScoreTable(request.scores, ontology, task);
  const walker = new AncestorWalker(ontology.graph);
  const advance = startStage(task, 'Reconciling', proteins.size);
  const tally = new Tally();
  const lines = function* (): Generator<string> {
    for (const listed of proteins.values()) {
      const terms = walker.closure(listed.terms);
      const scores = new Float64Array(terms.length).fill(Number.NaN);
      listed.terms.forEach((term, i) => {
        const at = findSorted(terms, term);
        const isRepeat = !Number.isNaN(scores[at]) && scores[at] !== listed.scores[i];
        if (isRepeat)
          tally.add(
            'Terms listed with two scores, of which the higher is used',
            `${listed.id}, ${ontology.terms[term].id}`,
          );
        scores[at] = isRepeat ? Math.max(scores[at], listed.scores[i]) : listed.scores[i];
      });
      const result = reconcile(request.method, localParents(ontology.graph, terms), scores);
      yield Array.from(terms, (term, i) => scoreLine(listed.id, ontology.terms[term].id, result[i], DIGITS)).join('');
      advance();
    }
  };
  await writeOutput(request.out, lines(), task.signal);
  for (const note of tally.notes()) task.note(`${request.scores}: ${note}`);
}
