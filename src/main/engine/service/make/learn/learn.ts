import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename } from 'node:path';
import { DEFAULT_METHOD, type MethodMeasures, type MethodName } from '../../../../contract/methods.ts';
import { chunks, toLists } from '../../../base/arrays.ts';
import { digest } from '../../../base/digest.ts';
import { inputError, UserError } from '../../../base/errors.ts';
import { seededRandom, shuffled } from '../../../base/random.ts';
import { startStage, type Task } from '../../../base/task.ts';
import { findActivityLinks } from '../../../ontology/activity-links.ts';
import { findActivityTies } from '../../../ontology/activity-ties.ts';
import { forbiddenTerms } from '../../../ontology/taxon-constraints.ts';
import { countTerms, priorsFrom, totalInformation } from '../../../ontology/term-counts.ts';
import { MODEL_VERSION } from '../../../predict/model-version.ts';
import { termFrequencies } from '../../../predict/statistics.ts';
import { SCORE_FLOOR } from '../../../reconcile/protein-scores.ts';
import { type DonorSource, donorRow } from '../../../store/donor-tables.ts';
import { type ComputeOptions, DEFAULT_SEED, type Host, Workers } from '../../../workers/workers.ts';
import { readOntologyAndTaxa } from '../../reference/inputs.ts';
import { keepingNotes, makeProject, type Prediction, type RunDescription } from '../make-project.ts';
import { trialMethods } from '../method-trials.ts';
import { resolveOrganism } from '../organism.ts';
import { checkIds } from './check-ids.ts';
import { type DataFiles, readDataTypes } from './data-types.ts';
import { chooseTerms, type Examples, readExamples } from './examples.ts';
import { trainOnData } from './predict.ts';

const TRIAL_PROTEINS = 300;
const TRIAL_SHARE = 0.25;
const EXEMPLARS_PER_TERM = 5;
const CHUNK = 64;

export interface LearnRequest extends DataFiles, ComputeOptions {
  ontology: string;
  annotations: string;
  project: string;
  taxon?: number;
  taxa?: string;
  lineage?: number[];
  method?: MethodName;
  /** Learn only a seeded sample of this many terms, with their ancestors. */
  terms?: number;
  /** The least score worth storing. */
  floor?: number;
}

/** The predictor of Obozinski et al.: learns from the annotated part of an organism and its own data, and makes a project. */
export async function learn(host: Host, request: LearnRequest, outer: Task): Promise<void> {
  const { seed = DEFAULT_SEED, method = DEFAULT_METHOD, floor = SCORE_FLOOR } = request;
  const task = keepingNotes(outer);
  startStage(task, 'Reading the input files');
  const read = await readOntologyAndTaxa(request, task);
  const { ontology, constraints, taxonomy } = read;
  const { ids, types } = await readDataTypes(request, task);
  const examples = await readExamples(request.annotations, ontology, ids, task);
  const { training, direct, counts } = examples;
  checkIds(ids, types, training, task);
  const taxon = request.taxon ?? examples.taxon;
  if (!taxon)
    throw new UserError(
      'bad-input',
      `${request.annotations} does not name one organism. Give its NCBI taxon id with --taxon.`,
    );
  const terms = chooseTerms(ontology, counts, request.terms, seededRandom(seed, 0));
  if (terms.length === 0)
    throw inputError(
      request.annotations,
      undefined,
      'gives no term from 3 to 300 of the proteins in the data, so there is nothing to learn',
    );

  if (constraints.length === 0) task.note('No taxon constraints were given, so none were applied.');
  const organism = resolveOrganism(taxonomy, { taxon, lineage: request.lineage }, task, constraints.length > 0);
  const { lineage } = organism;

  const hash = createHash('sha256').update(
    JSON.stringify([ontology.terms, ids, direct, [...terms], lineage, constraints, seed, floor]),
  );
  for (const { kind, members, graph, matrix } of types) {
    for (const part of [kind, members, ...(graph ? [graph.items, graph.weights] : [matrix().values])])
      hash.update(part);
  }
  const run: RunDescription = {
    ...organism,
    method,
    notes: task.notes,
    fingerprint: hash.digest('hex'),
    model: digest(MODEL_VERSION),
    fastaName: types.map((type) => basename(type.file)).join(', '),
    referenceName: basename(request.annotations),
    source: 'data',
    trainingProteins: training.length,
    isSample: false,
    backend: 'SVMs on the CPU',
  };

  const folder = `${request.project}.${digest([host.version, run.fingerprint])}.partial`;
  await using resources = new AsyncDisposableStack();
  const start = async (): Promise<Prediction> => {
    if (existsSync(folder)) outer.note('Going on from the SVMs that are trained already.');
    mkdirSync(folder, { recursive: true });
    const workers = resources.use(new Workers(host, request, task));
    const { graph } = ontology;
    const facts = { id: ontology.idNumbers, ...priorsFrom(counts) };
    const forbidden = forbiddenTerms(graph, constraints, lineage);
    const calibrateOn = await trainOnData(
      workers,
      { ontology, types, examples, terms, forbidden, floor, seed, folder },
      task,
    );
    // The methods are tried on proteins that neither the regressions nor the priors have seen.
    const tryMethods = async (): Promise<MethodMeasures> => {
      const rest = shuffled(training, seededRandom(seed, 2));
      const tried = rest.splice(0, Math.min(TRIAL_PROTEINS, Math.ceil(TRIAL_SHARE * rest.length)));
      const priors = priorsFrom(
        countTerms(
          graph,
          rest.map((protein) => direct[protein]),
        ),
      );
      const predictTried = await calibrateOn(rest, priors.theta);
      const trial = tried.map((protein) => ({
        predictions: predictTried(protein).predictions,
        known: direct[protein],
      }));
      return trialMethods(workers, { graph, facts: { ...facts, ...priors }, forbidden }, trial, task);
    };
    const methods = await tryMethods();
    const predictOne = await calibrateOn(training, facts.theta);
    return {
      go: read,
      findTies: () => findActivityTies(ontology, { terms: toLists(direct), links: findActivityLinks(read) }),
      proteins: ids.map((id, i) => ({ id, description: examples.donors[i].name, sequence: '', flags: [] })),
      donors: donorsOf(examples, terms),
      known: direct.flatMap((own, protein) => own.map((term): [number, number] => [protein, term])),
      statistics: {
        frequencies: termFrequencies({ graph, terms: toLists(direct) }, training),
        information: totalInformation(graph, counts),
        forbidden,
        counts,
      },
      methods,
      predict(pending, settings) {
        const advance = startStage(task, 'Reconciling', pending.length);
        return workers.inOrder(chunks(pending, CHUNK), async (some) => {
          const results = await workers.threads.run('finishProteins', { settings, proteins: some.map(predictOne) });
          advance(some.length);
          return results;
        });
      },
    };
  };
  await makeProject(host, request.project, run, start, outer);
  rmSync(folder, { recursive: true, force: true });
}

/** The organism's annotated proteins are the donors. */
function donorsOf({ donors, training, known }: Examples, terms: Int32Array): DonorSource {
  return {
    row: (id) => donorRow(donors[id]),
    sequence: () => '',
    allExemplars: () => ({
      carriers: [...terms].flatMap((term) =>
        known
          .carriersOf(term)
          .slice(0, EXEMPLARS_PER_TERM)
          .map((donor): [number, number] => [term, donor]),
      ),
      embeddings: training.map((protein) => [protein, new Uint8Array()]),
    }),
  };
}
