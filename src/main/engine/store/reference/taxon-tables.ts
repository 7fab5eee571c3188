import type { Organism } from '../../../contract/views.ts';
import type { TaxonFiles } from '../../formats/ontology/taxa.ts';
import type { TaxonConstraint } from '../../ontology/taxon-constraints.ts';
import { type Db, insertRows, rawRows } from '../database.ts';

/** `lineage` is set where the source gave one whole; otherwise it follows from `parent`. Lists are JSON. */
export const TAXON_SCHEMA = `
  CREATE TABLE taxon (id INTEGER PRIMARY KEY, parent INTEGER, name TEXT NOT NULL, lineage TEXT, genetic_code INTEGER) STRICT;
  CREATE TABLE taxon_constraint (term INTEGER NOT NULL, kind TEXT NOT NULL, taxa TEXT NOT NULL) STRICT;`;

const ROOT_TAXON = 1;
const PROKARYOTES = [2, 2157];
const BACTERIAL_CODE = 11;

export function writeTaxa(db: Db, taxa: TaxonFiles, constraints: TaxonConstraint[]): void {
  const ids = Int32Array.from(new Set([...taxa.parents.keys(), ...taxa.lineages.keys()])).sort();
  const rows = ids.values().map((id) => {
    const lineage = taxa.lineages.get(id);
    return [
      id,
      taxa.parents.get(id) ?? null,
      taxa.names.get(id) ?? '',
      lineage ? JSON.stringify(lineage) : null,
      taxa.geneticCodes.get(id) ?? null,
    ];
  });
  insertRows(db, 'taxon', rows);
  insertRows(
    db,
    'taxon_constraint',
    constraints.map(({ term, kind, taxa }) => [term, kind, JSON.stringify(taxa)]),
  );
}

export function loadConstraints(db: Db): TaxonConstraint[] {
  const rows = rawRows<[number, TaxonConstraint['kind'], string]>(db, 'SELECT term, kind, taxa FROM taxon_constraint');
  return rows.map(([term, kind, taxa]) => ({ term, kind, taxa: JSON.parse(taxa) }));
}

/** Root first, ending with the taxon. Undefined unless it reaches the root, since a part would skip constraints. */
export function findLineage(db: Db, taxon: number): number[] | undefined {
  const step = db.prepare<[number], { parent: number | null; lineage: string | null }>(
    'SELECT parent, lineage FROM taxon WHERE id = ?',
  );
  const below: number[] = [];
  for (let id: number | null = taxon; id !== null && !below.includes(id); ) {
    const row = step.get(id);
    below.unshift(id);
    if (row?.lineage) return [...new Set([...JSON.parse(row.lineage), ...below])];
    if (id === ROOT_TAXON) return below;
    id = row?.parent ?? null;
  }
  const within = db
    .prepare<[number], string>(
      'SELECT lineage FROM taxon WHERE lineage NOTNULL AND ? IN (SELECT value FROM json_each(lineage))',
    )
    .pluck()
    .get(taxon);
  const lineage: number[] | undefined = within === undefined ? undefined : JSON.parse(within);
  return lineage?.slice(0, lineage.indexOf(taxon) + 1);
}

/** That of the organism or, for a new strain, of its parent. */
export function geneticCodeOf(db: Db, lineage: number[]): number {
  const select = db.prepare<[number], number | null>('SELECT genetic_code FROM taxon WHERE id = ?').pluck();
  const own = lineage
    .slice(-2)
    .map((taxon) => select.get(taxon))
    .findLast(Boolean);
  return own ?? (PROKARYOTES.some((taxon) => lineage.includes(taxon)) ? BACTERIAL_CODE : 1);
}

export function taxonName(db: Db, taxon: number): string {
  return db.prepare<[number], string>('SELECT name FROM taxon WHERE id = ?').pluck().get(taxon) ?? '';
}

export function searchTaxa(db: Db, text: string): Organism[] {
  const sql = `SELECT id AS taxon, name FROM taxon WHERE id = @text OR instr(lower(name), lower(@text)) > 0
    ORDER BY id = @text DESC, lineage ISNULL, length(name) LIMIT 12`;
  return db.prepare<{ text: string }, Organism>(sql).all({ text });
}
