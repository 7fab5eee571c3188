// What can be cited for a protein's terms. The export policy, With/From and the evidence panel all read it.

import { SUPPORT, supportOfCode } from '../../contract/evidence.ts';
import { findSorted, type Lists, listAt, range, sharedArray, toLists } from '../base/arrays.ts';
import { type Annotation, positiveTerms } from '../ontology/annotation-set.ts';
import { AncestorWalker, type Graph } from '../ontology/graph.ts';
import type { Predictions } from '../reconcile/protein-scores.ts';
import type { Hit } from '../search/hits.ts';

/** A reference protein that the search has aligned. */
export interface AlignmentEvidence extends Omit<Hit, 'target'> {
  kind: 'alignment';
  donor: number;
}

/** An annotated protein that is near by some other measure, such as a lab's own data. */
export interface NeighbourEvidence {
  kind: 'neighbour';
  donor: number;
}

export type Evidence = AlignmentEvidence | NeighbourEvidence;

export function identityOf(evidence: Evidence): number {
  return evidence.kind === 'alignment' ? evidence.identities / evidence.length : 0;
}

/** What the reference proteins are annotated with. */
export interface DonorTerms {
  graph: Graph;
  /** For each protein, its direct positive terms. */
  terms: Lists;
  /** Parallel to the items of `terms`: the strongest record of each, as a position in `SUPPORTS`. */
  supports: Uint8Array;
}

export function donorTermsOf(graph: Graph, donors: Annotation[][]): DonorTerms {
  const terms = toLists(donors.map(positiveTerms));
  const supports = sharedArray<Uint8Array>(Uint8Array, terms.items.length);
  donors.forEach((annotations, donor) => {
    const own = listAt(terms, donor);
    for (const { term, evidence, isNegated } of annotations) {
      if (isNegated) continue;
      const at = terms.starts[donor] + findSorted(own, term);
      supports[at] = Math.max(supports[at], SUPPORT[supportOfCode(evidence)]);
    }
  });
  return { graph, terms, supports };
}

/**
 * A donor's terms that the organism can have, from one kind of record or from all. A forbidden term passes nothing
 * on, not even its ancestors: that a homolog is mitochondrial does not place a bacterium's protein in the cytoplasm.
 */
export function transferable(
  { terms, supports }: DonorTerms,
  donor: number,
  forbidden: Uint8Array,
  kind?: number,
): number[] {
  const kept: number[] = [];
  for (let at = terms.starts[donor]; at < terms.starts[donor + 1]; at++)
    if ((kind === undefined || supports[at] === kind) && !forbidden[terms.items[at]]) kept.push(terms.items[at]);
  return kept;
}

/** Returns the function that finds what each of a protein's terms rests on, reusing its working memory. */
export function supportFinder(
  donors: DonorTerms,
): (evidence: Evidence[], terms: Int32Array, forbidden: Uint8Array) => Pick<Predictions, 'support' | 'identity'> {
  const { parents, aspects } = donors.graph;
  const { starts, items } = donors.terms;
  const [supportOf, identityByTerm] = [new Uint8Array(aspects.length), new Float32Array(aspects.length)];
  const walker = new AncestorWalker(donors.graph);
  return (evidence, terms, forbidden) => {
    const direct: number[] = [];
    for (const each of evidence) {
      for (let at = starts[each.donor]; at < starts[each.donor + 1]; at++) {
        const term = items[at];
        if (forbidden[term]) continue;
        supportOf[term] = Math.max(supportOf[term], donors.supports[at]);
        identityByTerm[term] = Math.max(identityByTerm[term], identityOf(each));
        direct.push(term);
      }
    }
    const carried = walker.closure(direct);
    for (let i = carried.length - 1; i >= 0; i--) {
      const term = carried[i];
      for (let edge = parents.starts[term]; edge < parents.starts[term + 1]; edge++) {
        const parent = parents.items[edge];
        supportOf[parent] = Math.max(supportOf[parent], supportOf[term]);
        identityByTerm[parent] = Math.max(identityByTerm[parent], identityByTerm[term]);
      }
    }
    const found = { support: new Uint8Array(terms.length), identity: new Float16Array(terms.length) };
    for (let i = 0; i < terms.length; i++) {
      if (supportOf[terms[i]] === SUPPORT.none) continue;
      found.support[i] = supportOf[terms[i]];
      found.identity[i] = identityByTerm[terms[i]];
    }
    for (let i = 0; i < carried.length; i++) supportOf[carried[i]] = identityByTerm[carried[i]] = 0;
    return found;
  };
}

/** One protein's scores, with what can be cited for them. */
export interface PredictedProtein {
  predictions: Predictions;
  /** Best first. */
  evidence: Evidence[];
  /** The network's hidden layer, by which a term without evidence finds its nearest exemplars. */
  embedding?: Uint8Array;
}

/** For each protein, the terms that it has from an experiment. */
export function experimentalTerms({ terms, supports }: DonorTerms): Lists {
  return toLists(
    range(terms.starts.length - 1).map((donor) =>
      listAt(terms, donor).filter((_, i) => supports[terms.starts[donor] + i] === SUPPORT.experiment),
    ),
  );
}
