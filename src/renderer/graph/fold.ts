import { DEFAULT_THRESHOLD, LEAST_SHOWN_SCORE, NOTABLE_CHANGE } from '../../main/contract/review.ts';
import type { TermNode } from '../../main/contract/views.ts';

export const SCOPES = ['focus', 'aspect', 'all'] as const;
export type Scope = (typeof SCOPES)[number];

/** Less than this may not show in two decimals. */
const LEAST_VIOLATION = 0.01;

/** `child` and `parent` are positions in the protein's nodes. */
export interface Link {
  child: number;
  parent: number;
  relation: 'is_a' | 'part_of' | 'folded';
  /** Terms folded away on the shortest path. */
  hidden: number;
  isViolated: boolean;
}

export interface FoldedGraph {
  /** Ascending positions in the protein's nodes. */
  shown: number[];
  links: Link[];
}

/** For each node reached upwards from `start`, its distance. Stops at the nodes that `stopsAt` names. */
export function ancestorDistances(nodes: TermNode[], start: number, stopsAt?: Set<number>): Map<number, number> {
  const distances = new Map([[start, 0]]);
  for (const [node, distance] of distances) {
    if (node !== start && stopsAt?.has(node)) continue;
    for (const { index } of nodes[node].parents) if (!distances.has(index)) distances.set(index, distance + 1);
  }
  return distances;
}

/** Keeps the terms that matter most around `focus`, and joins them across the rest. */
export function foldGraph(nodes: TermNode[], focus: number, scope: Scope, budget: number): FoldedGraph {
  const ancestors = ancestorDistances(nodes, focus);
  const depthBelow = new Map([[focus, 0]]);
  for (let i = focus + 1; i < nodes.length; i++) {
    const depths = nodes[i].parents.map(({ index }) => depthBelow.get(index) ?? Number.POSITIVE_INFINITY);
    if (Number.isFinite(Math.min(...depths))) depthBelow.set(i, Math.min(...depths) + 1);
  }
  const importance = (i: number): number => {
    const node = nodes[i];
    const best = Math.max(node.predicted ?? 0, node.reconciled);
    const change = Math.abs((node.predicted ?? node.reconciled) - node.reconciled);
    const distance = ancestors.get(i) ?? depthBelow.get(i);
    if (i === focus) return 100;
    if (node.aspect !== nodes[focus].aspect || (distance === undefined && scope === 'focus')) return 0;
    const isPooled =
      distance !== undefined &&
      change >= LEAST_VIOLATION / 2 &&
      Math.abs(node.reconciled - nodes[focus].reconciled) < 1e-6;
    if (!ancestors.has(i) && !isPooled && !node.isSuggested && !node.isKnown && best < LEAST_SHOWN_SCORE) return 0;
    const nearness = distance === undefined ? 0 : (ancestors.has(i) ? 4 : 4 * best) / distance;
    // The root is never left out, and from a whole aspect no suggestion either.
    if (node.parents.length === 0 || (node.isSuggested && scope !== 'focus')) return 50 + best;
    const moved = change >= NOTABLE_CHANGE && best >= DEFAULT_THRESHOLD / 2 ? 1 + 5 * change : 0;
    return (
      best / 10 +
      nearness +
      moved +
      (isPooled ? 3 + 30 * change : 0) +
      (node.isSuggested ? 3 : 0) +
      (node.isKnown ? 0.5 : 0)
    );
  };
  const ranked = nodes.map((_, i) => [i, importance(i)]).filter(([, weight]) => weight > 0);
  const shown = ranked
    .sort((a, b) => b[1] - a[1])
    .slice(0, budget)
    .map(([i]) => i)
    .sort((a, b) => a - b);
  return { shown, links: linkAcross(nodes, new Set(shown)) };
}

function linkAcross(nodes: TermNode[], shown: Set<number>): Link[] {
  const above = new Map([...shown].map((node) => [node, ancestorDistances(nodes, node)]));
  return [...shown].flatMap((child) => {
    const nearest = [...ancestorDistances(nodes, child, shown)].filter(([node]) => node !== child && shown.has(node));
    // A folded link that other links already imply is only clutter.
    const isImplied = (parent: number): boolean =>
      nearest.some(([other]) => other !== parent && above.get(other)?.has(parent));
    return nearest
      .filter(([parent, distance]) => distance === 1 || !isImplied(parent))
      .map(([parent, distance]): Link => {
        const relation = nodes[child].parents.find(({ index }) => index === parent)?.relation ?? 'folded';
        const isViolated = (nodes[child].predicted ?? 0) - (nodes[parent].predicted ?? 1) >= LEAST_VIOLATION;
        return { child, parent, relation, hidden: distance - 1, isViolated };
      });
  });
}
