import type { UseQueryOptions } from '@tanstack/react-query';
import type { Input } from '../../main/contract/calls.ts';
import type { HitView } from '../../main/contract/protein.ts';
import { ASPECT_NAMES } from '../../main/contract/review.ts';
import type { EvidenceView, ProteinView, TermNode } from '../../main/contract/views.ts';
import { call } from '../app/engine.ts';

/** How long one that was loaded ahead waits for the curator. */
const KEPT_MS = 300_000;

/** All that is shown of one protein and term. Its parts load together, so that none is ever beside another's. */
export interface Subject {
  protein?: ProteinView;
  /** Its suggestions in working order. In the queue of proteins, only those that meet the filter. */
  listed: TermNode[];
  /** The current suggestion, which the graph is drawn around. */
  focus?: number;
  /** What a decision would apply to. */
  node?: TermNode;
  evidence?: EvidenceView;
  /** The chosen hit, or else the one that says most about the protein. */
  hit?: HitView;
}

export const NO_SUBJECT: Subject = { listed: [] };

export interface SubjectRequest extends Input<'protein'> {
  /** The current suggestion, in a queue that names one. */
  term?: number;
  /** Otherwise its position among the listed terms; -1 is the last. */
  item?: number;
}

export function subjectOptions(request: SubjectRequest): UseQueryOptions<Subject> {
  return { queryKey: ['subject', request], queryFn: () => loadSubject(request), gcTime: KEPT_MS };
}

async function loadSubject({ term, item = 0, ...input }: SubjectRequest): Promise<Subject> {
  const [protein, hit] = await Promise.all([
    call('protein', { ...input, picked: input.picked ?? term }),
    call('hit', { protein: input.protein }),
  ]);
  const { nodes } = protein;
  const nodeOf = (wanted: number | undefined): TermNode | undefined => nodes.find((each) => each.term === wanted);
  const listed = inWorkingOrder(nodes.filter((each) => (input.queue ? each.matchesFilter : each.isSuggested)));
  const suggestion = nodeOf(term) ?? listed.at(Math.min(item, listed.length - 1)) ?? likeliest(nodes);
  const node = nodeOf(input.picked) ?? suggestion;
  const evidence = node && (await call('evidence', { protein: input.protein, term: node.term }));
  return { protein, listed, focus: suggestion?.term, node, evidence, hit: hit ?? undefined };
}

/**
 * In each aspect, the likely terms and then the doubtful ones, the rarest first. It says most about the protein, and
 * accepting it settles the general terms above it.
 */
function inWorkingOrder(nodes: TermNode[]): TermNode[] {
  return nodes.toSorted(
    (a, b) =>
      ASPECT_NAMES.indexOf(a.aspect) - ASPECT_NAMES.indexOf(b.aspect) ||
      Number(b.isLikely) - Number(a.isLikely) ||
      a.carriers - b.carriers ||
      b.term - a.term,
  );
}

/** For a protein with no suggestion: the best of its terms that say something, or else any. */
function likeliest(nodes: TermNode[]): TermNode | undefined {
  const telling = nodes.filter(({ isPermitted, isVague }) => isPermitted && !isVague);
  return telling.sort((a, b) => b.reconciled - a.reconciled).at(0) ?? nodes.at(0);
}
