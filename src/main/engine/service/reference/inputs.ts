import { inputError, quote } from '../../base/errors.ts';
import { startStage, Tally, type Task } from '../../base/task.ts';
import { countsAsExperimental } from '../../formats/annotations/annotations.ts';
import { addOboTaxa, emptyTaxonFiles, readTaxonFolder, type TaxonFiles } from '../../formats/ontology/taxa.ts';
import { readProteome } from '../../formats/sequences/proteome.ts';
import { joinKey, parseDescription, parseUniProtId } from '../../formats/text/identifiers.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { donorXref } from '../../genome/export-names.ts';
import { type Annotation, informative, positiveTerms, readAnnotationSet } from '../../ontology/annotation-set.ts';
import { type ReadOntology, readOntology } from '../../ontology/read-ontology.ts';
import { resolveConstraints, type TaxonConstraint } from '../../ontology/taxon-constraints.ts';
import { Taxonomy, taxaOfFiles } from '../../ontology/taxonomy.ts';
import type { Donor } from '../../store/donor-tables.ts';

export interface ReferenceFiles {
  ontology: string;
  sequences: string;
  /** UniProt's flat file brings its own. */
  annotations?: string;
  /** Further GAFs, which add relations and NOT. */
  moreAnnotations?: string[];
  taxa?: string;
  /** The files to read there, if not all. */
  taxonFiles?: string[];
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
  taxonomy: Taxonomy;
  files: string[];
}

export type OntologyAndTaxa = Omit<ReferenceInputs, 'proteins'>;

export async function readOntologyAndTaxa(
  files: Pick<ReferenceFiles, 'ontology' | 'taxa' | 'taxonFiles'>,
  task: Task,
): Promise<OntologyAndTaxa> {
  const taxa = emptyTaxonFiles();
  const { notes, ...read } = await readOntology(fileSource(files.ontology, task.signal), (term) =>
    addOboTaxa(taxa, term),
  );
  const taxonFiles = files.taxa ? await readTaxonFolder(files.taxa, taxa, task.signal, files.taxonFiles) : [];
  const tally = new Tally();
  const constraints = resolveConstraints(taxa, read.ontology, tally);
  for (const note of [...notes, ...tally.notes()]) task.note(note);
  return {
    ...read,
    taxa,
    constraints,
    taxonomy: new Taxonomy(taxaOfFiles(taxa), constraints),
    files: [files.ontology, ...taxonFiles],
  };
}

/** Reads a reference's files and joins them. Only proteins with a usable annotation remain. */
export async function readReferenceInputs(
  files: ReferenceFiles,
  task: Task,
  isExperimentalOnly = false,
): Promise<ReferenceInputs> {
  const { signal } = task;
  const { annotations: annotationFile = files.sequences, moreAnnotations = [] } = files;
  startStage(task, 'Reading the input files');
  const common = await readOntologyAndTaxa(files, task);
  const { ontology, taxa } = common;
  const tally = new Tally();
  const fasta = await readProteome(fileSource(files.sequences, signal));
  if (!files.annotations && !fasta.isAnnotated)
    throw inputError(
      files.sequences,
      undefined,
      "is not UniProt's flat file, so its annotations must be given with --annotations",
    );
  const usable = new Map(fasta.proteins.filter((each) => !each.setAside).map((each) => [joinKey(each.id), each]));
  let unmatched: string | undefined;
  const annotated = await readAnnotationSet(
    [annotationFile, ...moreAnnotations].map((file) => fileSource(file, signal)),
    ontology,
    (row) => {
      if (isExperimentalOnly && !countsAsExperimental(row)) return 'their evidence is not experimental';
      if (row.evidence === 'ND') return 'ND says that nothing is known';
      if (usable.has(joinKey(row.protein))) return undefined;
      unmatched ??= row.protein;
      return 'their protein has no sequence';
    },
  );

  // Proteins share their records, so each is changed once.
  const records = new Set(annotated.proteins.values().flatMap(({ annotations }) => annotations));
  const uncoded = [...records].filter(({ evidence }) => evidence === '');
  if (uncoded.length === records.size)
    task.note(`${annotationFile}: has no evidence codes, so every record counts as an experiment.`);
  else if (uncoded.length > 0) {
    const example = ontology.terms[uncoded[0].term].id;
    task.note(
      `${annotationFile}: some rows, such as one of ${example}, have no known evidence code. They count as electronic.`,
    );
    for (const record of uncoded) record.evidence = 'IEA';
  }

  const proteins: ReferenceProtein[] = [];
  for (const [key, { id, description, sequence, ec = [] }] of usable) {
    const entry = annotated.proteins.get(key);
    const annotations = withoutRepeats(informative(entry?.annotations ?? [], ontology.graph));
    if (!entry || positiveTerms(annotations).length === 0) {
      tally.add('Sequences left out, because they have no usable annotation');
      continue;
    }
    const fields = parseDescription(description);
    const uniProt = parseUniProtId(id);
    const taxon = common.taxonomy.currentId(entry.taxon ?? fields.taxon ?? 0);
    const xref = donorXref(id, entry.database);
    // A header or a symbol that only repeats the accession is no name.
    const name = [fields.name, entry.symbol, uniProt?.entryName].find((each) => each && each !== key) ?? '';
    const organism = fields.organism ?? taxa.names.get(taxon) ?? (taxon ? `taxon ${taxon}` : '');
    proteins.push({ fastaId: id, xref, name, gene: fields.gene ?? '', ec, organism, taxon, sequence, annotations });
  }
  for (const note of [...fasta.notes, ...annotated.notes, ...tally.notes()]) task.note(note);
  if (proteins.length === 0) {
    const ids = unmatched
      ? ` It names ${quote(unmatched)}, while the FASTA ids look like ${quote(fasta.proteins[0].id)}.`
      : '';
    throw inputError(annotationFile, undefined, `no usable annotation matches a protein of ${files.sequences}.${ids}`);
  }
  return {
    ...common,
    proteins,
    files: [...new Set([files.sequences, annotationFile, ...moreAnnotations, ...common.files])],
  };
}

/** A record that a GAF repeats with its relation is kept only in that form. */
function withoutRepeats(records: Annotation[]): Annotation[] {
  const related = records.filter(({ relation, isNegated }) => relation !== '' && !isNegated);
  return records.filter(
    (own) =>
      own.relation !== '' ||
      own.isNegated ||
      !related.some(({ term, evidence }) => term === own.term && evidence === own.evidence),
  );
}
