import { sharedArray } from '../base/arrays.ts';
import type { Tally } from '../base/task.ts';
import type { ConstraintKind, TaxonFiles } from '../formats/ontology/taxa.ts';
import { parseTaxonId } from '../formats/text/identifiers.ts';
import { CELLULAR_ORGANISMS, domainOf, VIRUSES } from './domains.ts';
import { type Graph, markDescendants } from './graph.ts';
import type { Ontology } from './ontology.ts';

/** A term occurs only in, or never in, the organisms under any of `taxa`. */
export interface TaxonConstraint {
  term: number;
  kind: ConstraintKind;
  taxa: number[];
}

export function resolveConstraints(files: TaxonFiles, ontology: Ontology, tally: Tally): TaxonConstraint[] {
  const members = (target: string, within: string[]): (number | undefined)[] => {
    const union = within.includes(target) ? undefined : files.unions.get(target);
    return union ? union.flatMap((member) => members(member, [...within, target])) : [parseTaxonId(target)];
  };
  const constraints = new Map<string, TaxonConstraint>();
  for (const { goId, kind, target } of files.constraints) {
    const term = ontology.find(goId);
    const taxa = members(target, []);
    // A constraint on a retired id need not hold for the broader term that replaced it.
    if (term === undefined || ontology.terms[term].id !== goId) {
      tally.add('Taxon constraints not used, because the ontology lacks their term');
    } else if (taxa.every((taxon) => taxon !== undefined)) {
      constraints.set(`${term} ${kind} ${taxa}`, { term, kind, taxa });
    } else {
      tally.add(
        'Taxon constraints not used, because their union of taxa is undefined (add go-taxon-groupings.obo)',
        target,
      );
    }
  }
  return [...constraints.values()];
}

/** Marks the terms that an organism cannot have. `lineage` includes the organism itself. */
export function forbiddenTerms(graph: Graph, constraints: TaxonConstraint[], lineage: number[]): Uint8Array {
  const forbidden = sharedArray<Uint8Array>(Uint8Array, graph.aspects.length);
  for (const { term } of violatedBy(constraints, lineage)) forbidden[term] = 1;
  return markDescendants(graph.parents, forbidden);
}

/**
 * Sequences of no domain may come from any organism, so nothing is ruled out. GO limits most processes to cellular
 * organisms, although viruses have genes for replication and translation, so that limit binds nobody.
 */
export function violatedBy(constraints: TaxonConstraint[], lineage: number[]): TaxonConstraint[] {
  const domain = domainOf(lineage);
  if (domain === undefined) return [];
  const ancestors = new Set([1, ...lineage]);
  if (domain !== VIRUSES) ancestors.add(CELLULAR_ORGANISMS);
  return constraints.filter(({ kind, taxa }) => {
    const isWithin = taxa.some((taxon) => ancestors.has(taxon));
    return kind === 'never' ? isWithin : !isWithin && !taxa.includes(CELLULAR_ORGANISMS);
  });
}
