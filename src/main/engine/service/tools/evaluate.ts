import { basename } from 'node:path';
import type { AspectMeasures, Comparison, RecallResult } from '../../../contract/evaluation.ts';
import { METHODS, type MethodName } from '../../../contract/methods.ts';
import type { Aspect } from '../../../contract/review.ts';
import { judge } from '../../../contract/verdict.ts';
import { range } from '../../base/arrays.ts';
import { inputError, quote } from '../../base/errors.ts';
import { seededRandom, shuffled } from '../../base/random.ts';
import { pacer, startStage, Tally, type Task } from '../../base/task.ts';
import { GroundTruth, labelScores, type ScoredTerms } from '../../evaluate/entries.ts';
import { compareAtFixedRecall, confirm } from '../../evaluate/fixed-recall.ts';
import { measure, type TermWeights } from '../../evaluate/measures.ts';
import { readTermValues } from '../../formats/tables/scores.ts';
import { fileSource } from '../../formats/text/lines.ts';
import type { Graph } from '../../ontology/graph.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { countTerms, informationAccretion } from '../../ontology/term-counts.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from '../../workers/workers.ts';
import { keepingNotes } from '../make/make-project.ts';
import { runMethods, thresholdOf } from '../make/method-trials.ts';
import type { Review } from '../review/review.ts';
import { loadKnownTerms, loadOntologyFile, loadScoreTable } from './score-table.ts';
import { filesOf, joinPasses, type KnownProtein, loadPasses, type TruthFiles } from './truth.ts';

const UNSCORED: ScoredTerms = { terms: [], scores: [] };
const ROUNDS_PER_PASS = 20;

export interface EvaluateRequest extends TruthFiles, ComputeOptions {
  ontology: string;
  /** Training annotations, for term sizes and information. By default the truth serves. */
  annotations?: string;
  /** CAFA's table of each term's information accretion. */
  ia?: string;
}

interface Contenders extends Pick<Comparison, 'methods' | 'titles' | 'own'> {
  /** For each method, the proteins of all the passes end to end. */
  scores: ScoredTerms[][];
}

/** Measures a score table against known annotations. A known protein without scores counts as missed. */
export async function evaluateTable(
  file: string,
  request: EvaluateRequest,
  task: Task,
): Promise<Record<Aspect, AspectMeasures>> {
  const { ontology, known, weights, tables } = await loadTables([file], request, task);
  const groundTruth = new GroundTruth(
    ontology.graph,
    known.flat().map(({ terms }) => terms),
  );
  return measure(
    groundTruth,
    labelScores(
      groundTruth,
      known.flat().map(({ key }) => tables[0].get(key) ?? UNSCORED),
    ),
    weights,
  );
}

/** Compares score tables as Obozinski et al. compare methods. */
export async function compareTables(files: string[], request: EvaluateRequest, outer: Task): Promise<Comparison> {
  const task = keepingNotes(outer);
  const { ontology, known, weights, tables } = await loadTables(files, request, task);
  const scores = tables.map((table) => known.flat().map(({ key }) => table.get(key) ?? UNSCORED));
  const methods = files.map((file) => basename(file));
  return compare({ methods, titles: methods, scores }, ontology.graph, known, weights, request, task);
}

/** Reconciles a project's predictions by each method, and compares the results. Decisions play no part. */
export async function compareMethods(
  host: Host,
  { project, ancestry }: Review,
  request: TruthFiles & ComputeOptions & { methods?: MethodName[] },
  outer: Task,
): Promise<Comparison> {
  const task = keepingNotes(outer);
  const { ontology, run, facts, forbidden } = project;
  const { graph } = ontology;
  const methods = request.methods ?? (Object.keys(run.methods) as MethodName[]);
  for (const method of methods) thresholdOf(method, run.methods);
  const known = joinPasses(await loadPasses(request, ontology, task), project, request, task);
  const scored = [...new Set(known.flat().flatMap(({ proteins }) => proteins))];
  const predictions = scored.map((protein) => project.scores(protein));
  await using workers = new Workers(host, request, task);
  const results = await runMethods(workers, { graph, facts, forbidden }, methods, predictions, task);
  const scores = results.map((own) => {
    const byProtein = new Map(scored.map((protein, i) => [protein, { terms: predictions[i].terms, scores: own[i] }]));
    return known.flat().map(({ proteins }) => together(proteins.map((protein) => byProtein.get(protein) ?? UNSCORED)));
  });
  // A score table comes without training proteins, so the truth serves, as it does in `evaluateTable`.
  const counts =
    run.source === 'scores'
      ? countTerms(
          graph,
          known.flat().map(({ terms }) => terms),
        )
      : project.counts;
  // A learned project is judged only on the terms that it learned.
  const learned =
    run.source === 'data' ? new Set(predictions.values().flatMap(({ terms }) => terms.values())) : undefined;
  const sizes = counts.carriers.map((count, term) => (!learned || learned.has(term) ? count : 0));
  if (learned)
    for (const protein of known.flat())
      protein.terms = [...ancestry.walker.visit(protein.terms)].filter((term) => learned.has(term));
  const titles = methods.map((method) => METHODS[method].title);
  const own = methods.includes(run.method) ? methods.indexOf(run.method) : undefined;
  const weights = { sizes, information: informationAccretion(graph, counts) };
  return await compare({ methods, titles, own, scores }, graph, known, weights, request, task);
}

/** The isoforms of a gene as one protein. Of a term that is listed twice, the higher score counts. */
function together(isoforms: ScoredTerms[]): ScoredTerms {
  if (isoforms.length === 1) return isoforms[0];
  return {
    terms: isoforms.flatMap(({ terms }) => Array.from(terms)),
    scores: isoforms.flatMap(({ scores }) => Array.from(scores)),
  };
}

async function compare(
  { methods, titles, own, scores }: Contenders,
  graph: Graph,
  known: KnownProtein[][],
  weights: TermWeights,
  request: TruthFiles & ComputeOptions,
  task: Task & { notes: string[] },
): Promise<Comparison> {
  const { seed = DEFAULT_SEED } = request;
  const direct = known.flat().map(({ terms }) => terms);
  const order = known.length > 1 ? range(direct.length) : shuffled(range(direct.length), seededRandom(seed, 0));
  const cut = known.length > 1 ? known[0].length : Math.ceil(order.length / 2);
  const advance = startStage(task, 'Comparing', 2 * ROUNDS_PER_PASS + methods.length);
  const pause = pacer(task);
  const passes: RecallResult[][] = [];
  for (const members of [order.slice(0, cut), order.slice(cut)]) {
    const groundTruth = new GroundTruth(
      graph,
      members.map((protein) => direct[protein]),
    );
    const entries = scores.map(
      (each) =>
        labelScores(
          groundTruth,
          members.map((protein) => each[protein]),
        ).entries,
    );
    const results: RecallResult[] = [];
    for (const some of compareAtFixedRecall(groundTruth, entries, weights.sizes, seededRandom(seed, 1))) {
      results.push(...some);
      advance();
      await pause();
    }
    passes.push(results);
  }
  const everyone = new GroundTruth(graph, direct);
  const measures: Comparison['measures'] = [];
  for (const each of scores) {
    measures.push(measure(everyone, labelScores(everyone, each), weights));
    advance();
    await pause();
  }
  const [heldOut, test] = passes;
  const confirmed = confirm(heldOut, test);
  const truth = filesOf(request).map((file) => basename(file));
  const { notes } = task;
  return { methods, titles, own, ...judge(titles, own, confirmed), truth, notes, measures, heldOut, test, confirmed };
}

interface Tables {
  ontology: Ontology;
  known: KnownProtein[][];
  weights: TermWeights;
  tables: Map<string, ScoredTerms>[];
}

async function loadTables(files: string[], request: EvaluateRequest, task: Task): Promise<Tables> {
  startStage(task, 'Reading the input files');
  const { ontology } = await loadOntologyFile(request.ontology, task);
  const known = await loadPasses(request, ontology, task);
  const training = request.annotations
    ? (await loadKnownTerms(request.annotations, ontology, task)).values()
    : known.flat().map(({ terms }) => terms);
  const counts = countTerms(ontology.graph, training);
  const information = request.ia
    ? await loadInformation(request.ia, ontology, task)
    : informationAccretion(ontology.graph, counts);
  const tables: Tables['tables'] = [];
  for (const file of files) {
    const table = await loadScoreTable(file, ontology, task);
    const [first] = table.keys();
    if (!known.flat().some(({ key }) => table.has(key)))
      throw inputError(request.truth, undefined, `annotates none of the proteins in ${file}, such as ${quote(first)}`);
    tables.push(table);
  }
  return { ontology, known, weights: { sizes: counts.carriers, information }, tables };
}

export async function loadInformation(file: string, ontology: Ontology, task: Task): Promise<Float64Array> {
  const information = new Float64Array(ontology.terms.length);
  const tally = new Tally();
  for (const { goId, value, line } of await readTermValues(fileSource(file, task.signal), tally)) {
    const term = ontology.find(goId);
    if (term !== undefined && ontology.terms[term].id === goId) information[term] = value;
    else tally.add('Rows not used, because their term is not live in the ontology', `${goId}, line ${line}`);
  }
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  return information;
}
