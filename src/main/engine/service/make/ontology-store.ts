import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { UserError } from '../../base/errors.ts';
import { startStage, type Task } from '../../base/task.ts';
import type { Db } from '../../store/database.ts';
import { writeOntology } from '../../store/ontology-tables.ts';
import { createReferenceStore, Reference } from '../../store/reference/reference.ts';
import { writeTaxa } from '../../store/reference/taxon-tables.ts';
import { type OntologyAndTaxa, readOntologyAndTaxa } from '../reference/inputs.ts';

/** GO and its taxon constraints: those of a reference, or from files. */
export interface OntologyChoice {
  reference?: string;
  ontology?: string;
  taxa?: string;
}

export interface OntologyStore extends Disposable {
  db: Db;
}

export async function openOntologyStore(
  { reference, ontology, taxa }: OntologyChoice,
  task: Task,
): Promise<OntologyStore> {
  if (reference && !ontology && !taxa) return new Reference(reference);
  if (!ontology || reference)
    throw new UserError('bad-input', 'Give either --ontology, with or without --taxa, or --reference.');
  startStage(task, 'Reading the ontology');
  return temporaryStore(await readOntologyAndTaxa({ ontology, taxa }, task));
}

/** A project copies its ontology from a reference's store, so where there is no reference one is made for the purpose. */
export function temporaryStore(read: OntologyAndTaxa): OntologyStore {
  const folder = mkdtempDisposableSync(`${tmpdir()}/ontoscribe-`);
  const db = createReferenceStore(folder.path);
  db.transaction(() => {
    writeOntology(db, read);
    writeTaxa(db, read.taxa, read.constraints);
  })();
  return {
    db,
    [Symbol.dispose]() {
      db.close();
      folder.remove();
    },
  };
}
