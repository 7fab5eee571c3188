import type { Organism } from '../../../contract/views.ts';
import type { TaxonFiles } from '../../formats/ontology/taxa.ts';
import type { TaxonConstraint } from '../../ontology/taxon-constraints.ts';
import { type Taxon, Taxonomy, type TaxonTable, taxaOfFiles } from '../../ontology/taxonomy.ts';
import { type Db, insertRows, rawRows } from '../database.ts';
export function writeTaxa(db: Db, files: TaxonFiles, constraints: TaxonConstraint[]): void {
  const taxa = taxaOfFiles(files);
  const rows = taxa
    .ids()
    .values()
    .map((id) => {
      const { parent = null, name, lineage, geneticCode = null, isMerged } = taxa.get(id) as Taxon;
      return [id, parent, name, lineage ? JSON.stringify(lineage) : null, geneticCode, Number(isMerged)];
    });
  insertRows(db, 'taxon', rows);
  insertRows(
    db,
    'taxon_constraint',
    constraints.map(({ term, kind, taxa }) => [term, kind, JSON.stringify(taxa)]),
  );
}

export function openTaxonomy(db: Db): Taxonomy {
  const select = db
    .prepare<[number], [number | null, string, string | null, number | null, number]>(
      'SELECT parent, name, lineage, genetic_code, merged FROM taxon WHERE id = ?',
    )
    .raw();
  const through = db
    .prepare<[number], string>(
      'SELECT lineage FROM taxon WHERE lineage NOTNULL AND ? IN (SELECT value FROM json_each(lineage))',
    )
    .pluck();
  const parsed = (list: string | null | undefined): number[] | undefined => (list ? JSON.parse(list) : undefined);
  const taxa: TaxonTable = {
    get(id) {
      const row = select.get(id);
      if (!row) return undefined;
      const [parent, name, lineage, geneticCode, merged] = row;
      return {
        parent: parent ?? undefined,
        name,
        lineage: parsed(lineage),
        geneticCode: geneticCode ?? undefined,
        isMerged: merged === 1,
      };
    },
    lineageThrough: (id) => parsed(through.get(id)),
  };
  const rows = rawRows<[number, TaxonConstraint['kind'], string]>(db, 'SELECT term, kind, taxa FROM taxon_constraint');
  return new Taxonomy(
    taxa,
    rows.map(([term, kind, list]) => ({ term, kind, taxa: JSON.parse(list) })),
  );
}

/** By id, by part of a name, or by a name whose genus is cut to its initial, as in "S. pombe". */
export function searchTaxa(db: Db, text: string): Organism[] {
  const literal = text.replace(/[\\%_]/g, '\\$&');
  const [, initial, species] = /^([a-z])(?:\.\s*|\s+)(\S.*)/i.exec(literal) ?? [];
  const sql = `SELECT id AS taxon, name FROM taxon WHERE id = @text OR name LIKE @pattern ESCAPE '\\'
    ORDER BY id = @text DESC, lineage ISNULL, length(name) LIMIT 12`;
  const pattern = initial ? `${initial}% ${species}%` : `%${literal}%`;
  return db.prepare<{ text: string; pattern: string }, Organism>(sql).all({ text, pattern });
}
