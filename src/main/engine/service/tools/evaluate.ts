import { basename } from 'node:path';
import type { AspectMeasures, Comparison, RecallResult } from '../../../contract/evaluation.ts';
import type { MethodName } from '../../../contract/methods.ts';
import type { Aspect } from '../../../contract/review.ts';
import { range } from '../../base/arrays.ts';
import { inputError, quote, UserError } from '../../base/errors.ts';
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
import { runMethods, thresholdOf } from '../make/method-trials.ts';
import type { Review } from '../review/review.ts';
import { loadKnownTerms, loadOntologyFile, loadScoreTable } from './score-table.ts';

const UNSCORED: ScoredTerms = { terms: [], scores: [] };
const ROUNDS_PER_PASS = 20;

export interface TruthFiles extends ComputeOptions {
  truth: string;
  /** The second pass. Without it, a comparison splits the truth's proteins in two at random. */
  testTruth?: string;
}

export interface EvaluateRequest extends TruthFiles {
  ontology: string;
  /** Training annotations, for term sizes and information. By default the truth serves. */
  annotations?: string;
  /** CAFA's table of each term's information accretion. */
  ia?: string;
}

type Known = [key: string, terms: number[]][];

/** Measures a score table against known annotations. A known protein without scores counts as missed. */
export async function evaluateTable(
  file: string,
  request: EvaluateRequest,
  task: Task,
): Promise<Record<Aspect, AspectMeasures>> {
  const { ontology, known, weights, tables } = await loadTables([file], request, task);
  const groundTruth = new GroundTruth(
    ontology.graph,
    known.flat().map(([, terms]) => terms),
  );
  return measure(
    groundTruth,
    labelScores(
      groundTruth,
      known.flat().map(([key]) => tables[0].get(key) ?? UNSCORED),
    ),
    weights,
  );
}

/** Compares score tables as Obozinski et al. compare methods. */
export async function compareTables(files: string[], request: EvaluateRequest, task: Task): Promise<Comparison> {
  const { ontology, known, weights, tables } = await loadTables(files, request, task);
  const scores = tables.map((table) => known.flat().map(([key]) => table.get(key) ?? UNSCORED));
  return compare(
    files.map((file) => basename(file)),
    scores,
    ontology.graph,
    known,
    weights,
    request,
    task,
  );
}

/** Reconciles a project's predictions by each method, and compares the results. Decisions play no part. */
export async function compareMethods(
  host: Host,
  review: Review,
  request: TruthFiles & { methods?: MethodName[] },
  task: Task,
): Promise<Comparison> {
  const { ontology, run, facts, forbidden, counts } = review.project;
  const methods = request.methods ?? (Object.keys(run.methods) as MethodName[]);
  for (const method of methods) thresholdOf(method, run.methods);
  const known = (await loadPasses(request, ontology, task)).map((pass) =>
    pass.filter(([key]) => review.findProtein(key) !== undefined),
  );
  if (known.some((pass) => pass.length === 0))
    throw inputError(request.truth, undefined, "annotates none of this project's proteins");
  const predictions = known.flat().map(([key]) => review.project.scores(review.findProtein(key) as number));
  await using workers = new Workers(host, request, task);
  const results = await runMethods(workers, { graph: ontology.graph, facts, forbidden }, methods, predictions, task);
  const scores = results.map((own) => own.map((values, i) => ({ terms: predictions[i].terms, scores: values })));
  // A learned project is judged only on the terms that it learned.
  const learned =
    run.source === 'data' ? new Set(predictions.values().flatMap(({ terms }) => terms.values())) : undefined;
  const sizes = counts.carriers.map((count, term) => (!learned || learned.has(term) ? count : 0));
  const judged = learned
    ? known.map(
        (pass): Known =>
          pass.map(([key, terms]) => [
            key,
            [...review.ancestry.walker.visit(terms)].filter((term) => learned.has(term)),
          ]),
      )
    : known;
  return await compare(
    methods,
    scores,
    ontology.graph,
    judged,
    { sizes, information: informationAccretion(ontology.graph, counts) },
    request,
    task,
  );
}

/** `scores` holds, for each method, the proteins of all the passes end to end. */
async function compare(
  methods: string[],
  scores: ScoredTerms[][],
  graph: Graph,
  known: Known[],
  weights: TermWeights,
  { seed = DEFAULT_SEED }: ComputeOptions,
  task: Task,
): Promise<Comparison> {
  const direct = known.flat().map(([, terms]) => terms);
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
      (own) =>
        labelScores(
          groundTruth,
          members.map((protein) => own[protein]),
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
  for (const own of scores) {
    measures.push(measure(everyone, labelScores(everyone, own), weights));
    advance();
    await pause();
  }
  const [heldOut, test] = passes;
  return { methods, measures, heldOut, test, confirmed: confirm(heldOut, test) };
}

async function loadPasses({ truth, testTruth }: TruthFiles, ontology: Ontology, task: Task): Promise<Known[]> {
  const passes = await Promise.all(
    [truth, testTruth].filter((file) => file !== undefined).map((file) => loadKnownTerms(file, ontology, task)),
  );
  const shared = passes[1]?.keys().find((key) => passes[0].has(key));
  if (shared)
    throw new UserError(
      'bad-input',
      `${quote(shared)} is in both ${truth} and ${testTruth}, so the second would confirm nothing.`,
    );
  return passes.map((pass) => [...pass]);
}

interface Tables {
  ontology: Ontology;
  known: Known[];
  weights: TermWeights;
  tables: Map<string, ScoredTerms>[];
}

async function loadTables(files: string[], request: EvaluateRequest, task: Task): Promise<Tables> {
  startStage(task, 'Reading the input files');
  const { ontology } = await loadOntologyFile(request.ontology, task);
  const known = await loadPasses(request, ontology, task);
  const training = request.annotations
    ? (await loadKnownTerms(request.annotations, ontology, task)).values()
    : known.flat().map(([, terms]) => terms);
  const counts = countTerms(ontology.graph, training);
  const information = request.ia
    ? await loadInformation(request.ia, ontology, task)
    : informationAccretion(ontology.graph, counts);
  const tables: Tables['tables'] = [];
  for (const file of files) {
    const table = await loadScoreTable(file, ontology, task);
    const [first] = table.keys();
    if (!known.flat().some(([key]) => table.has(key)))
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
