// Which decisions follow a project to new proteins or a new GO release, and which cannot.

import type { UpgradePreview } from '../../../contract/views.ts';
import { listAt } from '../../base/arrays.ts';
import type { Decision } from '../../curation/decisions.ts';
import { TermRules } from '../../curation/term-rules.ts';
import type { ProteinRecord } from '../../formats/sequences/protein-record.ts';
import { joinKey } from '../../formats/text/identifiers.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import type { OntologyTables } from '../../store/ontology-tables.ts';
import type { Review } from '../review/review.ts';

const SHOWN_CASES = 200;

export interface Destination {
  go: OntologyTables;
  ontology: Ontology;
  forbidden: Uint8Array;
  proteins: ProteinRecord[];
}

export interface UpgradePlan {
  /** For each old protein, the new ones with its sequence. */
  successors: number[][];
  carried: { decision: Decision; protein: number; term: number }[];
  /** `proteins` is empty where the protein is gone. */
  returned: { decision: Decision; proteins: number[]; terms: number[]; reason: string }[];
}

export function planUpgrade(old: Review, next: Destination): UpgradePlan {
  const { project } = old;
  const { successors, namesakes } = matchProteins(
    project.proteins.map((_, protein) => project.record(protein)),
    next.proteins,
  );
  const rules = new TermRules(next.ontology, next.forbidden);
  const isUsable = (term: number | undefined): term is number => term !== undefined && !rules.restrictionOf(term);
  const follow = (term: number): number | undefined => next.ontology.find(project.ontology.terms[term].id);
  const nearestAbove = (term: number): number[] =>
    [...listAt(project.ontology.graph.parents, term)].flatMap(
      (parent) => [follow(parent)].filter(isUsable)[0] ?? nearestAbove(parent),
    );
  const proposals = next.go.proposed();
  const plan: UpgradePlan = { successors, carried: [], returned: [] };
  for (const decision of old.history.allStanding()) {
    const same = successors[decision.protein];
    const term = decision.verdict === 'reconcile' ? 0 : follow(decision.term);
    const isRuledOut = term !== undefined && decision.verdict === 'accept' && next.forbidden[term] === 1;
    if (same.length > 0 && term !== undefined && !isRuledOut) {
      plan.carried.push(...same.map((protein) => ({ decision, protein, term })));
      continue;
    }
    const isInForce = decision.verdict === 'comment' || old.rulings(decision.protein).own(decision.term) === decision;
    if (!isInForce) continue;
    const proteins = same.length > 0 ? same : namesakes[decision.protein];
    const proposed = (
      term === undefined ? (proposals.get(project.ontology.terms[decision.term].id) ?? []) : [term]
    ).filter(isUsable);
    const ofTerm = isRuledOut
      ? 'GO now rules the term out for this taxon'
      : 'the term is obsolete or missing, with no single replacement';
    const reason =
      proteins.length === 0 ? 'the protein is gone' : same.length === 0 ? "the protein's sequence has changed" : ofTerm;
    plan.returned.push({
      decision,
      proteins,
      reason,
      terms: [...new Set(proposed.length > 0 ? proposed : nearestAbove(decision.term))],
    });
  }
  return plan;
}

/** A protein follows its sequence, under the same id if it can. Where there are no sequences, the id alone counts. */
function matchProteins(
  before: ProteinRecord[],
  after: ProteinRecord[],
): Record<'successors' | 'namesakes', number[][]> {
  const usable = [...after.keys()].filter((protein) => !after[protein].setAside);
  const index = (keyOf: (protein: ProteinRecord) => string | undefined): Map<string | undefined, number[]> =>
    Map.groupBy(usable, (protein) => keyOf(after[protein]));
  const [byId, bySequence, byGene] = [
    index(({ id }) => joinKey(id)),
    index(({ sequence }) => sequence),
    index(({ gene }) => gene),
  ];
  const kept = before.map(({ id, sequence }) =>
    (byId.get(joinKey(id)) ?? []).filter(
      (protein) => !sequence || !after[protein].sequence || after[protein].sequence === sequence,
    ),
  );
  // An identical copy that has kept its own id keeps its own decisions, and takes no others.
  const taken = new Set(kept.flat());
  return {
    successors: before.map(({ sequence }, i) =>
      kept[i].length > 0 || !sequence
        ? kept[i]
        : (bySequence.get(sequence) ?? []).filter((protein) => !taken.has(protein)),
    ),
    namesakes: before.map(
      ({ id, gene, sequence }) =>
        byId.get(joinKey(id)) ??
        (gene ? byGene.get(gene) : undefined) ??
        (sequence ? bySequence.get(sequence) : undefined) ??
        [],
    ),
  };
}

export function describePlan(
  { project }: Review,
  next: Destination,
  { carried, returned }: UpgradePlan,
): UpgradePreview {
  const { names } = next.go;
  const oldId = ({ term }: Decision): string => project.ontology.terms[term].id;
  const decisions = (some: typeof carried): number => new Set(some.map(({ decision }) => decision)).size;
  const orphaned = returned.filter(({ proteins }) => proteins.length === 0).length;
  return {
    proteins: next.proteins.length,
    carried: decisions(carried),
    renamed: decisions(
      carried.filter(
        ({ decision, term }) => decision.verdict !== 'reconcile' && next.ontology.terms[term].id !== oldId(decision),
      ),
    ),
    returned: returned.length - orphaned,
    orphaned,
    cases: returned.slice(0, SHOWN_CASES).map(({ decision, proteins, terms, reason }) => ({
      protein: project.proteins[decision.protein].fastaId,
      term: `${oldId(decision)} ${project.termNames[decision.term]}`,
      reason,
      suggested: proteins.length > 0 ? terms.map((term) => `${next.ontology.terms[term].id} ${names[term]}`) : [],
    })),
  };
}
