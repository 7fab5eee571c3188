// Terms that are too general to be worth an unreviewed row.

import { sharedArray } from '../base/arrays.ts';
import { AncestorWalker } from '../ontology/graph.ts';
import type { Ontology } from '../ontology/ontology.ts';
import type { TermCounts } from '../ontology/term-counts.ts';

/** By aspect, the bits that a broad term needs. DNA binding holds 3.2, and is often all that is known of a protein. */
const MIN_BITS = [3, 3.5, 0];
/** A common term with fewer descendants, such as ATP binding, is as specific as GO gets. */
const MIN_DESCENDANTS = 100;
/** A term that fewer of its carriers have as their most specific only groups others, as "organelle subcompartment" does. */
const MIN_OWN_USE = 0.001;
const MIN_CARRIERS_TO_TELL = 200;

/** These say nothing in any reference. */
const ALWAYS_VAGUE = new Set([
  'GO:0003824', // catalytic activity
  'GO:0140096', // catalytic activity, acting on a protein
  'GO:0140640', // catalytic activity, acting on a nucleic acid
  'GO:0036094', // small molecule binding
  'GO:0043167', // ion binding
  'GO:0097159', // organic cyclic compound binding
  'GO:1901363', // heterocyclic compound binding
  'GO:0009987', // cellular process
  'GO:0008152', // metabolic process
  'GO:0009058', // biosynthetic process
  'GO:0050896', // response to stimulus
  'GO:0065007', // biological regulation
  'GO:0110165', // cellular anatomical entity
  'GO:0005622', // intracellular anatomical structure
  'GO:0043226', // organelle
  'GO:0043227', // membrane-bounded organelle
  'GO:0043228', // non-membrane-bounded organelle
  'GO:0043229', // intracellular organelle
  'GO:0043231', // intracellular membrane-bounded organelle
  'GO:0043232', // intracellular non-membrane-bounded organelle
  'GO:0031974', // membrane-enclosed lumen
  'GO:0043233', // organelle lumen
  'GO:0070013', // intracellular organelle lumen
  'GO:0071944', // cell periphery
]);

/** How the reference's proteins use each term. */
export interface TermUse {
  counts: TermCounts;
  /** The bits that a term holds with its ancestors. Zero where no protein carries it. */
  information: Float32Array;
}

/** By term. */
export function vagueTerms(ontology: Ontology, { information, counts }: TermUse): Uint8Array {
  const { graph, terms } = ontology;
  const walker = new AncestorWalker(graph);
  const descendants = new Int32Array(terms.length);
  for (let term = 0; term < terms.length; term++) {
    const above = walker.visit([term]);
    for (let i = 0; i < above.length; i++) descendants[above[i]]++;
  }
  const vague = sharedArray<Uint8Array>(Uint8Array, terms.length);
  for (let term = 0; term < terms.length; term++) {
    const bits = information[term] || Number.POSITIVE_INFINITY;
    const isBroad = descendants[term] > MIN_DESCENDANTS;
    const carriers = counts.carriers[term];
    const onlyGroups =
      carriers >= MIN_CARRIERS_TO_TELL && carriers - counts.withAnyChild[term] < MIN_OWN_USE * carriers;
    if (ALWAYS_VAGUE.has(terms[term].id) || onlyGroups || (isBroad && bits < MIN_BITS[graph.aspects[term]]))
      vague[term] = 1;
  }
  return vague;
}
