// The rows that the export policy gives, which every annotation format is written from.

import { SUPPORT } from '../../../contract/evidence.ts';
import { METHODS } from '../../../contract/methods.ts';
import type { ProjectSource } from '../../../contract/review.ts';
import { findSorted } from '../../base/arrays.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import { DEFAULT_GROUP, DEFAULT_METHOD_REFERENCE } from '../../curation/citations.ts';
import type { Rulings } from '../../curation/decisions.ts';
import { gafRow, joinIsoforms, type RowSettings } from '../../curation/gaf-rows.ts';
import type { CuratedProtein, Row } from '../../curation/policy.ts';
import type { GafHeader, GafRow } from '../../formats/annotations/gaf.ts';
import type { ProteinScores } from '../../reconcile/protein-scores.ts';
import { SAMPLE_NOTICE } from '../make/annotate.ts';
import { requireConsistent } from '../make/method-trials.ts';
import type { Review } from '../review/review.ts';
import { withFromOf } from '../review/with-from.ts';
import { editedGeneNames, proteinsByGene } from './edited-names.ts';

export const DEFAULT_REFERENCE_NOTICE = `${DEFAULT_METHOD_REFERENCE} (Obozinski et al. 2008) covers the reconciliation step only, not the predictions.`;

const PREDICTORS: Record<ProjectSource, string> = {
  sequence: 'homology and a sequence network',
  data: "SVMs on the organism's own data",
  scores: "another tool's scores",
};

export interface ChosenRows {
  protein: number;
  curated: CuratedProtein;
  /** What the policy chose, row by row. */
  chosen: Row[];
  /** Of their terms in `curated`. */
  positions: number[];
}

export interface ExportedProtein extends ChosenRows {
  rows: GafRow[];
}

export interface ExportedGene {
  id: string;
  isoforms: ExportedProtein[];
  rows: GafRow[];
}

/** A text export: its header, and then its rows in groups. */
export interface Layout {
  header: string;
  groups: AsyncIterable<string[]> | Iterable<string[]>;
}

/** Visits the items, pausing often enough for cancellation and other calls to be heard. */
export async function* paced<Item, Result>(
  items: Item[],
  task: Task,
  visit: (item: Item) => Result,
): AsyncGenerator<Result> {
  const advance = startStage(task, 'Exporting', items.length);
  const pause = pacer(task);
  for (const item of items) {
    yield visit(item);
    advance();
    await pause();
  }
}

export const genesOf = ({ project }: Review): [id: string, proteins: number[]][] => [...proteinsByGene(project)];

export function eachGene<T>(review: Review, task: Task, visit: (gene: ExportedGene) => T): AsyncGenerator<T> {
  const exportProtein = proteinExporter(review);
  return paced(genesOf(review), task, ([id, proteins]) => {
    const isoforms = proteins.map(exportProtein);
    return visit({
      id,
      isoforms,
      rows: geneRows(
        review,
        proteins,
        isoforms.map(({ rows }) => rows),
      ),
    });
  });
}

export function geneRows({ project }: Review, proteins: number[], byIsoform: GafRow[][]): GafRow[] {
  return project.proteins[proteins[0]].geneId ? joinIsoforms(byIsoform) : byIsoform.flat();
}

export function chooseRows(review: Review, protein: number): ChosenRows {
  const curated = review.curated(protein);
  const chosen = review.policy.rows(curated);
  return { protein, curated, chosen, positions: chosen.map(({ term }) => findSorted(curated.scores.terms, term)) };
}

export function proteinExporter(review: Review): (protein: number) => ExportedProtein {
  requireConsistent(review.project.run.method);
  return (protein) => {
    const own = chooseRows(review, protein);
    return { ...own, rows: own.chosen.map(rowWriter(review, protein, own.curated.scores)) };
  };
}

/** Fills in the columns of one protein's rows. Its names follow `after`, as in `editedGeneNames`. */
export function rowWriter(
  review: Review,
  protein: number,
  { terms, support }: ProteinScores,
  after?: Map<number, Rulings>,
): (row: Row) => GafRow {
  const { project, ancestry, rules } = review;
  const { ontology, run, settings } = project;
  const rowSettings: RowSettings = {
    ontology,
    ancestry,
    rules,
    settings: settings.export,
    taxon: run.taxon,
    runDate: run.date,
  };
  const cited = project.evidenceDonors(protein);
  const named = {
    ...project.proteins[protein],
    ...editedGeneNames(review, protein, after),
    locusTag: project.record(protein).locusTag,
  };
  return (row) => {
    const level = support[findSorted(terms, row.term)] ?? SUPPORT.none;
    const carriers = withFromOf(review, protein, row, level, cited);
    return gafRow(rowSettings, named, row, level !== SUPPORT.none, carriers);
  };
}

export function headerOf({ project }: Review): GafHeader {
  const { run, settings } = project;
  return {
    generatedBy: settings.export.group || DEFAULT_GROUP,
    date: new Date().toISOString().slice(0, 10),
    goVersion: project.ontology.version,
    comments: [
      `Made with Ontoscribe ${run.version}: ${PREDICTORS[run.source]}. Reconciliation with GO: ${METHODS[run.method].title}.`,
      ...(settings.experimentsOnly
        ? ["Only rows with a curator's citation, or that rest on a donor's experiment."]
        : []),
      'Gene Ontology data are by the Gene Ontology Consortium, CC BY 4.0.',
      ...(settings.export.methodReference ? [] : [DEFAULT_REFERENCE_NOTICE]),
      ...(run.isSample ? [SAMPLE_NOTICE] : []),
    ],
  };
}
