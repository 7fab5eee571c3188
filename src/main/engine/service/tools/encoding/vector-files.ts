import { inputError } from '../../../base/errors.ts';
import { startStage, type Task } from '../../../base/task.ts';
import { readVectors } from '../../../formats/tensors/term-vectors.ts';
import { readWord2vec } from '../../../formats/tensors/word2vec.ts';
import { fileSource } from '../../../formats/text/lines.ts';
import type { Ontology } from '../../../ontology/ontology.ts';
import type { TermVectors } from '../../../similarity/vectors.ts';

/** A row for each live term. `covers` marks those that the file has; the others are zero. */
export async function loadTermVectors(
  file: string,
  ontology: Ontology,
  task: Task,
): Promise<TermVectors & { covers: Uint8Array }> {
  const named = await readVectors(file, task.signal);
  const width = named[0]?.vector.length ?? 0;
  const values = new Float32Array(ontology.terms.length * width);
  const covers = new Uint8Array(ontology.terms.length);
  for (const { goId, vector } of named) {
    const term = ontology.find(goId);
    // A term's own vector outranks that of an id which was merged into it.
    if (term === undefined || (covers[term] && ontology.terms[term].id !== goId)) continue;
    values.set(vector, term * width);
    covers[term] = 1;
  }
  if (!covers.includes(1)) throw inputError(file, undefined, 'has no vector for any term of the ontology');
  return { width, values, covers };
}

/** A row for each of these lower-case words, scaled to a mean length of 1. A word that the file lacks gets zeros. */
export async function loadWordVectors(file: string, words: string[], task: Task): Promise<Float32Array> {
  startStage(task, 'Reading the word vectors');
  const wanted = new Set(words);
  const found = new Map<string, Float32Array>();
  await readWord2vec(
    fileSource(file, task.signal),
    (word) => wanted.has(word.toLowerCase()),
    (word, vector) => {
      // Such files list frequent words first, so a word's first spelling is its best trained.
      if (!found.has(word.toLowerCase())) found.set(word.toLowerCase(), vector);
    },
  );
  const [first] = found.values();
  const scale = found.size / found.values().reduce((total, vector) => total + Math.hypot(...vector), 0);
  if (!(scale > 0 && Number.isFinite(scale)))
    throw inputError(file, undefined, "has no usable vector for any word of the ontology's text");
  task.note(
    `${file} has vectors for ${found.size.toLocaleString('en')} of the ontology's ${words.length.toLocaleString('en')} words.`,
  );
  const values = new Float32Array(words.length * first.length);
  for (const [row, word] of words.entries()) values.set(found.get(word) ?? [], row * first.length);
  return values.map((value) => value * scale);
}
