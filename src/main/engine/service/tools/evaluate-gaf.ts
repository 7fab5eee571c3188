import type { GafMeasures } from '../../../contract/evaluation.ts';
import { supportOfCode } from '../../../contract/evidence.ts';
import { inputError } from '../../base/errors.ts';
import { startStage, type Task } from '../../base/task.ts';
import { measureCalls, measureSpecificity } from '../../evaluate/gaf-quality.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { type Annotation, positiveTerms, readAnnotationSet } from '../../ontology/annotation-set.ts';
import { countTerms, informationAccretion } from '../../ontology/term-counts.ts';
import { teachingFilter } from '../reference/donors.ts';
import { type EvaluateRequest, loadInformation } from './evaluate.ts';
import { loadOntologyFile } from './score-table.ts';

export interface GafEvaluateRequest extends Pick<EvaluateRequest, 'ontology' | 'truth' | 'annotations' | 'ia'> {
  /** The truth of experiments alone. By default, the experimental rows of `truth`. */
  experiments?: string;
}

function saysTheSame(...files: Map<string, Annotation[]>[]): boolean {
  const [first, second] = files.map(
    (proteins) =>
      new Set(proteins.entries().flatMap(([key, own]) => positiveTerms(own).map((term) => `${key} ${term}`))),
  );
  return first.size === second.size && first.isSubsetOf(second);
}

/** Measures what a GAF says, and how much of that is on record. A table of proteins and terms serves as well. */
export async function evaluateGaf(file: string, request: GafEvaluateRequest, task: Task): Promise<GafMeasures> {
  startStage(task, 'Reading the input files');
  const { ontology } = await loadOntologyFile(request.ontology, task);
  const { graph } = ontology;
  const teaches = teachingFilter(ontology);
  const load = async (name: string): Promise<Map<string, Annotation[]>> => {
    const { proteins, notes } = await readAnnotationSet(fileSource(name, task.signal), ontology);
    for (const note of notes) task.note(note);
    return new Map(proteins.entries().map(([key, { annotations }]) => [key, annotations.filter(teaches)]));
  };
  const [called, curated] = [await load(file), await load(request.truth)];
  const isExperiment = ({ evidence }: Annotation): boolean => supportOfCode(evidence) === 'experiment';
  const experiments = request.experiments ? await load(request.experiments) : curated;
  if (!called.keys().some((key) => curated.has(key)))
    throw inputError(request.truth, undefined, `annotates none of the proteins in ${file}`);
  if (saysTheSame(called, curated))
    throw inputError(request.truth, undefined, `has the same rows as ${file}, so it cannot be the truth for that file`);
  const training = request.annotations ? await load(request.annotations) : curated;
  const accretion = request.ia
    ? await loadInformation(request.ia, ontology, task)
    : informationAccretion(graph, countTerms(graph, training.values().map(positiveTerms)));

  const proteins = new Set([...curated.keys(), ...experiments.keys()]).values().map((key) => ({
    called: positiveTerms(called.get(key) ?? []),
    curated: positiveTerms(curated.get(key) ?? []),
    experimental: positiveTerms((experiments.get(key) ?? []).filter(isExperiment)),
  }));
  return {
    ...measureCalls(graph, accretion, proteins),
    ...measureSpecificity(graph, accretion, [...called.values()].map(positiveTerms)),
  };
}
