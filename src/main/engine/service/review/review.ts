import { randomBytes } from 'node:crypto';
import { userInfo } from 'node:os';
import { SUPPORT } from '../../../contract/evidence.ts';
import type { Curator, NameEdit } from '../../../contract/inputs.ts';
import { isOnProtein, type ProteinState } from '../../../contract/review.ts';
import { findSorted } from '../../base/arrays.ts';
import { UserError } from '../../base/errors.ts';
import type { Task } from '../../base/task.ts';
import { type Decision, inTurn, Rulings, type Statement } from '../../curation/decisions.ts';
import { type Action, type Change, History } from '../../curation/history.ts';
import { type Candidates, type CuratedProtein, likelyTerms, Policy } from '../../curation/policy.ts';
import { ExportRules } from '../../curation/term-rules.ts';
import { Resolver } from '../../genome/resolver.ts';
import { Ancestry, localParents } from '../../ontology/graph.ts';
import { type ProteinScores, reconcileHolding, withTerms } from '../../reconcile/protein-scores.ts';
import { Project } from '../../store/project/project.ts';
import { thresholdOf } from '../make/method-trials.ts';
import { genomeOf } from './genome-of.ts';

export type Signature = Pick<Statement, 'curator' | 'orcid' | 'time'>;
type Step = Pick<Action, 'label'> & Partial<Pick<Action, 'kind' | 'target' | 'change' | 'decisions' | 'merged'>>;

/** An open project with its decisions applied. Every change to the decision log goes through here. */
export class Review {
  readonly project: Project;
  readonly ancestry: Ancestry;
  readonly rules: ExportRules;
  readonly policy: Policy;
  readonly history: History;
  /** Told which proteins an action has changed. */
  onChange: (proteins: Set<number>) => void = () => {};
  /** Told after that. */
  onRecord: () => void = () => {};
  private readonly knownRulings = new Map<number, Rulings>();
  private readonly idPrefix = `d${randomBytes(8).toString('hex')}-`;
  private readonly login = login();
  private knownResolver: Resolver | undefined;
  private knownSymbols: Map<number, string> | undefined;
  private idCount = 0;
  private lastTime = 0;
  private exports = 0;

  /** The task is told if opening has changed the file. */
  constructor(file: string, access: 'read' | 'write', task?: Task) {
    using resources = new DisposableStack();
    const project = resources.use(new Project(file, access));
    if (project.wasMigrated)
      task?.note(
        `${file} has been brought to the current format, which Ontoscribe ${project.run.version} cannot open. Every decision is kept. The changelog says which rows of the GAF differ now.`,
      );
    this.project = project;
    this.ancestry = new Ancestry(project.ontology.graph);
    this.rules = new ExportRules(project.ontology, project);
    this.policy = new Policy(project.ontology.graph, this.ancestry, this.rules);
    this.history = new History(project.loadLog());
    resources.move();
  }

  /** The person at this computer: as they named themselves in this project, or by their login. */
  get curator(): Curator {
    return new Map(this.project.settings.curators).get(this.login) ?? { name: this.login, orcid: '' };
  }

  set curator(curator: Curator) {
    const curators = new Map(this.project.settings.curators).set(this.login, {
      ...curator,
      name: curator.name || this.login,
    });
    this.project.updateSettings({ curators: [...curators] });
  }

  /** Who is deciding, and when. No two steps get the same time, since that is what marks decisions as made together. */
  signature(): Signature {
    const { name, orcid } = this.curator;
    this.lastTime = Math.max(Date.now(), this.lastTime + 1);
    return { curator: name, orcid, time: new Date(this.lastTime).toISOString() };
  }

  newId(): string {
    return this.idPrefix + (this.idCount++).toString(36);
  }

  get resolver(): Resolver {
    this.knownResolver ??= new Resolver(genomeOf(this.project), () => this.editedSymbols());
    return this.knownResolver;
  }

  private editedSymbols(): Map<number, string> {
    this.knownSymbols ??= new Map(
      this.history.decidedProteins().flatMap((protein): [number, string][] => {
        const symbol = this.history.of(protein).some(({ names }) => names)
          ? this.editedNames(protein)?.symbol
          : undefined;
        return symbol === undefined ? [] : [[protein, symbol]];
      }),
    );
    return this.knownSymbols;
  }

  findProtein(id: string): number | undefined {
    return this.resolver.findProtein(id);
  }

  state(protein: number): ProteinState {
    const { setAside, hits } = this.project.proteins[protein];
    return setAside ? 'set aside' : hits > 0 || this.project.run.source === 'scores' ? 'annotated' : 'without evidence';
  }

  rulings(protein: number): Rulings {
    const rulings = this.knownRulings.get(protein) ?? this.rulingsWith(protein, []);
    this.knownRulings.set(protein, rulings);
    return rulings;
  }

  /** As they would be with further decisions. */
  rulingsWith(protein: number, further: Decision[]): Rulings {
    return new Rulings([...this.history.of(protein), ...further], this.ancestry);
  }

  /** Of all proteins, oldest first on each. */
  allStanding(): Decision[] {
    return this.history.decidedProteins().flatMap((protein) => this.rulings(protein).standing);
  }

  editedNames(protein: number): NameEdit | undefined {
    return this.rulings(protein).names?.names;
  }

  /** The terms that were predicted, and those that outside evidence suggests. */
  offered(protein: number): ProteinScores {
    const { project } = this;
    return withTerms(project.scores(protein), project.claims.suggestedTerms(protein), this.ancestry.walker);
  }

  /** The stored scores, with every decided term, and reconciled again if the curator asked for that or for another method. */
  curated(protein: number, method = this.project.run.method, rulings = this.rulings(protein)): CuratedProtein {
    const { project } = this;
    const { thresholds, experimentsOnly } = project.settings;
    const decided = rulings.standing.filter(({ verdict }) => !isOnProtein(verdict)).map(({ term }) => term);
    let scores = withTerms(this.offered(protein), decided, this.ancestry.walker);
    const { terms, support } = scores;
    const parents = localParents(project.ontology.graph, terms);
    const threshold = thresholds[method] ?? thresholdOf(method, project.run.methods);
    if (rulings.holdsDecisionsFixed || method !== project.run.method) {
      const reconciled = reconcileHolding(method, scores, parents, project.facts, (i) => {
        if (project.forbidden[terms[i]]) return 0;
        const decision = rulings.holdsDecisionsFixed ? rulings.governing(terms[i]) : undefined;
        return decision && (decision.verdict === 'accept' ? 1 : 0);
      });
      scores = { ...scores, reconciled: new Float32Array(reconciled) };
    }
    const hasExperiment = experimentsOnly
      ? (term: number): boolean => support[findSorted(terms, term)] === SUPPORT.experiment
      : undefined;
    return {
      scores,
      parents,
      rulings,
      threshold,
      hasExperiment,
      likely: [...likelyTerms(scores, parents)(threshold), ...this.trustedTerms(protein)],
    };
  }

  trustedTerms(protein: number): number[] {
    const { claims, settings } = this.project;
    if (settings.trustedSources.length === 0) return [];
    return claims
      .of(protein)
      .flatMap(({ term, source, isSuggested }) =>
        isSuggested && settings.trustedSources.includes(source) ? term : [],
      );
  }

  /** As `curated` gives them. With the protein's stored `likely` terms, its scores seldom have to be read. */
  candidates(protein: number, rulings: Rulings, likely?: number[]): Candidates {
    const needsScores = !likely || rulings.holdsDecisionsFixed || this.project.settings.experimentsOnly;
    return needsScores ? this.curated(protein, undefined, rulings) : { likely, rulings };
  }

  /** Gives each statement its id, and the decisions that it supersedes. */
  link(statements: Statement[]): Decision[] {
    return inTurn(
      statements,
      (protein) => this.history.of(protein),
      (statement, earlier) => [this.linked(statement, new Rulings(earlier, this.ancestry).supersededBy(statement))],
    );
  }

  linked(statement: Statement, superseded: Decision[]): Decision {
    return Object.assign(statement, { id: this.newId(), supersedes: superseded.map(({ id }) => id) });
  }

  /** Saves one action, which one undo takes back, in one commit with its `work`. */
  record(step: Step, work?: () => void): Action {
    if (this.exports > 0)
      throw new UserError('bad-input', 'An export is being written. Try again when it has finished.');
    const { curator, time } = this.signature();
    const action: Action = {
      kind: 'decide',
      target: null,
      decisions: [],
      merged: [],
      ...step,
      id: this.history.nextId,
      curator,
      time,
    };
    this.project.appendAction(action, work);
    const changed = this.history.apply(action);
    for (const protein of changed) this.knownRulings.delete(protein);
    this.knownSymbols = undefined;
    this.onChange(changed);
    this.onRecord();
    return action;
  }

  /** Logs a change of the project's policy or outside evidence, which `work` carries out. */
  recordChange(label: string, change: Change, work: () => void): void {
    this.record({ kind: 'change', label, change }, work);
  }

  /** Until the result is disposed of, nothing can be recorded. */
  holdStill(): Disposable {
    this.exports++;
    return { [Symbol.dispose]: () => void this.exports-- };
  }

  [Symbol.dispose](): void {
    this.project[Symbol.dispose]();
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
