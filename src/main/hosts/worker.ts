import { jobs } from '../engine/service/jobs.ts';

export const {
  maskSequences,
  findChains,
  findHits,
  selfTest,
  runNetwork,
  trainNetwork,
  fusionExamples,
  fitFusion,
  scoreProteins,
} = jobs;
