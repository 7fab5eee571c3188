import type { SavedFilter } from '../../../contract/inputs.ts';
import { findSorted } from '../../base/arrays.ts';
import type { Decision } from '../../curation/decisions.ts';
import type { Action } from '../../curation/history.ts';
import { rowWriter } from '../export/annotations.ts';
import { suggestAgain } from '../review/changes.ts';
import type { Review } from '../review/review.ts';
import type { UpgradePlan } from './plan.ts';

/** All in one commit, so an interrupted upgrade can simply be run again. */
export function carryOver(old: Review, review: Review, plan: UpgradePlan): void {
  const { project } = review;
  keepWithFrom(old, review, plan);
  const savedFilters = old.project.settings.savedFilters.flatMap(({ name, filter }): SavedFilter[] => {
    const under = filter.under === undefined ? undefined : plan.follow(filter.under);
    return under === undefined && filter.under !== undefined ? [] : [{ name, filter: { ...filter, under } }];
  });
  // What the new project was given itself is the newer.
  const present = new Set(project.findings.sources().map(({ source }) => source));
  const known = project.proteins.flatMap((_, protein) =>
    project.knownTerms(protein).map((term): [number, number] => [protein, term]),
  );
  project.write(() => {
    project.updateSettings({
      export: old.project.settings.export,
      curators: old.project.settings.curators,
      savedFilters,
    });
    project.replaceKnown([...known, ...plan.known]);
    for (const own of plan.claims()) {
      const claims = own.filter(({ source }) => !present.has(source));
      if (claims.length === 0) continue;
      project.claims.add(claims);
      suggestAgain(review, [claims[0].protein]);
    }
    project.findings.add(plan.findings.filter(({ source }) => !present.has(source)));
    for (const action of movedActions(old, plan, review.history.nextId)) project.appendAction(action);
    project.saveUpgradeReport([...(old.project.upgradeReport() ?? []), ...plan.preview.cases]);
  });
}

/** The log, without the steps of which nothing is left. */
function movedActions({ history }: Review, plan: UpgradePlan, firstId: number): Action[] {
  const ids = new Map<number, number>();
  const moved = (decisions: Decision[]): Decision[] => decisions.flatMap((each) => plan.decisions.get(each) ?? []);
  return history.actions.flatMap((action) => {
    const [decisions, merged] = [moved(action.decisions), moved(action.merged)];
    if (action.target === null ? decisions.length + merged.length === 0 : !ids.has(action.target)) return [];
    const id = firstId + ids.size;
    ids.set(action.id, id);
    return { ...action, id, decisions, merged, target: ids.get(action.target ?? -1) ?? null };
  });
}

/** An accepted term that no homolog carries any more keeps the With/From and the relation of its old row. */
function keepWithFrom(old: Review, review: Review, plan: UpgradePlan): void {
  const moves = [...plan.decisions]
    .filter(([{ verdict, citation, withFrom }]) => verdict === 'accept' && !citation && !withFrom)
    .flatMap(([decision, moved]) => moved.map((each) => ({ decision, each })));
  for (const [protein, own] of Map.groupBy(moves, ({ each }) => each.protein)) {
    const { terms, support } = review.project.scores(protein);
    const unsupported = own.filter(({ each }) => !support[findSorted(terms, each.term)]);
    if (unsupported.length === 0) continue;
    const before = own[0].decision.protein;
    const write = rowWriter(old, before, old.project.scores(before));
    for (const { decision, each } of unsupported) {
      const { withFrom, relation } = write({ term: decision.term, decision });
      Object.assign(each, { withFrom: withFrom.join('|'), relation });
    }
  }
}
