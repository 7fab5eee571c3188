import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import tar from 'tar-stream';
import { explainFileError, inputError, quote } from '../../base/errors.ts';
import { readSheet, type SheetRow } from '../tables/sheet.ts';
import { parseGoId, parseTaxonId } from '../text/identifiers.ts';
import { detached, fileSource, forEachLine, readBytes, type Source } from '../text/lines.ts';
import { type OboTerm, readObo } from './obo.ts';

export type ConstraintKind = 'only' | 'never';

/** Everything that a folder of GO's and NCBI's taxon files says. */
export interface TaxonFiles {
  /** `target` is an `NCBITaxon:` id or a union class. */
  constraints: { goId: string; kind: ConstraintKind; target: string }[];
  unions: Map<string, string[]>;
  parents: Map<number, number>;
  /** The id that NCBI has merged an old one into. */
  merged: Map<number, number>;
  names: Map<number, string>;
  /** NCBI's nuclear genetic code, where it is not the standard one. */
  geneticCodes: Map<number, number>;
  /** Lineages given whole, root first. */
  lineages: Map<number, number[]>;
}

const CONSTRAINT_RELATIONS: Record<string, ConstraintKind> = {
  'RO:0002160': 'only',
  'RO:0002162': 'only',
  only_in_taxon: 'only',
  in_taxon: 'only',
  'RO:0002161': 'never',
  never_in_taxon: 'never',
};

export function emptyTaxonFiles(): TaxonFiles {
  return {
    constraints: [],
    unions: new Map(),
    parents: new Map(),
    merged: new Map(),
    names: new Map(),
    geneticCodes: new Map(),
    lineages: new Map(),
  };
}

/** Takes what an OBO term says about taxa, be it a GO term, a taxon or a union of taxa. */
export function addOboTaxa(taxa: TaxonFiles, term: OboTerm): void {
  if (term.unionOf.length > 0) taxa.unions.set(term.id, [...term.unionOf]);
  const taxon = term.id.startsWith('NCBITaxon:') ? parseTaxonId(term.id) : undefined;
  if (taxon && term.name) taxa.names.set(taxon, term.name);
  for (const { relation, target } of term.links) {
    if (taxon) {
      const parent = relation === 'is_a' ? parseTaxonId(target) : undefined;
      if (parent) taxa.parents.set(taxon, parent);
    } else if (Object.hasOwn(CONSTRAINT_RELATIONS, relation) && term.id.startsWith('GO:')) {
      taxa.constraints.push({ goId: term.id, kind: CONSTRAINT_RELATIONS[relation], target });
    }
  }
}

/** Reads the files named in `only`, or else all that it knows. Returns the files that were read. */
export async function readTaxonFolder(
  folder: string,
  taxa: TaxonFiles,
  signal: AbortSignal,
  only?: string[],
): Promise<string[]> {
  const listed = await readdir(folder).catch((error) => Promise.reject(explainFileError(folder, error)));
  const names = listed.filter((name) => only?.includes(name) ?? true);
  // NCBI's own dump is read last, so that its tree overrides the excerpt in GO's import.
  const isDump = (name: string): number => Number(/\.dmp|taxdump/i.test(name));
  const read: string[] = [];
  for (const name of names.sort().sort((a, b) => isDump(a) - isDump(b))) {
    const file = join(folder, name);
    const reader = /taxdump\.(tar|tar\.gz|tgz)$/i.test(name) ? readDumpArchive : readerFor(name);
    if (!reader || name.startsWith('.')) continue;
    await reader(fileSource(file, signal), taxa);
    read.push(file);
  }
  if (read.length === 0) throw inputError(folder, undefined, 'holds no taxon constraints or lineages');
  return read;
}

type Reader = (source: Source, taxa: TaxonFiles) => Promise<unknown>;

function readerFor(fileName: string): Reader | undefined {
  const name = fileName.toLowerCase().replace(/\.gz$/, '');
  if (name.endsWith('.obo')) return (source, taxa) => readObo(source, (term) => addOboTaxa(taxa, term));
  if (/^(nodes|merged|names)\.dmp$/.test(name)) return readDump;
  if (/(only|never)_in_taxon.*\.(tsv|csv|txt)$/.test(name)) return readConstraintTable;
  return /^(species|lineages?)\.(tsv|csv|txt)$/.test(name) ? readLineageTable : undefined;
}

async function readDumpArchive(source: Source, taxa: TaxonFiles): Promise<void> {
  const archive = tar.extract();
  const readEntries = async (): Promise<void> => {
    for await (const entry of archive) {
      const reader = readerFor(basename(entry.header.name));
      if (reader)
        await reader(
          { ...source, name: `${source.name}/${entry.header.name}`, bytes: entry as AsyncIterable<Buffer> },
          taxa,
        );
      else entry.resume();
    }
  };
  await Promise.all([pipeline(readBytes(source.name, source.signal), archive), readEntries()]);
}

/** A merged id is given its successor as parent, which yields the right lineage. */
function readDump(source: Source, taxa: TaxonFiles): Promise<void> {
  const holdsNames = /names\.dmp(\.gz)?$/i.test(source.name);
  const holdsMerged = /merged\.dmp(\.gz)?$/i.test(source.name);
  return forEachLine(source, (text, line) => {
    if (text.trim() === '' || (holdsNames && !text.includes('scientific name'))) return;
    const [first, second = '', , , , , code] = text.split('|', 7);
    const taxon = requireTaxon(source, first, line);
    if (holdsNames) taxa.names.set(taxon, detached(second.trim()));
    else taxa.parents.set(taxon, requireTaxon(source, second, line));
    if (holdsMerged) taxa.merged.set(taxon, requireTaxon(source, second, line));
    if (Number(code) > 1) taxa.geneticCodes.set(taxon, Number(code));
  });
}

function readConstraintTable(source: Source, taxa: TaxonFiles): Promise<void> {
  const kind = /only_in/i.test(basename(source.name)) ? 'only' : 'never';
  return readNamedColumns(source, ['defined_class', 'taxon'], (cell, line) => {
    const goId = parseGoId(cell('defined_class'));
    if (!goId) throw inputError(source.name, line, `${quote(cell('defined_class'))} is not a GO id`);
    // GO's own tables spell unions both as NCBITaxon_Union:1 and as NCBITaxon:Union_1.
    const union = /^NCBITaxon[_:]Union[_:](\d+)$/i.exec(cell('taxon'));
    const target = union ? `NCBITaxon_Union:${union[1]}` : `NCBITaxon:${requireTaxon(source, cell('taxon'), line)}`;
    taxa.constraints.push({ goId, kind, target });
  });
}

function readLineageTable(source: Source, taxa: TaxonFiles): Promise<void> {
  return readNamedColumns(source, ['taxon', 'lineage'], (cell, line) => {
    const taxon = requireTaxon(source, cell('taxon'), line);
    const lineage = cell('lineage').split(/[,;\s]+/);
    taxa.lineages.set(
      taxon,
      lineage.map((id) => requireTaxon(source, id, line)),
    );
    if (cell('name')) taxa.names.set(taxon, cell('name'));
  });
}

async function readNamedColumns(
  source: Source,
  required: string[],
  visit: (cell: (column: string) => string, line: number) => void,
): Promise<void> {
  const rows = await readSheet(source);
  const namesOf = ({ cells }: SheetRow): string[] => cells.map((cell) => cell.toLowerCase());
  const heading = rows.findIndex((row) => required.every((column) => namesOf(row).includes(column)));
  if (heading < 0) throw inputError(source.name, undefined, `needs the columns ${required.join(' and ')}`);
  const columns = namesOf(rows[heading]);
  // A last column that is a list may have been split at the table's own separator.
  const cellOf = (cells: string[], at: number): string =>
    at === columns.length - 1 ? cells.slice(at).join(' ').trim() : (cells[at] ?? '');
  for (const { cells, line } of rows.slice(heading + 1))
    visit((column) => cellOf(cells, columns.indexOf(column)), line);
}

function requireTaxon(source: Source, text: string, line: number): number {
  const taxon = parseTaxonId(text);
  if (!taxon) throw inputError(source.name, line, `${quote(text)} is not an NCBI taxon id`);
  return taxon;
}
