import { statSync } from 'node:fs';

import { METHODS } from '../../../contract/methods.ts';
import type { ExportFormat } from '../../../contract/review.ts';
import { UserError } from '../../base/errors.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import { DEFAULT_GROUP, DEFAULT_METHOD_REFERENCE } from '../../curation/citations.ts';
import { type GafContext, gafRow } from '../../curation/gaf-rows.ts';
import { applyPolicy, type CuratedProtein, type Outcome } from '../../curation/policy.ts';
import { DECISIONS_HEADER, decisionLine } from '../../formats/decisions.ts';
import { type GafRow, gafHeader, gafLine } from '../../formats/gaf.ts';
import { textCell } from '../../formats/identifiers.ts';
import { scoreLine } from '../../formats/scores.ts';
import { SAMPLE_NOTICE } from '../annotate.ts';
import { requireConsistent } from '../method-trials.ts';
import type { Review } from './review.ts';

const SCORE_DIGITS = 7;

export const DEFAULT_REFERENCE_NOTICE = `${DEFAULT_METHOD_REFERENCE} (Obozinski et al. 2008) covers the reconciliation step only, not the predictions.`;

export interface ExportedProtein {
  protein: number;
  curated: CuratedProtein;
  outcomes: Outcome[];
  rows: GafRow[];
}

/** Writes one export and returns its number of rows. */
export async function exportProject(review: Review, format: ExportFormat, output: Output, task: Task): Promise<number> {
  const [target, source] = [output.path, review.project.file].map((file) => statSync(file, { throwIfNoEntry: false }));
  if (target?.isFile() && target.ino === source?.ino && target.dev === source.dev) {
    throw new UserError('exists', `${output.path} is the project itself. Choose another name for the export.`);
  }
  const { header, groups } = layouts(review, task)[format]();
  let rows = 0;
  const text = async function* (): AsyncGenerator<string> {
    yield header;
    for await (const lines of groups) {
      rows += lines.length;
      yield lines.join('');
    }
  };
  await writeOutput(output, text(), task.signal);
  return rows;
}

interface Layout {
  header: string;
  groups: AsyncIterable<string[]> | Iterable<string[]>;
}

function layouts(review: Review, task: Task): Record<ExportFormat, () => Layout> {
  const { project } = review;
  const { terms } = project.ontology;
  const scoreTable = (column: 'predicted' | 'reconciled'): Layout => ({
    header: '',
    groups: eachProtein(review, task, (protein) => {
      const scores = project.scores(protein);
      const { fastaId } = project.proteins[protein];
      return Array.from(scores.terms, (term, i) => scoreLine(fastaId, terms[term].id, scores[column][i], SCORE_DIGITS));
    }),
  });
  return {
    scores: () => scoreTable('reconciled'),
    predicted: () => scoreTable('predicted'),
    gaf() {
      const exportProtein = gafExporter(review);
      return {
        header: gafHeaderOf(review),
        groups: eachProtein(review, task, (protein) => exportProtein(protein).rows.map(gafLine)),
      };
    },
    proteins: () => ({
      header: 'protein\texported_id\tsymbol\tlength\tstate\thomologs\tnote\n',
      groups: eachProtein(review, task, (protein) => {
        const { fastaId, exportId, symbol, length, hits, setAside, flags } = project.proteins[protein];
        return [
          `${[fastaId, exportId, symbol, `${length}`, review.state(protein), `${hits}`, setAside ?? flags].map(textCell).join('\t')}\n`,
        ];
      }),
    }),
    decisions: () => ({
      header: DECISIONS_HEADER,
      groups: review.history.allStanding().map((decision) => {
        const names = { protein: project.proteins[decision.protein].fastaId, goId: terms[decision.term].id };
        return [decisionLine({ ...decision, ...names, provenance: decision })];
      }),
    }),
  };
}

/** Visits every protein, pausing often enough for cancellation and other calls to be heard. */
export async function* eachProtein<T>(review: Review, task: Task, visit: (protein: number) => T): AsyncGenerator<T> {
  const count = review.project.proteins.length;
  const advance = startStage(task, 'Exporting', count);
  const pause = pacer(task);
  for (let protein = 0; protein < count; protein++) {
    yield visit(protein);
    advance();
    await pause();
  }
}

export function gafExporter(review: Review): (protein: number) => ExportedProtein {
  const { project, ancestry, rules } = review;
  const { ontology, run } = project;
  requireConsistent(run.method);
  const context: GafContext = {
    ontology,
    ancestry,
    rules,
    settings: project.settings.export,
    taxon: run.taxon,
    runDate: run.date,
  };
  return (protein) => {
    const curated = review.curated(protein);
    const outcomes = applyPolicy(curated, rules);
    const { terms, support } = curated.scores;
    const hitDonors = project.hitDonors(protein);
    const rows: GafRow[] = [];
    for (let i = outcomes.indexOf('exported'); i >= 0; i = outcomes.indexOf('exported', i + 1)) {
      const donors = review.carriers(protein, terms[i], support[i], hitDonors).values().map(project.donors.donor);
      rows.push(gafRow(context, project.proteins[protein], curated, i, donors));
    }
    return { protein, curated, outcomes, rows };
  };
}

export function gafHeaderOf({ project }: Review): string {
  const { run, settings } = project;
  const comments = [
    `Made with Ontoscribe ${run.version}: ${run.source === 'data' ? "SVMs on the organism's own data" : 'homology and a sequence network'}. Reconciliation with GO: ${METHODS[run.method].title}.`,
    'Gene Ontology data are by the Gene Ontology Consortium, CC BY 4.0.',
    ...(settings.export.methodReference ? [] : [DEFAULT_REFERENCE_NOTICE]),
    ...(run.isSample ? [SAMPLE_NOTICE] : []),
  ];
  const date = new Date().toISOString().slice(0, 10);
  return gafHeader({
    generatedBy: settings.export.group || DEFAULT_GROUP,
    date,
    goVersion: project.ontology.version,
    comments,
  });
}
