// The rules of the decisions, written as simply as possible on the names of the small world. It shares no code with the engine.

const PARENTS = {
  function: [],
  catalytic: ['function'],
  kinase: ['catalytic'],
  proteinKinase: ['kinase'],
  hydrolase: ['catalytic'],
  binding: ['function'],
  proteinBinding: ['binding'],
  dimerization: ['proteinBinding'],
  homodimerization: ['dimerization'],
  atpBinding: ['binding'],
  process: [],
  cellular: ['process'],
  translation: ['cellular'],
  initiation: ['cellular', 'translation'],
  regulation: ['process'],
  component: [],
  organelle: ['component'],
  nucleus: ['organelle'],
  nucleolus: ['organelle', 'nucleus'],
  complex: ['component'],
  ribosome: ['complex'],
};
const NEVER = ['function', 'process', 'component', 'binding', 'proteinBinding', 'cellular'];
const VAGUE = ['catalytic', 'organelle'];

export const TERMS = Object.keys(PARENTS);
export const atOrAbove = (upper, lower) => upper === lower || PARENTS[lower].some((parent) => atOrAbove(upper, parent));
export const above = (upper, lower) => upper !== lower && atOrAbove(upper, lower);

const isFirm = ({ verdict }) => verdict === 'accept' || verdict === 'reject';
const isMark = ({ verdict }) => verdict === 'defer' || verdict === 'return';
const reaches = (decision, term) =>
  ({ accept: atOrAbove(term, decision.term), reject: atOrAbove(decision.term, term) })[decision.verdict] ??
  decision.term === term;

function clash(a, b) {
  if (a.verdict === 'name' && b.verdict === 'name') return a.tag !== b.tag;
  return isFirm(a) && isFirm(b) && a.verdict !== b.verdict && reaches(a, b.term);
}

/**
 * One copy of a project. A decision is { protein, term, verdict, isSingle, citation, tag, step }, with the decisions that
 * it `overrules`, that it `undoes` and, for a deferral, that it has `seen`.
 */
export class Model {
  held = new Set();
  done = [];
  undone = [];

  standing(protein) {
    const own = [...this.held].filter((each) => each.protein === protein);
    const counts = (decision) => !own.some((other) => other.undoes === decision && counts(other));
    return own.filter(
      (each) =>
        !each.undoes &&
        each.verdict !== 'withdraw' &&
        counts(each) &&
        !own.some((other) => other.overrules?.includes(each) && counts(other)),
    );
  }

  inForce(protein) {
    const rank = ({ citation, isSingle, step }) => (citation ? 2e6 : isSingle ? 1e6 : 0) + step;
    const kept = [];
    for (const each of this.standing(protein).sort((a, b) => rank(b) - rank(a))) {
      const isPutOff = (other) =>
        other.verdict === 'defer' &&
        other.isSingle &&
        !each.isSingle &&
        reaches(each, other.term) &&
        !other.seen.includes(each);
      if (!kept.some((other) => clash(other, each) || isPutOff(other))) kept.push(each);
    }
    return kept;
  }

  isDone(protein) {
    return this.standing(protein).some(({ verdict }) => verdict === 'done');
  }

  status(protein, term) {
    const inForce = this.inForce(protein);
    const mark = inForce.find((each) => isMark(each) && each.term === term);
    const firm = inForce.find((each) => isFirm(each) && reaches(each, term));
    const names = { defer: 'deferred', return: 'returned', accept: 'accepted', reject: 'rejected' };
    return names[(mark ?? firm)?.verdict] ?? (this.isDone(protein) ? 'dismissed' : 'undecided');
  }

  /** `term` or `term citation` for each row. `likely` are the terms that need no review. */
  rows(protein, likely) {
    const inForce = this.inForce(protein);
    const [accepts, rejects] = ['accept', 'reject'].map((verdict) =>
      inForce.filter((each) => each.verdict === verdict),
    );
    const singles = (term) => accepts.filter((each) => each.term === term && each.isSingle);
    const citations = (term) => [...new Set(singles(term).flatMap(({ citation }) => citation ?? []))];
    const isAccepted = (term) => accepts.some((each) => atOrAbove(term, each.term));
    const replaced = rejects.flatMap((old) =>
      accepts
        .filter((by) => old.isSingle && by.step === old.step && above(by.term, old.term))
        .map((by) => ({ old, by })),
    );
    const isBetween = (term) =>
      replaced.some(
        ({ old, by }) =>
          above(by.term, term) && above(term, old.term) && !singles(term).some(({ step }) => step >= by.step),
      );
    const eligible = TERMS.filter((term) => {
      if (NEVER.includes(term) || rejects.some((each) => atOrAbove(each.term, term))) return false;
      if (citations(term).length > 0) return true;
      if (term === 'homodimerization' || isBetween(term) || (VAGUE.includes(term) && singles(term).length === 0))
        return false;
      return isAccepted(term) || (!this.isDone(protein) && likely.some((each) => atOrAbove(term, each)));
    });
    return eligible.flatMap((term) => {
      const below = eligible.filter((other) => above(term, other));
      if (citations(term).length > 0) return citations(term).map((citation) => `${term} ${citation}`);
      const isChosen =
        singles(term).length > 0 && (!below.some(isAccepted) || replaced.some(({ by }) => by.term === term));
      return below.length === 0 || isChosen ? term : [];
    });
  }

  conflicts(protein) {
    const standing = this.standing(protein);
    return standing.flatMap((a, i) =>
      standing.slice(i + 1).flatMap((b) => (a.isSingle === b.isSingle && clash(a, b) ? [[a, b]] : [])),
    );
  }

  /** The standing acceptances and rejections that a decision goes against. */
  opposed(decision) {
    return this.standing(decision.protein).filter((each) => isFirm(each) && clash(decision, each));
  }

  /** Whether a bulk verdict passes over a term. */
  isShielded({ protein, term, verdict }) {
    const isInTheWay = (each) =>
      isFirm(each)
        ? reaches(each, term)
        : isMark(each) &&
          (each.term === term ||
            ((each.verdict === 'defer' || verdict === 'reject') && reaches({ term, verdict }, each.term)));
    return this.isDone(protein) || this.inForce(protein).some((each) => each.isSingle && isInTheWay(each));
  }

  /** Adds a decision, with the links to what it replaces. */
  say(decision) {
    const { protein, term, verdict } = decision;
    const replaces = (each) => {
      if (each.isSingle && !decision.isSingle) return false;
      if (verdict === 'withdraw')
        return term ? each.term === term && (isFirm(each) || isMark(each)) : each.verdict === decision.of;
      if (verdict === 'defer') return each.verdict === 'defer' && each.term === term;
      if (verdict === 'name') return each.verdict === 'name';
      if (!isFirm(decision)) return false;
      if (each.verdict === 'return' && verdict === 'accept') return each.term === term;
      return isMark(each) ? reaches(decision, each.term) : clash(decision, each);
    };
    const said = { ...decision, overrules: this.standing(protein).filter(replaces), seen: this.inForce(protein) };
    this.held.add(said);
    return said;
  }

  /** Each choice is [winner, loser]. */
  settle(choices) {
    const again = new Map(choices.map(([winner]) => [winner, { ...winner, overrules: [winner] }]));
    for (const [winner, loser] of choices) again.get(winner).overrules.push(loser, again.get(loser));
    for (const each of again.values()) this.held.add(each);
    return [...again.values()];
  }

  endStep(own, merged = []) {
    this.done.push({ own, merged });
    this.undone = [];
  }

  undo() {
    const step = this.done.pop();
    this.undone.push({ ...step, undos: this.takeBack(step.own) });
    for (const each of step.merged) this.held.delete(each);
  }

  redo() {
    const step = this.undone.pop();
    this.done.push(step);
    this.takeBack(step.undos);
    for (const each of step.merged) this.held.add(each);
  }

  takeBack(decisions) {
    const undos = decisions.map((each) => ({ protein: each.protein, undoes: each }));
    for (const each of undos) this.held.add(each);
    return undos;
  }
}

/** Upgrades copies together. Acceptances on the `changed` protein return to the queue; rejections stand, and return too. */
export function upgradeModels(models, changed, gone) {
  const steps = models.flatMap(({ done, undone }) => [...done, ...undone]);
  const all = new Set([
    ...models.flatMap(({ held }) => [...held]),
    ...steps.flatMap(({ own, merged }) => [...own, ...merged]),
  ]);
  const marks = new Map();
  for (const each of all) {
    if (each.protein !== changed) continue;
    if (each.verdict === 'reject') marks.set(each, { ...each, verdict: 'return' });
    if (each.verdict === 'accept') each.verdict = 'return';
  }
  // What undoes a rejection also undoes its mark.
  const markOf = (each) => {
    if (!marks.has(each) && each?.undoes && markOf(each.undoes))
      marks.set(each, { ...each, undoes: markOf(each.undoes) });
    return marks.get(each);
  };
  const moved = (decisions) =>
    [...decisions].flatMap((each) => (each?.protein === gone ? [] : [each, markOf(each) ?? []].flat()));
  for (const each of [...all, ...marks.values()]) if (each.overrules) each.overrules = moved(each.overrules);
  for (const model of models) {
    model.held = new Set(moved(model.held));
    model.undone = [];
    model.done = model.done
      .map(({ own, merged }) => ({ own: moved(own), merged: moved(merged) }))
      .filter(({ own, merged }) => own.length + merged.length > 0);
  }
}
