import { toLists } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { startStage, type Task } from '../../base/task.ts';
import { findActivityLinks } from '../../ontology/activity-links.ts';
import { type ActivityTie, findActivityTies } from '../../ontology/activity-ties.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import type { Taxonomy } from '../../ontology/taxonomy.ts';
import type { GoRelease } from '../../store/ontology-tables.ts';
import { Reference } from '../../store/reference/reference.ts';
import { readOntologyAndTaxa } from '../reference/inputs.ts';

/** GO and its taxon constraints: those of a reference, or from files. */
export interface OntologyChoice {
  reference?: string;
  ontology?: string;
  taxa?: string;
}

export interface ChosenOntology extends Disposable {
  ontology: Ontology;
  taxonomy: Taxonomy;
  release(): GoRelease;
  activityTies(): Promise<ActivityTie[]>;
}

export async function openOntology(
  { reference: folder, ontology, taxa }: OntologyChoice,
  task: Task,
): Promise<ChosenOntology> {
  if (folder && !ontology && !taxa) {
    const reference = new Reference(folder);
    await reference.verify().catch((error) => {
      reference[Symbol.dispose]();
      throw error;
    });
    return {
      ontology: reference.go.ontology,
      taxonomy: reference.taxonomy,
      release: () => reference.go.release(),
      activityTies: async () => findActivityTies(reference.go.ontology, (await reference.loadModel()).donors),
      [Symbol.dispose]: () => reference[Symbol.dispose](),
    };
  }
  if (!ontology || folder)
    throw new UserError('bad-input', 'Give either --ontology, with or without --taxa, or --reference.');
  startStage(task, 'Reading the ontology');
  const read = await readOntologyAndTaxa({ ontology, taxa }, task);
  return {
    ontology: read.ontology,
    taxonomy: read.taxonomy,
    release: () => read,
    activityTies: async () => findActivityTies(read.ontology, { terms: toLists([]), links: findActivityLinks(read) }),
    [Symbol.dispose]() {},
  };
}
