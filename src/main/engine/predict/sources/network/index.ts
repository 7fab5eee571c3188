// The network of Duong et al.: it reads the sequence and the lineage, and then again with the homologs' terms.

import { joined } from '../../../base/arrays.ts';
import { logit } from '../../../base/logistic.ts';
import { packSequences, sequenceAt } from '../../../search/sequences.ts';
import { type EvidenceSource, findingOf, LOG_ODDS_SCALE, type NamedWeights } from '../../source.ts';
import { esm } from '../esm/index.ts';
import { homology } from '../homology/index.ts';
import { lineage } from '../lineage/index.ts';
import { homologTermReader } from './homolog-terms.ts';
import { inferNetwork, NETWORK_JOBS, type NetworkJobs } from './inference.ts';
import type { NetworkOutput } from './jobs.ts';
import { outputNumbers } from './labels.ts';
import { trainReferenceNetworks } from './reference-networks.ts';

/** Without a hit, a term is scored only if the network reaches this. */
const MIN_LOG_ODDS = logit(0.012);

const FEATURES = { isInNetwork: [], network: [], networkWithHomologs: ['homology'] };

export const network: EvidenceSource<NamedWeights, undefined, NetworkOutput, keyof typeof FEATURES, NetworkJobs> = {
  name: 'network',
  features: FEATURES,
  scores: {
    network: { title: 'Network', meaning: 'From the sequence and the lineage alone. It knows only common terms' },
    networkWithHomologs: {
      title: 'With homologs',
      meaning: "The same network, when it also reads the homologs' terms",
    },
  },
  jobs: NETWORK_JOBS,

  train: trainReferenceNetworks,
  save: ({ weights }) => ({ weights }),
  load: (stored) => stored.weights(),
  prepare: async () => undefined,

  examine(weights, _prepared, { sequences, proteins }, { donors, device }) {
    const packed = packSequences(sequences);
    const read = homologTermReader(donors);
    const inputs = proteins.map((protein, i) => {
      const { hits, weakHits } = findingOf(homology, protein);
      return {
        residues: sequenceAt(packed, i),
        extras: joined([findingOf(esm, protein)?.embedding ?? new Float32Array(), findingOf(lineage, protein).clades]),
        homologs: read([...hits, ...weakHits], protein.forbidden),
      };
    });
    return inferNetwork(device, weights, inputs);
  },

  describer(_weights, { graph, commonTerms }, uses) {
    const outputOf = outputNumbers(graph, commonTerms);
    return ({ alone, withHomologs }) => {
      const second = uses('networkWithHomologs') ? withHomologs : alone;
      const candidates: number[] = [];
      for (let output = 0; output < commonTerms.length; output++)
        if (alone[output] >= MIN_LOG_ODDS || second[output] >= MIN_LOG_ODDS) candidates.push(commonTerms[output]);
      return {
        candidates,
        write(terms, out) {
          for (let i = 0; i < terms.length; i++) {
            const output = outputOf[terms[i]];
            if (output < 0) continue;
            out.isInNetwork[i] = 1;
            out.network[i] = LOG_ODDS_SCALE * alone[output];
            out.networkWithHomologs[i] = LOG_ODDS_SCALE * withHomologs[output];
          }
        },
        score: (name, term) =>
          outputOf[term] < 0 ? Number.NaN : (name === 'network' ? alone : withHomologs)[outputOf[term]],
      };
    };
  },

  cite: ({ embedding }) => ({ embedding }),
};
