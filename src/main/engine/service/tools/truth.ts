// The known annotations that scores are measured against.
import { supportOfCode } from '../../../contract/evidence.ts';
import { inputError, quote, UserError } from '../../base/errors.ts';
import { Tally, type Task } from '../../base/task.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { Resolver } from '../../genome/resolver.ts';
import { positiveTerms, readAnnotationSet } from '../../ontology/annotation-set.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import type { Project } from '../../store/project/project.ts';
import { genomeOf } from '../review/genome-of.ts';

export interface TruthFiles {
  truth: string;
  /** The second pass. Without it, a comparison splits the truth's proteins in two at random. */
  testTruth?: string;
  /** Counts IEA rows as truth. */
  withElectronic?: boolean;
}

export interface KnownProtein {
  key: string;
  terms: number[];
}

/** A gene's id names all its isoforms. A protein that a score table lacks has none. */
export interface JoinedProtein extends KnownProtein {
  proteins: number[];
}

export const filesOf = ({ truth, testTruth }: TruthFiles): string[] => (testTruth ? [truth, testTruth] : [truth]);

/** The proteins of the truth, and then those of the test set if there is one. */
export async function loadPasses(request: TruthFiles, ontology: Ontology, task: Task): Promise<KnownProtein[][]> {
  const passes: KnownProtein[][] = [];
  for (const file of filesOf(request)) passes.push(await loadTruth(file, request, ontology, task));
  requireDisjoint(passes, request, ({ key }) => [key]);
  return passes;
}

async function loadTruth(
  file: string,
  { withElectronic }: TruthFiles,
  ontology: Ontology,
  task: Task,
): Promise<KnownProtein[]> {
  let electronic = 0;
  const { proteins, notes } = await readAnnotationSet(fileSource(file, task.signal), ontology, ({ evidence }) => {
    if (supportOfCode(evidence) !== 'electronic') return undefined;
    electronic++;
    return withElectronic ? undefined : 'they are electronic (IEA)';
  });
  for (const note of notes) task.note(note);
  if (electronic > 0 && withElectronic)
    task.note(
      `${file}: Electronic (IEA) rows taken as truth, so the figures partly measure agreement between predictors: ${electronic.toLocaleString('en')}`,
    );
  else if (electronic > 0 && proteins.size === 0)
    throw inputError(
      file,
      undefined,
      'has only electronic (IEA) rows. They are predictions themselves, so they count as truth only if you ask for that',
    );
  return [...proteins].map(([key, { annotations }]) => ({ key, terms: positiveTerms(annotations) }));
}

/** Finds the truth's proteins in a project. */
export function joinPasses(
  passes: KnownProtein[][],
  project: Project,
  request: TruthFiles,
  task: Task,
): JoinedProtein[][] {
  const resolver = new Resolver(genomeOf(project));
  // A score table lists only the proteins that its tool could score, so the others were missed.
  const keepsAbsent = project.run.source === 'scores';
  const joined = filesOf(request).map((file, pass) => {
    const tally = new Tally();
    const found = new Map<string, JoinedProtein>();
    for (const { key, terms } of passes[pass]) {
      const own = resolver.findProtein(key);
      const { proteins, problem } = own === undefined ? resolver.resolve(key) : { proteins: [own], problem: undefined };
      if (problem)
        tally.add(
          keepsAbsent ? 'Known proteins without scores, which count as missed' : 'Known proteins left out',
          `${key} ${problem}`,
        );
      if (problem && !keepsAbsent) continue;
      const subject = problem ? `id ${key}` : proteins.join();
      found.set(subject, { key, proteins, terms: [...(found.get(subject)?.terms ?? []), ...terms] });
    }
    if (!found.values().some(({ proteins }) => proteins.length > 0))
      throw inputError(file, undefined, "annotates none of this project's proteins");
    for (const note of tally.notes()) task.note(`${file}: ${note}`);
    return [...found.values()];
  });
  requireDisjoint(joined, request, ({ proteins }) => proteins);
  return joined;
}

function requireDisjoint<Protein extends KnownProtein>(
  [first, second = []]: Protein[][],
  { truth, testTruth }: TruthFiles,
  idsOf: (protein: Protein) => (string | number)[],
): void {
  const seen = new Set(first.flatMap(idsOf));
  const shared = second.find((protein) => idsOf(protein).some((id) => seen.has(id)));
  if (shared)
    throw new UserError(
      'bad-input',
      `${quote(shared.key)} is in both ${truth} and ${testTruth}, so the second would confirm nothing.`,
    );
}
