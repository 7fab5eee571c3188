import type { MethodName } from '../../../contract/methods.ts';
import type { DomainView, Span } from '../../../contract/protein.ts';
import { LEAST_SHOWN_SCORE } from '../../../contract/review.ts';
import type { ProteinView, TermNode } from '../../../contract/views.ts';
import { findSorted, listAt } from '../../base/arrays.ts';
import type { StoredFinding } from '../../store/project/findings.ts';
import { labelTerm } from './describe.ts';
import { genomeOf } from './genome-of.ts';
import { cautionsFor } from './hits.ts';
import { productAndSymbol } from './names.ts';
import { viewNeighbourhood } from './neighbouring-genes.ts';
import type { QueueSources } from './queue.ts';
import type { Review } from './review.ts';

/** A protein's terms in the queues. */
export interface QueuedTerms {
  suggested: Set<number>;
  /** Those that meet the filter. */
  matching: Set<number>;
  /** Those that decisions put there. */
  broughtUp: Set<number>;
}

export interface ViewChoices {
  compare?: MethodName;
  picked?: number;
}

export function viewProtein(
  sources: QueueSources,
  protein: number,
  queued: QueuedTerms,
  choices: ViewChoices,
): ProteinView {
  const { review, labels } = sources;
  const nodes = viewTerms(review, protein, queued, choices);
  const { project } = review;
  const { exportId, length, setAside, flags } = project.proteins[protein];
  const { description, sequence } = project.record(protein);
  const { holdsDecisionsFixed, isDone } = review.rulings(protein);
  const findings = project.findings.of(protein);
  return {
    ...labels.of(protein),
    product: productAndSymbol(review, protein).product,
    gene: genomeOf(project).geneOf(protein).id,
    description,
    exportId,
    sequence,
    length,
    domains: viewDomains(findings),
    crossReferences: findings
      .filter(({ kind }) => kind !== 'domain')
      .map(({ kind, id, source }) => ({ id: `${kind.toUpperCase()} ${id}`, source })),
    neighbourhood: viewNeighbourhood(sources, protein, nodes),
    state: review.state(protein),
    note: setAside ? `Set aside: ${setAside}.` : flags && `Has ${flags}.`,
    holdsDecisionsFixed,
    isDone,
    comparedWith: choices.compare,
    nodes,
  };
}

function viewTerms(
  review: Review,
  protein: number,
  { suggested, matching, broughtUp }: QueuedTerms,
  { compare, picked }: ViewChoices,
): TermNode[] {
  const { project } = review;
  const curated = review.curated(protein);
  const { scores, parents, rulings } = curated;
  const exported = new Set(review.policy.rows(curated).map(({ term }) => term));
  const other = compare && review.curated(protein, compare);
  const known = new Set(review.ancestry.walker.visit(project.knownTerms(protein)));
  const stored = rulings.holdsDecisionsFixed ? project.scores(protein) : scores;
  const cautionOf = cautionsFor(review, protein);
  // Most of a protein's hundreds of scored terms are too unlikely to be drawn.
  const isWanted = (term: number, i: number): boolean =>
    Math.max(scores.predicted[i] || 0, scores.reconciled[i], other?.scores.reconciled[i] ?? 0) >= LEAST_SHOWN_SCORE ||
    term === picked ||
    [suggested, matching, known].some((terms) => terms.has(term));
  const shown = review.ancestry.walker.closure(scores.terms.filter(isWanted));
  return Array.from(shown, (term): TermNode => {
    const i = findSorted(scores.terms, term);
    const { isA } = project.ontology.terms[term];
    const isPromoted = !matching.has(term) && broughtUp.has(term);
    return {
      ...labelTerm(review, term),
      predicted: Number.isNaN(scores.predicted[i]) ? null : scores.predicted[i],
      reconciled: scores.reconciled[i],
      compared: other?.scores.reconciled[i],
      status: rulings.status(term),
      parents: Array.from(listAt(parents, i), (parent) => ({
        index: findSorted(shown, scores.terms[parent]),
        relation: isA.includes(scores.terms[parent]) ? 'is_a' : 'part_of',
      })),
      carriers: project.counts.carriers[term],
      isLikely: stored.reconciled[findSorted(stored.terms, term)] >= Math.fround(curated.threshold),
      caution: suggested.has(term) ? cautionOf(term) : undefined,
      isSuggested: suggested.has(term),
      isPromoted,
      isPermitted: !review.rules.restrictionOf(term),
      isVague: review.rules.isVague(term),
      matchesFilter: matching.has(term),
      isExported: exported.has(term),
      isForbidden: project.forbidden[term] === 1,
      isKnown: known.has(term),
    };
  });
}

/** One for each InterPro entry or, without an entry, each signature, in the order of their starts. */
function viewDomains(findings: StoredFinding[]): DomainView[] {
  const placed = findings.filter(({ kind, start, end }) => kind === 'domain' && start && end);
  return [...Map.groupBy(placed, ({ entry, id }) => entry || id)].map(([id, own]) => {
    const spans: Span[] = [];
    for (const { start = 0, end = 0 } of own) {
      const last = spans.at(-1);
      if (last && start <= last[1]) last[1] = Math.max(last[1], end);
      else spans.push([start, end]);
    }
    return {
      id,
      name: own.find(({ name }) => name)?.name ?? '',
      spans,
      signatures: [...new Set(own.map((each) => each.id))],
      sources: [...new Set(own.map(({ source }) => source))],
    };
  });
}
