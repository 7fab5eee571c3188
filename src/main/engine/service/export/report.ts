// One HTML page that needs no other file and runs no script.
import { escape as text } from 'html-escaper';
import { METHODS } from '../../../contract/methods.ts';
import { binOf, IDENTITY_BANDS, precisionOf, SCORE_BINS } from '../../../contract/precision.ts';
import { PROTEIN_STATES } from '../../../contract/review.ts';
import { range } from '../../base/arrays.ts';
import type { Task } from '../../base/task.ts';
import type { Panel } from '../../formats/text/svg-plot.ts';
import { ASPECTS, isRoot } from '../../ontology/graph.ts';
import { SAMPLE_NOTICE } from '../make/annotate.ts';
import { DEFAULT_SLIM } from '../review/overview.ts';
import type { Review } from '../review/review.ts';
import { SuggestionIndex } from '../review/suggestion-index.ts';
import type { Layout } from './annotations.ts';
import { termsWithAncestors } from './associations.ts';
import { checkExport } from './checks.ts';
import { previewExport } from './preview.ts';

const SLIM_ROWS = 8;
const STYLE =
  'body{font:15px/1.5 system-ui,sans-serif;max-width:920px;margin:2em auto;padding:0 1em;color:#16202b;background:#fff}table{border-collapse:collapse;margin:1em 0}td,th{padding:3px 18px 3px 0;border-bottom:1px solid #d5dae1;text-align:left}mark{padding:4px}';

const CITATIONS = {
  go: 'Ashburner M et al. (2000). Gene Ontology: tool for the unification of biology. Nature Genetics 25:25-29. doi:10.1038/75556. GO data are under CC BY 4.0.',
  reconciliation:
    'Obozinski G, Lanckriet G, Grant C, Jordan MI, Noble WS (2008). Consistent probabilistic outputs for protein function prediction. Genome Biology 9(Suppl 1):S6. doi:10.1186/gb-2008-9-s1-s6.',
  network: 'Duong D et al. (2019). Evaluating representations for Gene Ontology terms. bioRxiv. doi:10.1101/765644.',
};

const whole = (count: number): string => count.toLocaleString('en');
const percent = (share: number | undefined): string =>
  share === undefined ? 'too few' : `${Math.round(100 * share)}%`;
const paragraph = (content: string): string => `<p>${text(content)}</p>\n`;

function table(headings: string[], rows: (string | number)[][]): string {
  const row = (tag: string, cells: (string | number)[]): string =>
    `<tr>${cells.map((cell) => `<${tag}>${text(typeof cell === 'number' ? whole(cell) : cell)}</${tag}>`).join('')}</tr>\n`;
  return rows.length === 0
    ? ''
    : `<table>${row('th', headings)}${rows.map((cells) => row('td', cells)).join('')}</table>\n`;
}

export async function reportLayout(review: Review, task: Task): Promise<Layout> {
  const { project } = review;
  const { run, ontology, termNames, threshold } = project;
  const { graph, terms } = ontology;
  const genes = new Int32Array(terms.length);
  const histograms = ASPECTS.map(() => range(SCORE_BINS).fill(0));
  const preview = await previewExport(review, new SuggestionIndex(review), task);
  const checks = await checkExport(review, task, (gene) => {
    for (const term of termsWithAncestors(review, gene)) genes[term]++;
    for (const {
      curated: { scores },
      positions,
    } of gene.isoforms)
      for (const i of positions) histograms[graph.aspects[scores.terms[i]]][binOf(scores.reconciled[i])]++;
  });
  const states = Map.groupBy(project.proteins.keys(), (protein) => review.state(protein));
  // Loaded here, since no other export needs the plotting library.
  const { panelGrid } = await import('../../formats/text/svg-plot.ts');
  const panels = histograms.map(
    (values, aspect): Panel => ({
      title: `Exported terms, ${ASPECTS[aspect]}`,
      xLabel: 'Reconciled score, from',
      categories: values.map((_, bin) => (bin / SCORE_BINS).toFixed(1)),
      range: [0, Math.max(4, ...values)],
      series: [{ values }],
    }),
  );
  const slim = range(terms.length)
    .filter((term) => genes[term] > 0 && terms[term].subsets.includes(DEFAULT_SLIM) && !isRoot(graph, term))
    .sort((a, b) => genes[b] - genes[a]);
  const title = `GO annotations of ${run.organism || `taxon ${run.taxon}`}`;
  const citations = [CITATIONS.go, CITATIONS.reconciliation, ...(run.source === 'sequence' ? [CITATIONS.network] : [])];
  const sections = [
    `<h1>${text(title)}</h1>\n`,
    run.isSample ? `<p><mark>${text(SAMPLE_NOTICE)}</mark></p>\n` : '',
    paragraph(
      `${whole(preview.rows)} annotations on ${whole(preview.proteins)} of the ${whole(project.proteins.length)} proteins of ${run.fastaName}, run on ${run.date}.`,
    ),
    table(
      ['Proteins', 'Count'],
      PROTEIN_STATES.map((state) => [state, states.get(state)?.length ?? 0]),
    ),
    table(['Evidence code', 'Rows'], preview.byEvidence),
    panelGrid(panels, 3),
    '<h2>Most common GO-slim terms</h2>\n',
    table(
      ['Aspect', 'Term', 'Name', 'Genes'],
      ASPECTS.flatMap((name, aspect) =>
        slim
          .filter((term) => graph.aspects[term] === aspect)
          .slice(0, SLIM_ROWS)
          .map((term) => [name, terms[term].id, termNames[term], genes[term]]),
      ),
    ),
    '<h2>Quality</h2>\n',
    preview.precision === undefined
      ? ''
      : paragraph(
          `Of terms like the rows that nobody has reviewed singly, ${percent(preview.precision)} were on record in species left out of the reference. The table is for all terms scored ${threshold} or more there. Records are incomplete, so more may be true.`,
        ),
    table(
      ['Closest carrier', ...ASPECTS],
      preview.precision === undefined
        ? []
        : IDENTITY_BANDS.map((name, band) => [
            name,
            ...(run.precision ?? []).map((bands) => percent(precisionOf(bands[band].slice(binOf(threshold))))),
          ]),
    ),
    table(
      ['Likely terms left out, because', 'Count'],
      checks.leftOut.map(({ reason, count }) => [reason, count]),
    ),
    table(
      ['GO rule', 'Requirement', 'Rows that fail it'],
      checks.rules
        .filter(({ failures }) => failures > 0)
        .map(({ rule, requirement, failures }) => [rule, requirement, failures]),
    ),
    '<h2>Methods</h2>\n',
    paragraph(describeMethods(review)),
    `<ol>${citations.map((citation) => `<li>${text(citation)}</li>`).join('\n')}</ol>\n`,
  ];
  return {
    header: `<!doctype html>\n<html lang="en"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><title>${text(title)}</title><style>${STYLE}</style>\n`,
    groups: [sections],
  };
}

function describeMethods(opened: Review): string {
  const { project } = opened;
  const { run, ontology, threshold } = project;
  const predictions = {
    sequence: `were predicted from homology to the ${whole(run.trainingProteins)} annotated proteins of the reference "${run.referenceName}" and by a neural network with term vectors [3]`,
    data: `were predicted by support vector machines [2] from ${run.fastaName}, trained on ${whole(run.trainingProteins)} annotated proteins`,
    scores: `were taken from the scores in ${run.fastaName}`,
  }[run.source];
  const decided = opened.allStanding().filter(({ verdict }) => verdict === 'accept' || verdict === 'reject');
  const singly = decided.filter(({ review }) => review !== 'bulk' && review !== 'file').length;
  return [
    `Gene Ontology terms [1] (${ontology.version || 'release not stated'}) ${predictions}, using Ontoscribe ${run.version}.`,
    project.forbidden.includes(1)
      ? `Terms that GO rules out for NCBI taxon ${run.taxon} were removed.`
      : 'No taxon constraint applied.',
    `Scores were reconciled over is_a and part_of (${METHODS[run.method].title} [2]).`,
    `Each protein's most specific permitted terms were kept among those accepted by a curator and those${run.source === 'scores' ? '' : ' that a similar protein carries'} with a score of at least ${Number(threshold.toPrecision(3))}, less those rejected.`,
    ...(project.settings.experimentsOnly
      ? ["Apart from curators' own citations, only terms that rest on a similar protein's experiment were kept."]
      : []),
    `Curators accepted or rejected ${whole(singly)} terms singly and ${whole(decided.length - singly)} in bulk or from tables.`,
  ].join(' ');
}
