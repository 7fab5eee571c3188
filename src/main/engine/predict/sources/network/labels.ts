import { type Lists, listAt, range, toLists } from '../../../base/arrays.ts';
import { AncestorWalker, type Graph } from '../../../ontology/graph.ts';
import type { Sequences } from '../../../search/sequences.ts';
import type { DonorTerms } from '../../evidence.ts';

/** By term: its place among the network's terms, or -1. */
export function outputNumbers(graph: Graph, outputTerms: Int32Array): Int32Array {
  const outputOf = new Int32Array(graph.aspects.length).fill(-1);
  for (let output = 0; output < outputTerms.length; output++) outputOf[outputTerms[output]] = output;
  return outputOf;
}

export interface LabelledProteins {
  sequences: Sequences;
  /** For each protein, the network outputs that it carries. */
  labels: Lists;
  /** For each protein, a bit for each aspect that it is annotated in. Other aspects are unknown, not negative. */
  knownAspects: Uint8Array;
  outputAspects: Uint8Array;
  importance: Float32Array;
}

export function labelProteins(
  donors: Pick<DonorTerms, 'graph' | 'terms'>,
  sequences: Sequences,
  outputTerms: Int32Array,
  importance: Float32Array,
): LabelledProteins {
  const { aspects } = donors.graph;
  const walker = new AncestorWalker(donors.graph);
  const outputOf = outputNumbers(donors.graph, outputTerms);
  const proteins = range(importance.length);
  const outputsOf = (protein: number): Int32Array =>
    walker
      .visit(listAt(donors.terms, protein))
      .map((term) => outputOf[term])
      .filter((output) => output >= 0);
  return {
    sequences,
    importance,
    labels: toLists(proteins.map(outputsOf)),
    knownAspects: Uint8Array.from(proteins, (each) =>
      listAt(donors.terms, each).reduce((bits, term) => bits | (1 << aspects[term]), 0),
    ),
    outputAspects: Uint8Array.from(outputTerms, (term) => aspects[term]),
  };
}
