// The rows that the export policy gives, which every annotation format is written from.

import { METHODS } from '../../../contract/methods.ts';
import type { ProjectSource } from '../../../contract/review.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import { DEFAULT_GROUP, DEFAULT_METHOD_REFERENCE } from '../../curation/citations.ts';
import { gafRow, joinIsoforms, type RowSettings } from '../../curation/gaf-rows.ts';
import { applyPolicy, type CuratedProtein, type Outcome } from '../../curation/policy.ts';
import type { GafHeader, GafRow } from '../../formats/annotations/gaf.ts';
import { subjectOf } from '../../genome/export-names.ts';
import { SAMPLE_NOTICE } from '../make/annotate.ts';
import { requireConsistent } from '../make/method-trials.ts';
import type { Review } from '../review/review.ts';

export const DEFAULT_REFERENCE_NOTICE = `${DEFAULT_METHOD_REFERENCE} (Obozinski et al. 2008) covers the reconciliation step only, not the predictions.`;

const PREDICTORS: Record<ProjectSource, string> = {
  sequence: 'homology and a sequence network',
  data: "SVMs on the organism's own data",
  scores: "another tool's scores",
};

export interface ExportedProtein {
  protein: number;
  curated: CuratedProtein;
  outcomes: Outcome[];
  /** `positions` are those of the rows' terms in `curated`. */
  rows: GafRow[];
  positions: number[];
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

/** The proteins of each gene, by the id that exports give it. A protein without isoforms is its own gene. */
export function genesOf({ project }: Review): [id: string, proteins: number[]][] {
  const { prefix } = project.settings.export;
  return [...Map.groupBy(project.proteins.keys(), (protein) => subjectOf(project.proteins[protein], prefix).id)];
}

export function eachGene<T>(review: Review, task: Task, visit: (gene: ExportedGene) => T): AsyncGenerator<T> {
  const exportProtein = proteinExporter(review);
  return paced(genesOf(review), task, ([id, proteins]) => {
    const isoforms = proteins.map(exportProtein);
    const byIsoform = isoforms.map(({ rows }) => rows);
    return visit({
      id,
      isoforms,
      rows: review.project.proteins[proteins[0]].geneId ? joinIsoforms(byIsoform) : byIsoform.flat(),
    });
  });
}

export function proteinExporter(review: Review): (protein: number) => ExportedProtein {
  const { project, ancestry, rules } = review;
  const { ontology, run } = project;
  requireConsistent(run.method);
  const rowSettings: RowSettings = {
    ontology,
    ancestry,
    rules,
    settings: project.settings.export,
    taxon: run.taxon,
    runDate: run.date,
  };
  return project.reading((protein: number) => {
    const curated = review.curated(protein);
    const outcomes = applyPolicy(curated, rules);
    const { terms, support } = curated.scores;
    const cited = project.evidenceDonors(protein);
    const positions: number[] = [];
    for (let i = outcomes.indexOf('exported'); i >= 0; i = outcomes.indexOf('exported', i + 1)) positions.push(i);
    const rows = positions.map((i) =>
      gafRow(rowSettings, project.proteins[protein], curated, i, review.withFrom(protein, terms[i], support[i], cited)),
    );
    return { protein, curated, outcomes, rows, positions };
  });
}

export function headerOf({ project }: Review): GafHeader {
  const { run, settings } = project;
  return {
    generatedBy: settings.export.group || DEFAULT_GROUP,
    date: new Date().toISOString().slice(0, 10),
    goVersion: project.ontology.version,
    comments: [
      `Made with Ontoscribe ${run.version}: ${PREDICTORS[run.source]}. Reconciliation with GO: ${METHODS[run.method].title}.`,
      'Gene Ontology data are by the Gene Ontology Consortium, CC BY 4.0.',
      ...(settings.export.methodReference ? [] : [DEFAULT_REFERENCE_NOTICE]),
      ...(run.isSample ? [SAMPLE_NOTICE] : []),
    ],
  };
}
