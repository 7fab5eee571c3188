// How a protein's scores and suggestions are stored. The workers pack them.

import type { ProteinResult, Reconciled } from '../../curation/protein-result.ts';
import type { Suggestions } from '../../curation/suggestions.ts';
import { type Predictions, type ProteinScores, unsupportedPredictions } from '../../reconcile/protein-scores.ts';
import { compressColumns, packColumns, unpackColumns, unshuffleColumns } from './columns.ts';
import { type PackedEvidence, packEvidence } from './evidence.ts';

/** How many low bytes of each column are random. */
const NOISE = { predicted: 3, likelihood: 1, cascade: 1, network: 1, networkWithHomologs: 1 };

export const SELECT_SCORES =
  'SELECT expand(terms), scores FROM predictions JOIN reconciled USING (protein) WHERE protein = ?';
export type ScoreBlobs = [predictions: Buffer, reconciled: Buffer];

export interface PackedReconciled {
  reconciled: Uint8Array;
  suggestions: Uint8Array;
}

export interface PackedResult extends PackedReconciled, PackedEvidence, Pick<ProteinResult, 'edges' | 'violatedEdges'> {
  predictions: Uint8Array;
  embedding: Uint8Array;
}

export function packResult(result: ProteinResult): PackedResult {
  const { predictions, evidence, embedding = new Uint8Array(), edges, violatedEdges } = result;
  return {
    ...packReconciled(predictions, result),
    ...packEvidence(evidence),
    predictions: packPredictions(predictions),
    embedding,
    edges,
    violatedEdges,
  };
}

export function packPredictions({ terms, bySource, ...columns }: Predictions): Buffer {
  const steps = new Int32Array(terms.length);
  for (let i = 0; i < terms.length; i++) steps[i] = terms[i] - (i > 0 ? terms[i - 1] : 0);
  return compressColumns({ steps, ...columns, ...bySource }, NOISE);
}

export function packReconciled({ predicted }: Predictions, { reconciled, suggestions }: Reconciled): PackedReconciled {
  return { reconciled: packChanges(predicted, reconciled), suggestions: packSuggestions(suggestions) };
}

/** Most reconciled scores equal the predicted ones. A bit for each term marks those that do not, and they follow. */
export function packChanges(predicted: Float32Array, reconciled: Float32Array): Buffer {
  const blob = Buffer.alloc(Math.ceil(predicted.length / 8) + reconciled.byteLength);
  let at = blob.length - reconciled.byteLength;
  for (let i = 0; i < predicted.length; i++) {
    if (Object.is(reconciled[i], predicted[i])) continue;
    blob[i >> 3] |= 1 << (i & 7);
    at = blob.writeFloatLE(reconciled[i], at);
  }
  return blob.subarray(0, at);
}

/** A protein that was set aside has no blobs. */
export function unpackScores(blobs: ScoreBlobs | undefined): ProteinScores {
  if (!blobs)
    return { ...unsupportedPredictions(new Int32Array(), new Float32Array()), reconciled: new Float32Array() };
  const { steps: terms, predicted, support, identity, likelihood, cascade, ...bySource } = unshuffleColumns(blobs[0]);
  for (let i = 1; i < terms.length; i++) terms[i] += terms[i - 1];
  const [reconciled, changes] = [predicted.slice(), blobs[1]];
  for (let i = 0, at = Math.ceil(terms.length / 8); i < terms.length; i++) {
    if (!(changes[i >> 3] & (1 << (i & 7)))) continue;
    reconciled[i] = changes.readFloatLE(at);
    at += 4;
  }
  return { terms, predicted, reconciled, support, identity, likelihood, cascade, bySource } as ProteinScores;
}

export function packSuggestions(suggestions: Suggestions): Buffer {
  return packColumns({ ...suggestions });
}

export function unpackSuggestions(blob: Buffer | null): Suggestions {
  const none = new Float32Array();
  const empty = { terms: new Int32Array(), predicted: none, reconciled: none, identity: none, roles: new Uint8Array() };
  return blob ? { ...empty, ...unpackColumns(blob) } : empty;
}
