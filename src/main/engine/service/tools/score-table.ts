import { findSorted } from '../../base/arrays.ts';
import { inputError, quote } from '../../base/errors.ts';
import { Tally, type Task } from '../../base/task.ts';
import { readScores } from '../../formats/tables/scores.ts';
import { joinKey } from '../../formats/text/identifiers.ts';
import { detached, fileSource } from '../../formats/text/lines.ts';
import { positiveTerms, readAnnotationSet } from '../../ontology/annotation-set.ts';
import type { AncestorWalker } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { type ReadOntology, readOntology } from '../../ontology/read-ontology.ts';

export interface ListedScores {
  /** As the file first spells it. */
  id: string;
  terms: number[];
  scores: number[];
}

export async function loadOntologyFile(file: string, task: Task): Promise<ReadOntology> {
  const read = await readOntology(fileSource(file, task.signal));
  for (const note of read.notes) task.note(note);
  return read;
}

/** Another tool's scores on live terms, by `joinKey`, in the file's order. A term may be listed twice. */
export async function loadScoreTable(file: string, ontology: Ontology, task: Task): Promise<Map<string, ListedScores>> {
  const proteins = new Map<string, ListedScores>();
  const tally = new Tally();
  let last: { id: string; listed: ListedScores } | undefined;
  let firstTerm = '';
  await readScores(
    fileSource(file, task.signal),
    ({ protein, goId, line }, score) => {
      firstTerm ||= goId;
      const term = ontology.findReported(goId, line, tally);
      if (term === undefined) return;
      if (last?.id !== protein) {
        const id = detached(protein);
        last = { id, listed: proteins.get(joinKey(id)) ?? { id, terms: [], scores: [] } };
        proteins.set(joinKey(id), last.listed);
      }
      last.listed.terms.push(term);
      last.listed.scores.push(score);
    },
    tally,
  );
  if (proteins.size === 0)
    throw inputError(file, undefined, `none of its terms, such as ${quote(firstTerm)}, is live in the ontology`);
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  return proteins;
}

/** Each protein's direct positive terms, by `joinKey`. */
export async function loadKnownTerms(file: string, ontology: Ontology, task: Task): Promise<Map<string, number[]>> {
  const { proteins, notes } = await readAnnotationSet(fileSource(file, task.signal), ontology);
  for (const note of notes) task.note(note);
  return new Map([...proteins].map(([key, protein]) => [key, positiveTerms(protein.annotations)]));
}

/** The listed terms with their ancestors, ascending. An unlisted one scores NaN. */
export function closeScores(
  listed: ListedScores,
  ontology: Ontology,
  walker: AncestorWalker,
  tally: Tally,
): { terms: Int32Array; score: Float64Array } {
  const terms = walker.closure(listed.terms);
  const score = new Float64Array(terms.length).fill(Number.NaN);
  listed.terms.forEach((term, i) => {
    const at = findSorted(terms, term);
    const isRepeat = !Number.isNaN(score[at]) && score[at] !== listed.scores[i];
    if (isRepeat)
      tally.add(
        'Terms listed with two scores, of which the higher is used',
        `${listed.id}, ${ontology.terms[term].id}`,
      );
    score[at] = isRepeat ? Math.max(score[at], listed.scores[i]) : listed.scores[i];
  });
  return { terms, score };
}
