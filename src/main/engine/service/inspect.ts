import type { InputReport, Organism, ReferenceSummary } from '../../contract/views.ts';
import { sum } from '../base/arrays.ts';
import type { Task } from '../base/task.ts';
import { readFasta } from '../formats/fasta.ts';
import { parseDescription } from '../formats/identifiers.ts';
import { fileSource } from '../formats/lines.ts';
import { Reference } from '../store/reference.ts';
import { findLineage, searchTaxa } from '../store/taxon-tables.ts';
import { threadCount } from './workers.ts';

/** Rounded up from the benchmark, to suit a laptop. Seconds on one core; sizes in millions of residues. */
const START_SECONDS = 3;
const SECONDS_PER_QUERY_MILLION = 5;
const SECONDS_PER_MILLION_SQUARED = 0.15;

export function inspectReference(folder: string): ReferenceSummary {
  using reference = new Reference(folder);
  const { proteins, goVersion, taxonConstraints, isSample } = reference.manifest;
  return { proteins, goVersion, taxonConstraints, isSample };
}

/** Organisms, by part of a name or by id, whose lineage the reference knows. */
export function findOrganisms(folder: string, text: string): Organism[] {
  using reference = new Reference(folder);
  return searchTaxa(reference.db, text.trim()).filter(({ taxon }) => findLineage(reference.db, taxon));
}

/** Reads a FASTA file as a run would, so that its problems show before the run. */
export async function inspectInput(
  fasta: string,
  referenceFolder: string | undefined,
  task: Task,
): Promise<InputReport> {
  const { proteins, notes } = await readFasta(fileSource(fasta, task.signal));
  const residues = sum(proteins.map((protein) => (protein.setAside ? 0 : protein.sequence.length)));
  const headers = proteins.map((protein) => parseDescription(protein.description));
  const [{ taxon, organism = '' }] = headers;
  const report: InputReport = {
    proteins: proteins.length,
    residues,
    notes: notes.map((note) => note.replace(`${fasta}: `, '')),
  };
  if (taxon && headers.every((header) => header.taxon === taxon)) report.organism = { taxon, name: organism };
  if (!referenceFolder) return report;
  using reference = new Reference(referenceFolder);
  const perMillion = SECONDS_PER_QUERY_MILLION + (SECONDS_PER_MILLION_SQUARED * reference.manifest.residues) / 1e6;
  return { ...report, estimatedSeconds: START_SECONDS + (perMillion * residues) / 1e6 / threadCount({}) };
}
