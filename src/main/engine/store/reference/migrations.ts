// A reference's folder is never changed, so each step says how an older one is read as the next version.

import { SUPPORT } from '../../../contract/evidence.ts';
import { sharedArray } from '../../base/arrays.ts';
import type { Graph } from '../../ontology/graph.ts';
import { totalInformation } from '../../ontology/term-counts.ts';
import type { Arrays } from '../../predict/source.ts';
import type { Db } from '../database.ts';
import { termCountsOf } from './arrays.ts';

interface ReferenceMigration {
  manifest(old: Record<string, unknown>): Record<string, unknown>;
  /** Temporary views take the place of the file's tables, for this connection only. */
  store(db: Db): void;
  arrays(old: Arrays, graph: Graph): Arrays;
}

const FEATURES_OF_MODEL_1 = `blend frequency relatedFrequency isInNetwork network networkWithHomologs directShare
  weakShare isFunction isProcess isComponent length topBits topSimilarity annotatedHits annotatedBits
  annotatedSimilarity annotatedKinship isCarried share squaredShare sharpShare kinShare carriers carrierBits
  carrierRank carrierSimilarity carrierIdentity carrierCoverage carrierKinship`.split(/\s+/);

const to2: ReferenceMigration = {
  manifest: (old) => ({
    ...old,
    model: {
      version: 1,
      sources: ['lineage', 'homology', ...(old.proteinModel ? ['esm'] : []), 'network'],
      features: FEATURES_OF_MODEL_1,
      arrays: ['index.safetensors', ...(old.proteinModel ? ['model-scales.safetensors'] : [])],
    },
  }),
  store: (db) =>
    db.exec(`
      CREATE TEMP VIEW term_text AS SELECT id, name, definition, '' AS ec FROM main.term_text;
      CREATE TEMP VIEW taxon AS SELECT id, parent, name, lineage, genetic_code, 0 AS merged FROM main.taxon;
      CREATE TEMP VIEW donor AS SELECT id, fasta_id, xref, name, organism, '' AS gene, '' AS ec, (
        SELECT json_group_array(json_array(term, relation, evidence, negated)) FROM donor_annotation WHERE donor = id
      ) AS annotations FROM main.donor;`),
  arrays(old, graph) {
    const none = new Int32Array();
    // Model 1 has no feature that reads these.
    const unused = sharedArray<Float32Array>(Float32Array, graph.aspects.length);
    return {
      ...old,
      // Format 1 kept experiments only, and searched every protein.
      termSupports: sharedArray<Uint8Array>(Uint8Array, old.terms.length).fill(SUPPORT.experiment),
      experimentalDonors: Int32Array.of(old.termStarts.length - 1),
      representatives: none,
      experimentTermStarts: old.speciesTermStarts,
      experimentTerms: old.speciesTerms,
      experimentCounts: old.speciesCounts,
      information: totalInformation(graph, termCountsOf(old)),
      activities: none,
      processes: none,
      accretion: unused,
      experimentalShares: unused,
      offered: unused,
      confirmed: unused,
    };
  },
};

export const REFERENCE_MIGRATIONS = [to2];

export function stepsFrom(version: number): ReferenceMigration[] {
  return REFERENCE_MIGRATIONS.slice(version - 1);
}
