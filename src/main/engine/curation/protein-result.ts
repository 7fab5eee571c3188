import type { MethodName } from '../../contract/methods.ts';
import { type Graph, localParents } from '../ontology/graph.ts';
import { type Predictions, reconcileHolding } from '../reconcile/protein-scores.ts';
import type { TermFacts } from '../reconcile/reconcile.ts';
import { type SuggestionRules, type Suggestions, suggest } from './suggestions.ts';

/** All that turns predictions into what a curator reviews. Workers receive it without a copy. */
export interface Reconciling extends SuggestionRules {
  method: MethodName;
  graph: Graph;
  facts: TermFacts;
  forbidden: Uint8Array;
}

/** A protein's predictions, and the identity of each of its hits. */
export interface PredictedProtein {
  predictions: Predictions;
  identities: number[];
  /** The terms that outside evidence suggests. */
  claimed?: number[];
}

/** The part of a protein's record that depends on the method. */
export interface Reconciled {
  reconciled: Float32Array;
  suggestions: Suggestions;
}

/** In full precision, with the taxon's forbidden terms at zero. */
export function reconcileForTaxon(
  context: Pick<Reconciling, 'method' | 'graph' | 'facts' | 'forbidden'>,
  predictions: Predictions,
): Float64Array {
  const { method, graph, facts, forbidden } = context;
  const { terms } = predictions;
  return reconcileHolding(method, predictions, localParents(graph, terms), facts, (i) =>
    forbidden[terms[i]] ? 0 : undefined,
  );
}

export function reconcileProtein(
  context: Reconciling,
  { predictions, identities, claimed }: PredictedProtein,
): Reconciled {
  const reconciled = new Float32Array(reconcileForTaxon(context, predictions));
  return {
    reconciled,
    suggestions: suggest(
      { ...predictions, reconciled },
      localParents(context.graph, predictions.terms),
      identities,
      context,
      claimed,
    ),
  };
}

export interface ProteinResult extends Reconciled {
  predictions: Predictions;
  edges: number;
  violatedEdges: number;
}

export function finishProtein(context: Reconciling, protein: PredictedProtein): ProteinResult {
  const { predictions } = protein;
  return { predictions, ...reconcileProtein(context, protein), ...countEdges(context.graph, predictions) };
}

function countEdges(graph: Graph, { terms, predicted }: Predictions): { edges: number; violatedEdges: number } {
  const parents = localParents(graph, terms);
  let violatedEdges = 0;
  for (let i = 0; i < terms.length; i++) {
    for (let edge = parents.starts[i]; edge < parents.starts[i + 1]; edge++)
      if (predicted[i] > predicted[parents.items[edge]]) violatedEdges++;
  }
  return { edges: parents.items.length, violatedEdges };
}
