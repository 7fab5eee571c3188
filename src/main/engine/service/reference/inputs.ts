import { inputError, quote } from '../../base/errors.ts';
import { startStage, Tally, type Task } from '../../base/task.ts';
import { DEFAULT_GROUP } from '../../curation/citations.ts';
import { countsAsExperimental } from '../../formats/annotations.ts';
import { readFasta } from '../../formats/fasta.ts';
import {
  isUniProtAccession,
  joinKey,
  parseDescription,
  parseUniProtId,
  safeLocalId,
} from '../../formats/identifiers.ts';
import { fileSource } from '../../formats/lines.ts';
import { addOboTaxa, emptyTaxonFiles, readTaxonFolder, type TaxonFiles } from '../../formats/taxa.ts';
import { positiveTerms, readAnnotationSet } from '../../ontology/annotation-set.ts';
import { type ReadOntology, readOntology } from '../../ontology/read-ontology.ts';
import { resolveConstraints, type TaxonConstraint } from '../../ontology/taxon-constraints.ts';
import type { Donor } from '../../store/donor-tables.ts';

export interface ReferenceFiles {
  ontology: string;
  sequences: string;
  annotations: string;
  taxa?: string;
}

export interface ReferenceProtein extends Donor {
  sequence: string;
  /** 0 where unknown. */
  taxon: number;
}

export interface ReferenceInputs extends Omit<ReadOntology, 'notes'> {
  proteins: ReferenceProtein[];
  taxa: TaxonFiles;
  constraints: TaxonConstraint[];
  files: string[];
}

/** Reads a reference's files and joins them. Only proteins with a usable annotation remain. */
export async function readReferenceInputs(files: ReferenceFiles, task: Task): Promise<ReferenceInputs> {
  const { signal } = task;
  startStage(task, 'Reading the input files');
  const taxa = emptyTaxonFiles();
  const { ontology, texts, notes } = await readOntology(fileSource(files.ontology, signal), (term) =>
    addOboTaxa(taxa, term),
  );
  const taxonFiles = files.taxa ? await readTaxonFolder(files.taxa, taxa, signal) : [];
  const tally = new Tally();
  const constraints = resolveConstraints(taxa, ontology, tally);

  const fasta = await readFasta(fileSource(files.sequences, signal));
  const usable = new Map(fasta.proteins.filter((each) => !each.setAside).map((each) => [joinKey(each.id), each]));
  let unmatched: string | undefined;
  const annotated = await readAnnotationSet(fileSource(files.annotations, signal), ontology, (row) => {
    if (!countsAsExperimental(row)) return 'their evidence is not experimental';
    if (usable.has(joinKey(row.protein))) return undefined;
    unmatched ??= row.protein;
    return 'their protein has no sequence';
  });

  const proteins: ReferenceProtein[] = [];
  for (const [key, { id, description, sequence }] of usable) {
    const entry = annotated.proteins.get(key);
    if (!entry || positiveTerms(entry.annotations).length === 0) {
      tally.add('Sequences left out, because they have no usable annotation');
      continue;
    }
    const fields = parseDescription(description);
    const uniProt = parseUniProtId(id);
    const taxon = entry.taxon ?? fields.taxon ?? 0;
    const database = entry.database || (uniProt || isUniProtAccession(key) ? 'UniProtKB' : DEFAULT_GROUP);
    // Some databases, such as MGI, have a colon inside their own ids.
    const xref = `${safeLocalId(database)}:${key.split(':').map(safeLocalId).join(':')}`;
    const name = fields.name || entry.symbol || uniProt?.entryName || '';
    const organism = fields.organism ?? taxa.names.get(taxon) ?? (taxon ? `taxon ${taxon}` : '');
    proteins.push({ fastaId: id, xref, name, organism, taxon, sequence, annotations: entry.annotations });
  }
  for (const note of [...notes, ...fasta.notes, ...annotated.notes, ...tally.notes()]) task.note(note);
  if (proteins.length === 0) {
    const ids = unmatched
      ? ` It names ${quote(unmatched)}, while the FASTA ids look like ${quote(fasta.proteins[0].id)}.`
      : '';
    throw inputError(
      files.annotations,
      undefined,
      `no usable annotation matches a protein of ${files.sequences}.${ids}`,
    );
  }
  return {
    ontology,
    texts,
    proteins,
    taxa,
    constraints,
    files: [files.ontology, files.sequences, files.annotations, ...taxonFiles],
  };
}
