import { resolve } from 'node:path';
import type { SavedFilter } from '../../../contract/inputs.ts';
import { REVIEWS } from '../../../contract/review.ts';
import type { UpgradePreview } from '../../../contract/views.ts';
import { findSorted } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import { startStage, type Task } from '../../base/task.ts';
import { forbiddenTerms } from '../../ontology/taxon-constraints.ts';
import type { StoredClaim } from '../../store/project/claims.ts';
import { holdsData } from '../../store/project/draft.ts';
import { Reference } from '../../store/reference/reference.ts';
import type { ComputeOptions, Host } from '../../workers/workers.ts';
import { annotate, type GenomeFiles, readGenome } from '../make/annotate.ts';
import { saveClaims } from '../review/outside-evidence.ts';
import { Review } from '../review/review.ts';
import { type Destination, describePlan, planUpgrade, type UpgradePlan } from './plan.ts';

const RETURNED = 'Returned by the upgrade';
const ACCEPTED_BEFORE = 'Accepted before the upgrade';

export interface UpgradeRequest extends Partial<GenomeFiles>, ComputeOptions {
  /** The new project. Without a reference it must exist already, and hold no decisions. */
  project?: string;
  reference?: string;
  /** Without it, nothing is written. */
  apply?: boolean;
}

/** Moves a project's decisions to a new reference, GO release or set of gene models. The old project is only read. */
export async function upgradeProject(
  host: Host,
  old: Review,
  request: UpgradeRequest,
  task: Task,
): Promise<UpgradePreview> {
  const { project: file, reference: folder, fasta, apply } = request;
  const { run } = old.project;
  if (file && resolve(file) === resolve(old.project.file))
    throw new UserError('exists', 'An upgrade makes a new project. Give it another name.');
  if (folder) {
    if (!fasta && run.source !== 'sequence')
      throw new UserError(
        'bad-input',
        'This project has no sequences. Make the new project as you made this one, and upgrade to it without --reference.',
      );
    using reference = new Reference(folder);
    const lineage = reference.taxonomy.lineageOf(run.taxon) ?? run.lineage;
    const records = fasta
      ? await readGenome(reference, { ...request, fasta }, lineage, task)
      : {
          name: run.fastaName,
          notes: [],
          proteins: old.project.proteins.map((_, protein) => old.project.record(protein)),
        };
    if (!apply || !file) {
      const { ontology } = reference.go;
      const next = {
        go: reference.go,
        ontology,
        proteins: records.proteins,
        forbidden: forbiddenTerms(ontology.graph, reference.taxonomy.constraints, lineage),
      };
      return describePlan(old, next, planUpgrade(old, next));
    }
    const method = reference.manifest.methods[run.method] ? run.method : undefined;
    await annotate(
      host,
      { ...request, fasta: records.name, records, reference: folder, project: file, taxon: run.taxon, lineage, method },
      task,
    );
  }
  if (!file || !holdsData(file))
    throw new UserError('bad-input', 'Give --reference to annotate again, or name a new project that exists already.');
  using review = new Review(file, apply ? 'write' : 'read');
  const { project } = review;
  if (review.history.actions.length > 0)
    throw new UserError('exists', `${file} holds decisions already. Choose another name for the new project.`);
  startStage(task, 'Carrying the decisions over');
  const next: Destination = {
    go: project.go,
    ontology: project.ontology,
    forbidden: project.forbidden,
    proteins: project.proteins.map((_, protein) => project.record(protein)),
  };
  const plan = planUpgrade(old, next);
  if (apply) carryOver(old, review, plan);
  return describePlan(old, next, plan);
}

/** Decisions come last and in one commit, so an interrupted upgrade can simply be run again. */
function carryOver(old: Review, review: Review, plan: UpgradePlan): void {
  const { project } = review;
  const follow = (term: number): number | undefined => project.ontology.find(old.project.ontology.terms[term].id);
  const moved = <Row extends { term: number }>(rowsOf: (protein: number) => Row[]): (Row & { protein: number })[] =>
    plan.successors.flatMap((successors, before) =>
      rowsOf(before).flatMap((row) =>
        successors.flatMap((protein) =>
          follow(row.term) === undefined ? [] : { ...row, protein, term: follow(row.term) as number },
        ),
      ),
    );
  const { settings } = old.project;
  const savedFilters = settings.savedFilters.flatMap(({ name, filter }): SavedFilter[] => {
    const under = filter.under === undefined ? undefined : follow(filter.under);
    return under === undefined && filter.under !== undefined ? [] : [{ name, filter: { ...filter, under } }];
  });
  project.updateSettings({ ...settings, savedFilters });
  const known = moved((protein) => old.project.knownTerms(protein).map((term) => ({ term })));
  if (known.length > 0) project.replaceKnown(known.map(({ protein, term }) => [protein, term]));

  const present = new Set(project.claims.sources());
  const claims = [
    ...moved((protein) => old.project.claims.of(protein)),
    ...withFromToKeep(old, review, plan),
    ...returnedClaims(old, plan),
  ];
  const byAction = Map.groupBy(plan.carried, ({ decision }) => decision.action);
  project.write(() => {
    saveClaims(
      review,
      claims.filter(({ source }) => !present.has(source)),
    );
    for (const action of old.history.actions.filter(({ id }) => byAction.has(id)))
      project.appendAction(
        action,
        (byAction.get(action.id) ?? []).map(({ decision, protein, term }) => ({ ...decision, protein, term })),
      );
  });
}

const SUGGESTED = { score: null, isNegated: false, isSuggested: true };

/** An accepted term that no homolog carries any more keeps its old With/From. */
function withFromToKeep(old: Review, review: Review, { carried }: UpgradePlan): StoredClaim[] {
  const accepted = carried.filter(
    ({ decision }) => decision.verdict === 'accept' && !REVIEWS[decision.review].isOwnEvidence,
  );
  return [...Map.groupBy(accepted, ({ protein }) => protein)].flatMap(([protein, own]) => {
    const now = review.project.scores(protein);
    return own
      .filter(({ term }) => !now.support[findSorted(now.terms, term)])
      .map(({ decision, term }) => {
        const { terms, support } = old.project.scores(decision.protein);
        const [first] = old.withFrom(
          decision.protein,
          decision.term,
          support[findSorted(terms, decision.term)],
          old.project.evidenceDonors(decision.protein),
        );
        return {
          ...SUGGESTED,
          protein,
          term,
          source: ACCEPTED_BEFORE,
          xref: first?.xref ?? '',
          detail: first?.xref ?? '',
        };
      });
  });
}

function returnedClaims({ project }: Review, { returned }: UpgradePlan): StoredClaim[] {
  return returned.flatMap(
    ({ decision: { term: before, verdict, curator, comment, citation }, proteins, terms, reason }) => {
      const cited = [citation?.evidence, citation?.reference, citation?.withFrom, comment].filter(Boolean).join(' ');
      const detail = `${curator} chose “${verdict}” for ${project.ontology.terms[before].id} ${project.termNames[before]}${cited && ` (${cited})`}, but ${reason}.`;
      return proteins.flatMap((protein) =>
        terms.map((term) => ({ ...SUGGESTED, protein, term, source: RETURNED, xref: '', detail })),
      );
    },
  );
}
