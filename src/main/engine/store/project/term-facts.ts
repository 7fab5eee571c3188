import { range, sharedArray } from '../../base/arrays.ts';
import type { TermCounts } from '../../ontology/term-counts.ts';
import { type Db, insertRows, rawRows } from '../database.ts';

/** What a project knows of each term, from its reference and its organism. The arrays are by term. */
export interface TermStatistics {
  /** Among the organism's relatives. */
  frequencies: Float32Array;
  forbidden: Uint8Array;
  counts: TermCounts;
  /** The bits that a term holds with its ancestors. Zero where no protein carries it. */
  information: Float32Array;
}

export function writeTermFacts(db: Db, { frequencies, forbidden, counts, information }: TermStatistics): void {
  const columns = [frequencies, forbidden, counts.carriers, counts.withAllParents, counts.withAnyChild, information];
  const terms = frequencies.keys().filter((term) => counts.withAllParents[term] > 0 || forbidden[term] > 0);
  insertRows(
    db,
    'term_fact',
    terms.map((term) => [term, ...columns.map((column) => column[term])]),
  );
}

export function loadTermFacts(db: Db, terms: number, proteins: number): TermStatistics {
  const [carriers, withAllParents, withAnyChild] = range(3).map(() => new Float64Array(terms));
  const [frequencies, information] = range(2).map(() => sharedArray<Float32Array>(Float32Array, terms));
  const forbidden = sharedArray<Uint8Array>(Uint8Array, terms);
  const columns = [frequencies, forbidden, carriers, withAllParents, withAnyChild, information];
  const sql =
    'SELECT term, frequency, forbidden, carriers, with_all_parents, with_any_child, information FROM term_fact';
  for (const row of rawRows<number[]>(db, sql)) {
    for (let i = 0; i < columns.length; i++) columns[i][row[0]] = row[i + 1];
  }
  return { frequencies, forbidden, information, counts: { proteins, carriers, withAllParents, withAnyChild } };
}
