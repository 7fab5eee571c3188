import { selfTest } from '../compute/self-test.ts';
import { suggest } from '../curation/suggestions.ts';
import { localParents } from '../ontology/graph.ts';
import { type EvidenceModel, evidenceGatherer, type ProteinInput } from '../predict/evidence.ts';
import { type FusionWeights, fitFusion, fuse, fusionExamples } from '../predict/fusion.ts';
import type * as network from '../predict/network-jobs.ts';
import { reconcileProtein } from '../reconcile/protein-scores.ts';
import { searchJobs } from '../search/search.ts';
import type { ProteinResult } from '../store/project-draft.ts';

interface ScoreJob {
  model: EvidenceModel;
  fusion: FusionWeights;
  forbidden: Uint8Array;
  bars: Uint8Array;
  proteins: ProteinInput[];
}

function scoreProteins({ model, fusion, forbidden, bars, proteins }: ScoreJob): ProteinResult[] {
  const gather = evidenceGatherer(model);
  return proteins.map((protein) => {
    const evidence = gather(protein);
    const scores = reconcileProtein(model.graph, evidence, fuse(model.graph, evidence, fusion), forbidden);
    const parents = localParents(model.graph, scores.terms);
    let violatedEdges = 0;
    scores.predicted.forEach((score, i) => {
      for (let edge = parents.starts[i]; edge < parents.starts[i + 1]; edge++) {
        if (score > scores.predicted[parents.items[edge]]) violatedEdges++;
      }
    });
    const suggestions = suggest(scores, parents, protein.hits, bars, model.frequencies);
    return { scores, suggestions, edges: parents.items.length, violatedEdges };
  });
}

// TensorFlow.js is loaded only by the workers that need it.
const runNetwork: typeof network.runNetwork = async (job) =>
  (await import('../predict/network-jobs.ts')).runNetwork(job);
const trainNetwork: typeof network.trainNetwork = async (job) =>
  (await import('../predict/network-jobs.ts')).trainNetwork(job);

/** Everything that a worker can be asked to do. */
export const jobs = { ...searchJobs, selfTest, runNetwork, trainNetwork, fusionExamples, fitFusion, scoreProteins };
export type EngineJobs = typeof jobs;
