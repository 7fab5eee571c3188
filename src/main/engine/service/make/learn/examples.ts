import { range, toLists } from '../../../base/arrays.ts';
import { inputError, quote } from '../../../base/errors.ts';
import { type Random, shuffled } from '../../../base/random.ts';
import type { Task } from '../../../base/task.ts';
import { countsAsExperimental } from '../../../formats/annotations/annotations.ts';
import { joinKey } from '../../../formats/text/identifiers.ts';
import { fileSource } from '../../../formats/text/lines.ts';
import { donorXref } from '../../../genome/export-names.ts';
import { informative, positiveTerms, readAnnotationSet } from '../../../ontology/annotation-set.ts';
import { Ancestry, isRoot } from '../../../ontology/graph.ts';
import type { Ontology } from '../../../ontology/ontology.ts';
import { countTerms, type TermCounts } from '../../../ontology/term-counts.ts';
import { IGNORED } from '../../../predict/calibration/term-model.ts';
import { KnownProteins } from '../../../predict/calibration/term-models.ts';
import type { Donor } from '../../../store/donor-tables.ts';

/** The paper's range of term sizes. */
const FEWEST_CARRIERS = 3;
const MOST_CARRIERS = 300;

/** The annotated part of an organism. Proteins are numbered as in the data, and so are donors. */
export interface Examples {
  training: number[];
  donors: Donor[];
  direct: number[][];
  known: KnownProteins;
  counts: TermCounts;
  /** From the GAF, if all its rows agree. */
  taxon: number | undefined;
}

export async function readExamples(file: string, ontology: Ontology, ids: string[], task: Task): Promise<Examples> {
  const keys = new Set(ids.map(joinKey));
  const { proteins, notes } = await readAnnotationSet(fileSource(file, task.signal), ontology, (row) => {
    if (!countsAsExperimental(row)) return 'their evidence is not experimental';
    return keys.has(joinKey(row.protein)) ? undefined : 'their protein is in none of the data';
  });
  for (const note of notes) task.note(note);
  const donors = ids.map((id): Donor => {
    const entry = proteins.get(joinKey(id));
    const annotations = informative(entry?.annotations ?? [], ontology.graph);
    return {
      fastaId: id,
      xref: donorXref(id, entry?.database ?? ''),
      name: entry?.symbol ?? '',
      gene: '',
      ec: [],
      organism: '',
      annotations,
    };
  });
  const direct = donors.map((donor) => positiveTerms(donor.annotations));
  const training = range(ids.length).filter((protein) => direct[protein].length > 0);
  if (training.length === 0)
    throw inputError(
      file,
      undefined,
      `has no experimental annotation for the proteins of the data, such as ${quote(ids[0])}`,
    );
  const taxa = new Set([...proteins.values()].map((protein) => protein.taxon));
  const counts = countTerms(
    ontology.graph,
    training.map((protein) => direct[protein]),
  );
  return {
    training,
    donors,
    direct,
    counts,
    known: new KnownProteins(ontology.graph, toLists(direct)),
    taxon: taxa.size === 1 ? [...taxa][0] : undefined,
  };
}

/** The terms of the paper's sizes, or a sample of them, with their ancestors. Ascending, so the roots come first. */
export function chooseTerms(
  { graph }: Ontology,
  { carriers }: TermCounts,
  sample: number | undefined,
  random: Random,
): Int32Array {
  const sized = range(carriers.length).filter(
    (term) => carriers[term] >= FEWEST_CARRIERS && carriers[term] <= MOST_CARRIERS && !isRoot(graph, term),
  );
  return new Ancestry(graph).walker.closure(shuffled(sized, random).slice(0, sample));
}

/** For each term and protein: positive at or below the term, ignored if annotated with an ancestor, else negative. */
export function svmLabels({ graph }: Ontology, { direct, known }: Examples, terms: Int32Array): Uint8Array[] {
  const ancestry = new Ancestry(graph);
  const annotatedWith = Map.groupBy(
    direct.flatMap((own, protein) => own.map((term) => ({ term, protein }))),
    ({ term }) => term,
  );
  return Array.from(terms, (term) => {
    const labels = new Uint8Array(direct.length);
    for (const ancestor of ancestry.of(term))
      for (const { protein } of annotatedWith.get(ancestor) ?? []) labels[protein] = IGNORED;
    for (const protein of known.carriersOf(term)) labels[protein] = 1;
    return labels;
  });
}
