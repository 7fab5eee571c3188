import { appended, NONE } from '../base/arrays.ts';
import { Tally } from '../base/task.ts';
import { type AnnotationRow, readAnnotations } from '../formats/annotations/annotations.ts';
import { joinKey } from '../formats/text/identifiers.ts';
import { detached, type Source } from '../formats/text/lines.ts';
import { AncestorWalker, type Graph, isRoot } from './graph.ts';
import type { Ontology } from './ontology.ts';

export interface Annotation {
  term: number;
  /** Empty where the source gives none; so is `evidence`. */
  relation: string;
  evidence: string;
  isNegated: boolean;
}

export interface AnnotatedProtein {
  database: string;
  symbol: string;
  taxon: number | undefined;
  annotations: Annotation[];
}

export interface AnnotationSet {
  /** By `joinKey`. */
  proteins: Map<string, AnnotatedProtein>;
  notes: string[];
}

/** Reads annotations onto live terms. `whyUnwanted` names the reason to leave a row out, if any. */
export async function readAnnotationSet(
  input: Source | Source[],
  ontology: Ontology,
  whyUnwanted: (row: AnnotationRow) => string | undefined = () => undefined,
): Promise<AnnotationSet> {
  const proteins = new Map<string, AnnotatedProtein>();
  const sources = [input].flat();
  const notes: string[] = [];
  let tally = new Tally();
  // Millions of rows repeat a few thousand annotations, so each is held once.
  const distinct = ontology.terms.map((): readonly Annotation[] => NONE);
  const add = (row: AnnotationRow): void => {
    const reason = whyUnwanted(row);
    if (reason) tally.add(`Rows not used, because ${reason}`);
    const term = reason ? undefined : ontology.findReported(row.goId, row.line, tally);
    if (term === undefined) return;
    const { relation, evidence, isNegated } = row;
    let annotation = distinct[term].find(
      (each) => each.evidence === evidence && each.relation === relation && each.isNegated === isNegated,
    );
    if (!annotation) {
      annotation = { term, relation: detached(relation), evidence, isNegated };
      distinct[term] = appended(distinct[term], annotation);
    }
    const key = joinKey(row.protein);
    let protein = proteins.get(key);
    if (!protein) {
      protein = { database: row.database, symbol: detached(row.symbol), taxon: row.taxon, annotations: [] };
      proteins.set(detached(key), protein);
    }
    if (!protein.annotations.includes(annotation)) protein.annotations.push(annotation);
  };
  for (const source of sources) {
    await readAnnotations(source, add, tally);
    notes.push(...tally.notes().map((note) => `${source.name}: ${note}`));
    tally = new Tally();
  }
  const walker = new AncestorWalker(ontology.graph);
  for (const [key, protein] of proteins) {
    const negated = new Set(protein.annotations.filter((each) => each.isNegated).map((each) => each.term));
    if (negated.size === 0) continue;
    protein.annotations = protein.annotations.filter(({ term, isNegated }) => {
      const isContradicted = !isNegated && walker.visit([term]).some((ancestor) => negated.has(ancestor));
      if (isContradicted)
        tally.add('Rows not used, because a NOT row denies them', `${key}, ${ontology.terms[term].id}`);
      return !isContradicted;
    });
  }
  const names = sources.map(({ name }) => name).join(', ');
  return { proteins, notes: [...notes, ...tally.notes().map((note) => `${names}: ${note}`)] };
}

export function positiveTerms(annotations: Annotation[]): number[] {
  return [...new Set(annotations.filter((each) => !each.isNegated).map((each) => each.term))].sort((a, b) => a - b);
}

/** Leaves out annotations to a root, which only state that nothing is known. */
export function informative(annotations: Annotation[], graph: Graph): Annotation[] {
  return annotations.filter(({ term }) => !isRoot(graph, term));
}
