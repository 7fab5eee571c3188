import { Numbering } from '../base/arrays.ts';
import {
  isUniProtAccession,
  joinKey,
  parseDescription,
  parseUniProtId,
  safeLocalId,
} from '../formats/text/identifiers.ts';
import { headerFacts } from './header-facts.ts';

/** The prefix and the group in exports, until a project names its own. */
export const DEFAULT_GROUP = 'Ontoscribe';

export interface ExportName {
  /** Unique in the project, and made of the characters that GO allows. */
  exportId: string;
  /** Empty unless some gene of the project has isoforms. */
  geneId: string;
  symbol: string;
  name: string;
}

export function exportNames(
  proteins: { id: string; description: string; gene?: string; locusTag?: string }[],
): ExportName[] {
  const ids = uniqueIds(proteins.map(({ id }) => joinKey(id)));
  const genes = proteins.map(({ gene }, i) => gene ?? ids[i]);
  const distinct = new Numbering(genes);
  const geneIds = distinct.items.length < genes.length ? uniqueIds(distinct.items) : [];
  const taken = new Set(ids);
  const fields = proteins.map(({ description }) => parseDescription(description));
  const symbols = proteins.map(({ id }, i) => safeLocalId(fields[i].gene ?? parseUniProtId(id)?.entryName ?? ''));
  const bySymbol = Map.groupBy(symbols.keys(), (i) => symbols[i]);
  return ids.map((exportId, i) => {
    const geneId = geneIds[distinct.numberOf(genes[i])] ?? '';
    const { id, description, locusTag = '' } = proteins[i];
    const isFree =
      symbols[i] !== '' &&
      bySymbol.get(symbols[i])?.every((other) => genes[other] === genes[i]) &&
      !taken.has(symbols[i]);
    return {
      exportId,
      geneId,
      symbol: isFree ? symbols[i] : geneId || safeLocalId(locusTag) || exportId,
      name: headerFacts(id, description).name,
    };
  });
}

/** An id that needs no change always keeps its spelling; the others give way with a number. */
function uniqueIds(keys: string[]): string[] {
  const taken = new Set(keys.filter((key) => safeLocalId(key) === key));
  const nextCopy = new Map<string, number>();
  return keys.map((key) => {
    const safe = safeLocalId(key);
    if (safe === key) return key;
    let id = safe;
    let copy = nextCopy.get(safe) ?? 2;
    while (taken.has(id)) id = `${safe}_${copy++}`;
    nextCopy.set(safe, copy);
    taken.add(id);
    return id;
  });
}

/** How exports name a protein. Column 2 of a GAF never names an isoform; column 17 does. */
export function subjectOf(
  { fastaId, exportId, geneId }: ExportName & { fastaId: string },
  prefix: string,
): { database: string; id: string; isoform: string } {
  const isUniProt = parseUniProtId(fastaId) !== undefined;
  const database = prefix || (isUniProt ? 'UniProtKB' : DEFAULT_GROUP);
  const id = geneId || (isUniProt ? exportId.replace(/-\d+$/, '') : exportId);
  return { database, id, isoform: id === exportId ? '' : `${database}:${exportId}` };
}

/** How With/From names an annotated protein. `database` is column 1 of its GAF, or empty. */
export function donorXref(id: string, database: string): string {
  const key = joinKey(id);
  const prefix = database || (key !== id || isUniProtAccession(key) ? 'UniProtKB' : DEFAULT_GROUP);
  // Some databases, such as MGI, have a colon inside their own ids.
  return `${safeLocalId(prefix)}:${key.split(':').map(safeLocalId).join(':')}`;
}
