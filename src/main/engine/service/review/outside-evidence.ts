import { basename } from 'node:path';
import { DEFAULT_THRESHOLD } from '../../../contract/review.ts';
import { inputError, quote } from '../../base/errors.ts';
import { startStage, Tally, type Task } from '../../base/task.ts';
import { XREF_PATTERN } from '../../curation/citations.ts';
import { suggest } from '../../curation/suggestions.ts';
import { readClaims } from '../../formats/annotations/tool-results.ts';
import { detached } from '../../formats/text/lines.ts';
import { localParents } from '../../ontology/graph.ts';
import { SCORE_FLOOR } from '../../reconcile/protein-scores.ts';
import type { StoredClaim } from '../../store/project/claims.ts';
import type { Review } from './review.ts';

/**
 * Adds another tool's results as evidence to review, under the file's name. Claims that were loaded under
 * that name before are kept, since decisions may rest on them. Returns the number of proteins.
 */
export async function addEvidence(review: Review, file: string, task: Task): Promise<number> {
  const { project } = review;
  const source = basename(file);
  const tally = new Tally();
  const byProtein = new Map<number, Map<string, StoredClaim>>();
  const keyOf = ({ term, xref, isNegated, score }: StoredClaim): string => `${term} ${xref} ${isNegated} ${score}`;
  let unknownId: string | undefined;
  startStage(task, `Reading ${source}`);
  await readClaims(file, task.signal, ({ protein: id, goId, line, score = null, isNegated = false, xref, detail }) => {
    const proteins = review.findProteins(id);
    if (proteins.length === 0) {
      unknownId ??= id;
      return tally.add('Rows not used, because their protein is not in the project');
    }
    const term = project.ontology.findReported(goId, line, tally);
    if (term === undefined || (score ?? 1) < SCORE_FLOOR) return;
    for (const protein of proteins.filter((each) => !project.proteins[each].setAside)) {
      const claim = {
        protein,
        term,
        source,
        score,
        isNegated,
        isSuggested: false,
        xref: XREF_PATTERN.test(xref) ? detached(xref) : '',
        detail,
      };
      byProtein.set(protein, (byProtein.get(protein) ?? new Map()).set(keyOf(claim), claim));
    }
  });
  if (byProtein.size === 0) {
    const ids = unknownId
      ? ` It names ${quote(unknownId)}, while the project's ids look like ${quote(project.proteins[0].fastaId)}.`
      : '';
    throw inputError(file, undefined, `gives no usable GO term for any of this project's proteins.${ids}`);
  }
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  const fresh = [...byProtein].flatMap(([protein, own]) => {
    const present = new Set(
      project.claims
        .of(protein)
        .filter((each) => each.source === source)
        .map(keyOf),
    );
    return chooseClaims(review, [...own.values()]).filter((claim) => !present.has(keyOf(claim)));
  });
  project.write(() => saveClaims(review, fresh));
  return byProtein.size;
}

/** Drops what a more specific claim with the same With/From implies, and suggests the most specific likely terms. */
function chooseClaims({ ancestry, rules }: Review, claims: StoredClaim[]): StoredClaim[] {
  const above = (some: StoredClaim[]): Set<number> =>
    new Set(some.flatMap(({ term }) => [...ancestry.of(term).subarray(0, -1)]));
  const isLikely = ({ term, score, isNegated }: StoredClaim): boolean =>
    !isNegated && (score ?? 1) >= DEFAULT_THRESHOLD && !rules.restrictionOf(term);
  const implied = above(claims.filter(isLikely));
  return [...Map.groupBy(claims, ({ xref }) => xref).values()].flatMap((alike) => {
    const covered = above(alike.filter(isLikely));
    return alike
      .filter(({ term, score, isNegated }) => score !== null || isNegated || !covered.has(term))
      .map((claim) => ({ ...claim, isSuggested: isLikely(claim) && !implied.has(claim.term) }));
  });
}

/** Stores claims and puts their terms into the queue. Call it inside the project's `write`. */
export function saveClaims({ project, rules }: Review, claims: StoredClaim[]): void {
  const { threshold, frequencies, ontology } = project;
  project.claims.add(claims);
  for (const protein of new Set(claims.map((claim) => claim.protein))) {
    const scores = project.scores(protein);
    const parents = localParents(ontology.graph, scores.terms);
    const claimed = project.claims.suggestedTerms(protein);
    project.replaceSuggestions(
      protein,
      suggest(
        scores,
        parents,

        { threshold, frequencies, restrictions: rules.restrictions, vague: rules.vague },
        claimed,
      ),
    );
  }
}
