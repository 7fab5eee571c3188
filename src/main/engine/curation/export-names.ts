import { isUniProtAccession, joinKey, parseDescription, parseUniProtId, safeLocalId } from '../formats/identifiers.ts';
import { DEFAULT_GROUP } from './citations.ts';

export interface ExportName {
  /** Unique in the project, and made of the characters that GO allows. */
  exportId: string;
  symbol: string;
  name: string;
}

/** An id that needs no change always keeps its spelling; the others give way with a number. */
export function exportNames(proteins: { id: string; description: string }[]): ExportName[] {
  const keys = proteins.map(({ id }) => joinKey(id));
  const taken = new Set(keys.filter((key) => safeLocalId(key) === key));
  const nextCopy = new Map<string, number>();
  const ids = keys.map((key) => {
    const safe = safeLocalId(key);
    if (safe === key) return key;
    let id = safe;
    let copy = nextCopy.get(safe) ?? 2;
    while (taken.has(id)) id = `${safe}_${copy++}`;
    nextCopy.set(safe, copy);
    taken.add(id);
    return id;
  });
  const fields = proteins.map(({ description }) => parseDescription(description));
  const wishes = proteins.map(({ id }, i) => safeLocalId(fields[i].gene ?? parseUniProtId(id)?.entryName ?? ''));
  const wishers = Map.groupBy(wishes, (wish) => wish);
  return ids.map((exportId, i) => {
    const isFree = wishes[i] !== '' && wishers.get(wishes[i])?.length === 1 && !taken.has(wishes[i]);
    return { exportId, symbol: isFree ? wishes[i] : exportId, name: fields[i].name };
  });
}

/** How With/From names an annotated protein. `database` is column 1 of its GAF, or empty. */
export function donorXref(id: string, database: string): string {
  const key = joinKey(id);
  const prefix = database || (key !== id || isUniProtAccession(key) ? 'UniProtKB' : DEFAULT_GROUP);
  // Some databases, such as MGI, have a colon inside their own ids.
  return `${safeLocalId(prefix)}:${key.split(':').map(safeLocalId).join(':')}`;
}
