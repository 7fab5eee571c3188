// How a protein's scores, suggestions and evidence are stored.

import type { Reconciled } from '../../curation/protein-result.ts';
import type { Suggestions } from '../../curation/suggestions.ts';
import type { Evidence } from '../../predict/evidence.ts';
import { type Predictions, type ProteinScores, unsupportedPredictions } from '../../reconcile/protein-scores.ts';
import { packColumns, unpackColumns } from './columns.ts';

/** In the order of the `evidence` table. */
const ALIGNMENT_FIELDS = [
  'bits',
  'expect',
  'identities',
  'length',
  'queryStart',
  'queryEnd',
  'targetStart',
  'targetEnd',
  'targetLength',
  'cigar',
] as const;

export const SELECT_EVIDENCE = `SELECT kind, donor, bits, expect, identities, length, query_start AS queryStart,
  query_end AS queryEnd, donor_start AS targetStart, donor_end AS targetEnd, donor_length AS targetLength, cigar
  FROM evidence WHERE protein = ? ORDER BY rank`;

export function evidenceRow(protein: number, rank: number, evidence: Evidence): unknown[] {
  const alignment = ALIGNMENT_FIELDS.map((field) => (evidence.kind === 'alignment' ? evidence[field] : null));
  return [protein, rank, evidence.kind, evidence.donor, ...alignment];
}

export function packPredictions({ bySource, ...columns }: Predictions): Buffer {
  return packColumns({ ...columns, ...bySource });
}

export function packReconciled({ reconciled }: Pick<Reconciled, 'reconciled'>): Buffer {
  return packColumns({ reconciled });
}

/** A protein that was set aside has no blobs. */
export function unpackScores(blobs: [predictions: Buffer, reconciled: Buffer] | undefined): ProteinScores {
  if (!blobs)
    return { ...unsupportedPredictions(new Int32Array(), new Float32Array()), reconciled: new Float32Array() };
  const { terms, predicted, support, identity, likelihood, cascade, ...bySource } = unpackColumns(blobs[0]);
  const { reconciled } = unpackColumns(blobs[1]);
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
