import { inputError, quote } from '../../../base/errors.ts';
import { Tally, type Task } from '../../../base/task.ts';
import type { DataType } from './data-types.ts';

/** Refuses a table whose ids are of another kind, and names the proteins that rest on one table's word alone. */
export function checkIds(ids: string[], types: DataType[], training: number[], task: Task): void {
  const annotated = new Set(training);
  const tables = new Uint8Array(ids.length);
  for (const { members } of types) for (const protein of members) tables[protein]++;
  const isElsewhere = (protein: number): boolean => annotated.has(protein) || tables[protein] > 1;
  for (const { file, members, columns } of types) {
    const [first] = columns[0];
    if (!members.some((protein) => annotated.has(protein)))
      throw inputError(
        file,
        undefined,
        `none of its ids, such as ${quote(ids[first])}, has an experimental annotation, so nothing can be learned from it. Use the same kind of id in every file`,
      );
    const stray = columns.find((column) => !column.values().some(isElsewhere));
    if (stray && columns[0].isDisjointFrom(columns[1]))
      throw inputError(
        file,
        undefined,
        `is not a network: one of its columns holds things such as ${quote(ids[[...stray][0]])}, none of which is a protein in any other file. Give a table of what each protein has as features`,
      );
    const tally = new Tally();
    for (const protein of new Set(columns.flatMap((column) => [...column])))
      if (!isElsewhere(protein)) tally.add('Proteins that are neither annotated nor in another table', ids[protein]);
    for (const note of tally.notes()) task.note(`${file}: ${note}`);
  }
}
