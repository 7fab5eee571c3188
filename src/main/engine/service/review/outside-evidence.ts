import { basename } from 'node:path';
import type { EvidenceSource } from '../../../contract/exports.ts';
import { DEFAULT_THRESHOLD } from '../../../contract/review.ts';
import { inputError, quote, UserError } from '../../base/errors.ts';
import { startStage, Tally, type Task } from '../../base/task.ts';
import { XREF_PATTERN } from '../../curation/citations.ts';
import type { Change } from '../../curation/history.ts';
import { readToolResults } from '../../formats/annotations/tool-results.ts';
import type { Finding, ResultSink, Subject } from '../../formats/annotations/tools/layout.ts';
import { DEFAULT_GROUP } from '../../genome/export-names.ts';
import { SCORE_FLOOR } from '../../reconcile/protein-scores.ts';
import type { StoredClaim } from '../../store/project/claims.ts';
import { Spool } from '../../store/spool.ts';
import { suggestAgain } from './changes.ts';
import type { Review } from './review.ts';

type SpooledClaim = [term: number, score: number | null, isNegated: boolean, xref: string, detail: string];

/**
 * Adds another tool's results as evidence to review, under the file's name. What was loaded under that name
 * before is kept. Nothing is stored until the whole file has been read. Returns the number of proteins.
 */
export async function addEvidence(review: Review, file: string, task: Task, isTrusted = false): Promise<number> {
  const { project } = review;
  // Trust was given to a file's contents, so another of the same name must not inherit it.
  let source = basename(file);
  for (let copy = 2; !isTrusted && project.settings.trustedSources.includes(source); copy++)
    source = `${basename(file)} (${copy})`;
  if (source !== basename(file))
    task.note(`${file}: a source of this name is trusted already, so this one is kept apart, as "${source}".`);
  const tally = new Tally();
  using spool = new Spool<SpooledClaim | Finding>();
  const matcher = proteinMatcher(review, tally);
  const add: ResultSink['add'] = (subject, claims, findings) => {
    const proteins = matcher.match(subject);
    if (proteins.length === 0) return;
    const usable = claims.flatMap(({ goId, score = null, isNegated = false, xref, detail }): SpooledClaim[] => {
      const term = project.ontology.findReported(goId, subject.line, tally);
      if ((score ?? 1) < SCORE_FLOOR) tally.add(`Rows not kept, because their score is below ${SCORE_FLOOR}`);
      const prefixed = xref === '' || xref.includes(':') ? xref : `${DEFAULT_GROUP}:${xref}`;
      return term === undefined || (score ?? 1) < SCORE_FLOOR
        ? []
        : [[term, score, isNegated, XREF_PATTERN.test(prefixed) ? prefixed : '', detail]];
    });
    for (const protein of proteins) for (const item of [...usable, ...findings]) spool.add(protein, item);
  };
  startStage(task, `Reading ${source}`);
  await readToolResults(file, task.signal, { add, tally });
  if (spool.keys.size === 0) {
    const cause = matcher.advice() ?? tally.notes().join('. ');
    throw inputError(file, undefined, `gives no usable GO term for any of this project's proteins. ${cause}`.trim());
  }
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  const advance = startStage(task, `Saving ${source}`, spool.keys.size);
  const change = isTrusted ? changeOfTrust(review, source, true) : { before: {}, after: {} };
  review.recordChange(`Add ${isTrusted ? 'and trust ' : ''}the evidence of ${source}`, { ...change, source }, () => {
    project.updateSettings(change.after);
    for (const protein of spool.keys) {
      saveResults(review, protein, source, spool.of(protein));
      advance();
    }
  });
  return spool.keys.size;
}

/** Finds each row's proteins, and counts the rows that have none. */
function proteinMatcher(
  { project, resolver }: Review,
  tally: Tally,
): { match(subject: Subject): number[]; advice(): string | undefined } {
  let last: { key: string; proteins: number[]; note?: string } | undefined;
  let unknownId: string | undefined;
  const lookUp = ({ protein: id, checksum }: Subject): { proteins: number[]; note?: string } => {
    const { proteins: named, problem } = resolver.resolve(id);
    const identical = checksum ? resolver.withChecksum(checksum) : [];
    const agreeing = named.filter((protein) => identical.includes(protein));
    if (agreeing.length > 0) return { proteins: agreeing };
    if (identical.length > 0)
      return {
        proteins: identical,
        note: 'Rows joined by their sequence, since their id names no protein or another one',
      };
    if (problem) unknownId ??= id;
    if (problem)
      return {
        proteins: [],
        note: `Rows not used, because their protein ${problem.startsWith('could') ? 'could be any of several genes' : problem}`,
      };
    const proteins = named.filter((protein) => !project.proteins[protein].setAside);
    return { proteins, note: proteins.length === 0 ? 'Rows not used, because their protein was set aside' : undefined };
  };
  return {
    match(subject) {
      const key = subject.protein + (subject.checksum ?? '');
      const isNew = last?.key !== key;
      if (!last || isNew) last = { key, ...lookUp(subject) };
      if (last.note) tally.add(last.note, isNew ? `${quote(subject.protein)}, line ${subject.line}` : undefined);
      return last.proteins;
    },
    advice() {
      if (unknownId === undefined) return undefined;
      const isOrf = resolver.resolve(unknownId.replace(/_(orf)?\d+$/, '')).proteins.length > 0;
      const hint = isOrf ? ' InterProScan adds _N to the ids when it is given DNA; run it on the proteins.' : '';
      return `It names ${quote(unknownId)}, while the project's ids look like ${quote(project.proteins[0].fastaId)}.${hint}`;
    },
  };
}

function saveResults(review: Review, protein: number, source: string, items: (SpooledClaim | Finding)[]): void {
  const { claims, findings } = review.project;
  const distinct = <Item>(all: Item[], keyOf: (item: Item) => string): Item[] => [
    ...new Map(all.map((item) => [keyOf(item), item])).values(),
  ];
  const fresh = items
    .filter((item) => Array.isArray(item))
    .map(
      ([term, score, isNegated, xref, detail]): StoredClaim => ({
        protein,
        term,
        source,
        score,
        isNegated,
        isSuggested: false,
        xref,
        detail,
      }),
    );
  const found = items
    .filter((item): item is Finding => !Array.isArray(item))
    .map((finding) => ({ ...finding, protein, source }));
  const own = <Item extends { source: string }>(all: Item[]): Item[] => all.filter((each) => each.source === source);
  // Hardly any term comes twice, and a key with a score in it is slow to make.
  const allClaims = [...Map.groupBy([...own(claims.of(protein)), ...fresh], ({ term }) => term).values()].flatMap(
    (alike) =>
      alike.length === 1 ? alike : distinct(alike, ({ xref, isNegated, score }) => `${xref} ${isNegated} ${score}`),
  );
  const allFindings = distinct(
    [...own(findings.of(protein)), ...found],
    ({ id, start, end }) => `${id} ${start} ${end}`,
  );
  findings.forget(source, protein);
  claims.add(chooseClaims(review, allClaims));
  findings.add(allFindings);
  suggestAgain(review, [protein]);
}

/** Drops what a more specific claim with the same With/From implies, and suggests the most specific likely terms. */
function chooseClaims({ ancestry, rules }: Review, claims: StoredClaim[]): StoredClaim[] {
  /** For each term, the highest score among the claims below it. */
  const bestBelow = (some: StoredClaim[]): Map<number, number> => {
    const best = new Map<number, number>();
    for (const { term, score } of some.toSorted((a, b) => (b.score ?? 1) - (a.score ?? 1))) {
      // A claim below it has reached all its ancestors already, with a score at least as high.
      if (best.has(term)) continue;
      for (const above of ancestry.of(term).subarray(0, -1)) if (!best.has(above)) best.set(above, score ?? 1);
    }
    return best;
  };
  const isUsable = ({ term, isNegated }: StoredClaim): boolean => !isNegated && !rules.restrictionOf(term);
  const isLikely = (claim: StoredClaim): boolean => isUsable(claim) && (claim.score ?? 1) >= DEFAULT_THRESHOLD;
  const implied = bestBelow(claims.filter(isLikely));
  return [...Map.groupBy(claims, ({ xref }) => xref).values()].flatMap((alike) => {
    const covered = bestBelow(alike.filter(isUsable));
    return alike
      .filter(({ term, score, isNegated }) => isNegated || (score ?? 1) > (covered.get(term) ?? 0))
      .map((claim) => ({ ...claim, isSuggested: isLikely(claim) && !implied.has(claim.term) }));
  });
}

export function evidenceSources({ project }: Review): EvidenceSource[] {
  return project.findings
    .sources()
    .map((each) => ({ ...each, isTrusted: project.settings.trustedSources.includes(each.source) }));
}

/** `name` may be the path of the file. */
function sourceNamed(review: Review, name: string): string {
  const sources = evidenceSources(review).map(({ source }) => source);
  const found = [name, basename(name)].find((each) => sources.includes(each));
  if (found) return found;
  throw new UserError(
    'bad-input',
    `The project has no source ${quote(name)}. It has: ${sources.join(', ') || 'none'}.`,
  );
}

export function trustSource(review: Review, name: string, isTrusted: boolean): void {
  const source = sourceNamed(review, name);
  if (review.project.settings.trustedSources.includes(source) === isTrusted) return;
  const change = changeOfTrust(review, source, isTrusted);
  review.recordChange(`${isTrusted ? 'Trust' : 'No longer trust'} ${source}`, change, () =>
    review.project.updateSettings(change.after),
  );
}

/** Terms that were accepted on its word stay accepted, and keep their With/From. */
export function removeSource(review: Review, name: string): void {
  const { project } = review;
  const source = sourceNamed(review, name);
  const change = { ...changeOfTrust(review, source, false), source };
  review.recordChange(`Remove the evidence of ${source}`, change, () => {
    project.updateSettings(change.after);
    suggestAgain(
      review,
      project.proteins.keys().filter((protein) => project.findings.forget(source, protein)),
    );
  });
}

function changeOfTrust({ project }: Review, source: string, isTrusted: boolean): Change {
  const { trustedSources } = project.settings;
  const others = trustedSources.filter((each) => each !== source);
  return { before: { trustedSources }, after: { trustedSources: isTrusted ? [...others, source] : others } };
}
