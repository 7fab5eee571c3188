import { sharedArray } from '../../base/arrays.ts';
import type { TermUse } from '../../curation/vague-terms.ts';
import { type Db, insertRows } from '../database.ts';
import { packColumns, unpackColumns } from './columns.ts';
import { compress } from './compression.ts';
import { readGoPart } from './ontology.ts';

/** What a project knows of each term, from its reference and its organism. The arrays are by term. */
export interface TermStatistics extends TermUse {
  /** Among the organism's relatives. */
  frequencies: Float32Array;
  forbidden: Uint8Array;
}

export function writeTermFacts(db: Db, { counts: { proteins, ...counts }, ...columns }: TermStatistics): void {
  insertRows(db, 'go_part', [['facts', compress(packColumns({ ...columns, ...counts }))]]);
}

export function loadTermFacts(db: Db, proteins: number): TermStatistics {
  const stored = unpackColumns(readGoPart(db, 'facts'));
  const { frequencies: storedFrequencies, forbidden: storedForbidden, information, ...counts } = stored;
  // Workers receive these two with every job.
  const frequencies = sharedArray<Float32Array>(Float32Array, information.length);
  const forbidden = sharedArray<Uint8Array>(Uint8Array, information.length);
  frequencies.set(storedFrequencies);
  forbidden.set(storedForbidden);
  return { frequencies, forbidden, information, counts: { proteins, ...counts } } as TermStatistics;
}
