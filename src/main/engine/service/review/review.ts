import { userInfo } from 'node:os';
import { SUPPORT } from '../../../contract/evidence.ts';
import type { Curator } from '../../../contract/inputs.ts';
import type { ProteinState } from '../../../contract/review.ts';
import { REVIEWS } from '../../../contract/review.ts';
import { UserError } from '../../base/errors.ts';
import { DEFAULT_GROUP } from '../../curation/citations.ts';
import { type NewDecision, Rulings } from '../../curation/decisions.ts';
import type { GafDonor } from '../../curation/gaf-rows.ts';
import { annotationsUnder } from '../../curation/gaf-rows.ts';
import { type Action, History } from '../../curation/history.ts';
import type { CuratedProtein } from '../../curation/policy.ts';
import { TermRules } from '../../curation/term-rules.ts';
import { joinKey, safeLocalId } from '../../formats/text/identifiers.ts';
import { Ancestry, localParents } from '../../ontology/graph.ts';
import { type ProteinScores, reconcileHolding, withTerms } from '../../reconcile/protein-scores.ts';
import { Project } from '../../store/project/project.ts';
import { thresholdOf } from '../make/method-trials.ts';

/** An open project with its decisions applied. Every change to the decision log goes through here. */
export class Review {
  readonly project: Project;
  readonly ancestry: Ancestry;
  readonly rules: TermRules;
  readonly history: History;
  /** Told which proteins an action has changed. */
  onChange: (proteins: Set<number>) => void = () => {};
  private isoforms: Map<string | undefined, number[]> | undefined;
  private proteinIds: Map<string, number> | undefined;

  constructor(file: string, access: 'read' | 'write') {
    const project = new Project(file, access);
    this.project = project;
    this.ancestry = new Ancestry(project.ontology.graph);
    this.rules = new TermRules(project.ontology, project.forbidden, project.information);
    this.history = new History(...project.loadLog());
  }

  /** The person at this computer: as they named themselves in this project, or by their login. */
  get curator(): Curator {
    return new Map(this.project.settings.curators).get(login()) ?? { name: login(), orcid: '' };
  }

  set curator(curator: Curator) {
    const curators = new Map(this.project.settings.curators).set(login(), {
      ...curator,
      name: curator.name || login(),
    });
    this.project.updateSettings({ curators: [...curators] });
  }

  /** Who is deciding, and when. */
  signature(): Pick<NewDecision, 'curator' | 'orcid' | 'time'> {
    const { name, orcid } = this.curator;
    return { curator: name, orcid, time: new Date().toISOString() };
  }

  /** By its FASTA id, its accession or the id that exports give it. */
  findProtein(id: string): number | undefined {
    const { proteins } = this.project;
    this.proteinIds ??= new Map([
      ...proteins.map(({ exportId }, i): [string, number] => [exportId, i]),
      ...proteins.map(({ fastaId }, i): [string, number] => [joinKey(fastaId), i]),
    ]);
    return this.proteinIds.get(joinKey(id));
  }

  /** As `findProtein`, but a gene's id names all its isoforms. */
  findProteins(id: string): number[] {
    const { proteins } = this.project;
    const protein = this.findProtein(id);
    if (protein !== undefined) return [protein];
    this.isoforms ??= Map.groupBy(proteins.keys(), (each) => this.project.record(each).gene);
    return this.isoforms.get(id) ?? [];
  }

  state(protein: number): ProteinState {
    const { setAside, hits } = this.project.proteins[protein];
    return setAside ? 'set aside' : hits > 0 || this.project.run.source === 'scores' ? 'annotated' : 'without evidence';
  }

  rulings(protein: number): Rulings {
    return new Rulings(this.history.standing(protein), this.ancestry);
  }

  /** The terms that can be accepted as they are: those predicted, and those that outside evidence suggests. */
  offered(protein: number): ProteinScores {
    const { project } = this;
    return withTerms(project.scores(protein), project.claims.suggestedTerms(protein), this.ancestry.walker);
  }

  /** The stored scores, with the curator's added terms, and reconciled again if they asked for that or for another method. */
  curated(protein: number, method = this.project.run.method): CuratedProtein {
    const { project } = this;
    const rulings = this.rulings(protein);
    const added = this.history
      .standing(protein)
      .filter((each) => REVIEWS[each.review].isOwnEvidence)
      .map((each) => each.term);
    const scores = withTerms(this.offered(protein), added, this.ancestry.walker);
    const parents = localParents(project.ontology.graph, scores.terms);
    const curated = { scores, parents, rulings, threshold: thresholdOf(method, project.run.methods) };
    if (!rulings.holdsDecisionsFixed && method === project.run.method) return curated;
    const reconciled = reconcileHolding(method, scores, parents, project.facts, (i) => {
      if (project.forbidden[scores.terms[i]]) return 0;
      const decision = rulings.holdsDecisionsFixed ? rulings.governing(scores.terms[i]) : undefined;
      return decision && (decision.verdict === 'accept' ? 1 : 0);
    });
    return { ...curated, scores: { ...scores, reconciled: new Float32Array(reconciled) } };
  }

  /** Whether a donor has a record at or below the term that this organism can have. */
  carries(donor: number, term: number): boolean {
    const { donors, forbidden } = this.project;
    return annotationsUnder(donors.donor(donor), term, this.ancestry).some((each) => !forbidden[each.term]);
  }

  /** Carriers of a term for a protein that has no evidence for it, the most like that protein first. */
  exemplars(protein: number, term: number): number[] {
    const own = this.project.embedding(protein);
    const ranked = this.project.donors
      .exemplars(term)
      .map(({ donor, embedding }) => ({ donor, likeness: cosine(own, embedding) }));
    return ranked.sort((a, b) => b.likeness - a.likeness).map(({ donor }) => donor);
  }

  /** What With/From names for a term, best first. `cited` are the donors of the protein's evidence. */
  withFrom(protein: number, term: number, support: number, cited: number[]): IteratorObject<GafDonor> {
    const { claims, donors, run } = this.project;
    const named = (source: string): string => `${DEFAULT_GROUP}:${safeLocalId(source)}`;
    const outside = (xrefs: string[]): IteratorObject<GafDonor> =>
      new Set(xrefs).values().map((xref) => ({ xref, annotations: [] }));
    const described = (ids: IteratorObject<number>): IteratorObject<GafDonor> => ids.map((id) => donors.donor(id));
    if (support === SUPPORT.tool) return outside([named(run.fastaName)]);
    if (support) return described(cited.values().filter((donor) => this.carries(donor, term)));
    const claimed = claims.of(protein).filter((each) => !each.isNegated && this.ancestry.isAtOrAbove(term, each.term));
    if (claimed.length > 0) return outside(claimed.map(({ xref, source }) => xref || named(source)));
    return described(this.exemplars(protein, term).values());
  }

  /** Saves decisions as one action, which one undo takes back. */
  record(label: string, decisions: NewDecision[]): Action {
    return this.append({ kind: 'decide', target: null, label }, decisions);
  }

  undo(): Action {
    return this.revisit('undo', this.history.nextUndo);
  }

  redo(): Action {
    return this.revisit('redo', this.history.nextRedo);
  }

  [Symbol.dispose](): void {
    this.project[Symbol.dispose]();
  }

  private revisit(kind: 'undo' | 'redo', target: Action | undefined): Action {
    if (!target) throw new UserError('bad-input', `There is nothing to ${kind}.`);
    return this.append({ kind, target: target.id, label: target.label }, []);
  }

  private append(step: Pick<Action, 'kind' | 'target' | 'label'>, decisions: NewDecision[]): Action {
    const id = (this.history.actions.at(-1)?.id ?? 0) + 1;
    const { curator, time } = this.signature();
    const action = { ...step, id, curator, time };
    this.project.write(() => this.project.appendAction(action, decisions));
    const saved = decisions.map((decision) => Object.assign(decision, { action: id }));
    this.history.apply(action, saved);
    this.onChange(new Set(this.history.decisionsOf(action).map((decision) => decision.protein)));
    return action;
  }
}

/** A container's user may have no entry in the system's list. */
function login(): string {
  try {
    return userInfo().username;
  } catch {
    return 'unknown';
  }
}

function cosine(a: Uint8Array, b: Uint8Array): number {
  let [product, squaresA, squaresB] = [0, 0, 0];
  for (let i = 0; i < a.length; i++) {
    product += a[i] * b[i];
    squaresA += a[i] * a[i];
    squaresB += b[i] * b[i];
  }
  return product / Math.sqrt(squaresA * squaresB || 1);
}
