import type { MethodName } from '../../contract/methods.ts';
import { type Graph, localParents } from '../ontology/graph.ts';
import type { PredictedProtein } from '../predict/evidence.ts';
import { type Predictions, reconcileHolding } from '../reconcile/protein-scores.ts';
import type { TermFacts } from '../reconcile/reconcile.ts';
import { type SuggestionRules, type Suggestions, suggest } from './suggestions.ts';

/** All that turns predictions into what a curator reviews. Workers receive it without a copy. */
export interface ReconcileSettings extends SuggestionRules {
  method: MethodName;
  graph: Graph;
  facts: TermFacts;
  forbidden: Uint8Array;
}

/** The part of a protein's record that depends on the method. */
export interface Reconciled {
  reconciled: Float32Array;
  suggestions: Suggestions;
}

/** In full precision, with the taxon's forbidden terms at zero. */
export function reconcileForTaxon(
  settings: Pick<ReconcileSettings, 'method' | 'graph' | 'facts' | 'forbidden'>,
  predictions: Predictions,
): Float64Array {
  const { method, graph, facts, forbidden } = settings;
  const { terms } = predictions;
  return reconcileHolding(method, predictions, localParents(graph, terms), facts, (i) =>
    forbidden[terms[i]] ? 0 : undefined,
  );
}

/** The `claimed` terms are those that outside evidence suggests. */
export function reconcileProtein(
  settings: ReconcileSettings,
  predictions: Predictions,
  claimed?: number[],
): Reconciled {
  const reconciled = new Float32Array(reconcileForTaxon(settings, predictions));
  const parents = localParents(settings.graph, predictions.terms);
  return { reconciled, suggestions: suggest({ ...predictions, reconciled }, parents, settings, claimed) };
}

export interface ProteinResult extends PredictedProtein, Reconciled {
  edges: number;
  violatedEdges: number;
}

export function finishProtein(settings: ReconcileSettings, protein: PredictedProtein): ProteinResult {
  const { predictions } = protein;
  return { ...protein, ...reconcileProtein(settings, predictions), ...countEdges(settings.graph, predictions) };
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
