// Orders a reference's proteins, and decides which of them the search need not see.

import { SUPPORT, supportOfCode } from '../../../contract/evidence.ts';
import { findSorted, range } from '../../base/arrays.ts';
import { pacer, startStage, type Task } from '../../base/task.ts';
import type { Annotation } from '../../ontology/annotation-set.ts';
import { Ancestry } from '../../ontology/graph.ts';
import { type Ontology, PLAIN_BINDING } from '../../ontology/ontology.ts';
import { findRepresentatives } from '../../search/redundancy.ts';
import { packSequences } from '../../search/sequences.ts';
import type { ReferenceProtein } from './inputs.ts';

/** Aligning longer ones whole would take too much memory. */
const MAX_REDUNDANT_LENGTH = 10_000;

export interface ArrangedDonors {
  /** Those with experiments, then the others that are searched, then the redundant. */
  proteins: ReferenceProtein[];
  experimental: number;
  searched: number;
  /** For each redundant protein, the searched one that stands for it. */
  representatives: Int32Array;
}

const strengthOf = ({ evidence }: Annotation): number => SUPPORT[supportOfCode(evidence)];

/**
 * A protein without experiments is redundant if a near-identical one has all its terms, on evidence at least as
 * strong. Hundreds of such orthologs would otherwise fill a hit list.
 */
export async function arrangeDonors(all: ReferenceProtein[], ontology: Ontology, task: Task): Promise<ArrangedDonors> {
  const ancestry = new Ancestry(ontology.graph);
  const teaches = teachingFilter(ontology);
  const ranked = all.map((protein) => {
    const records = protein.annotations.filter(teaches);
    return { protein, records, strength: Math.max(0, ...records.map(strengthOf)) };
  });
  const detail = ({ name, taxon }: ReferenceProtein): number => Number(taxon !== 0) + Number(name !== '');
  ranked.sort(
    (a, b) =>
      b.strength - a.strength ||
      (a.strength === SUPPORT.experiment
        ? 0
        : detail(b.protein) - detail(a.protein) || b.records.length - a.records.length),
  );
  const experimental = ranked.filter(({ strength }) => strength === SUPPORT.experiment).length;
  const mayReplace = (kept: number, other: number): boolean =>
    other >= experimental &&
    ranked[other].protein.sequence.length <= MAX_REDUNDANT_LENGTH &&
    !ranked[other].protein.annotations.some(({ isNegated }) => isNegated) &&
    ranked[other].records.every((record) =>
      ranked[kept].records.some(
        (own) => ancestry.isAtOrAbove(record.term, own.term) && strengthOf(own) >= strengthOf(record),
      ),
    );
  const advance = startStage(task, 'Finding near-identical proteins', ranked.length);
  const pause = pacer(task);
  const found = await findRepresentatives(
    packSequences(ranked.map(({ protein }) => protein.sequence)),
    mayReplace,
    (done) => {
      advance(done);
      return pause();
    },
  );
  const [searched, redundant] = [true, false].map((isKept) =>
    range(found.length).filter((i) => found[i] < 0 === isKept),
  );
  return {
    proteins: [...searched, ...redundant].map((i) => ranked[i].protein),
    experimental,
    searched: searched.length,
    representatives: Int32Array.from(redundant, (i) => findSorted(searched, found[i])),
  };
}

/** Tells the records that a model may learn from. Bare binding and protein binding say nothing of a protein. */
export function teachingFilter(ontology: Ontology): (record: Annotation) => boolean {
  const bare = PLAIN_BINDING.map((id) => ontology.find(id));
  return ({ term, isNegated }) => !isNegated && !bare.includes(term);
}
