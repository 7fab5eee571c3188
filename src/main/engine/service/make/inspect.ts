import type { InputReport, Organism, ReferenceSummary } from '../../../contract/views.ts';
import { sum } from '../../base/arrays.ts';
import type { Task } from '../../base/task.ts';
import { parseDescription } from '../../formats/text/identifiers.ts';
import { Reference } from '../../store/reference/reference.ts';
import { threadCount } from '../../workers/workers.ts';
import { cautionsOf, type Genome, type GenomeFiles, readGenome } from './annotate.ts';
import { contradiction, resolveOrganism } from './organism.ts';

/** Rounded up from the benchmark, to suit a laptop. Seconds on one core; sizes in millions of residues. */
const START_SECONDS = 3;
const SECONDS_PER_QUERY_MILLION = 5;
const SECONDS_PER_MILLION_SQUARED = 0.15;

export function inspectReference(folder: string): ReferenceSummary {
  using reference = new Reference(folder);
  const { proteins, goVersion, taxonConstraints, isSample, leftOut } = reference.manifest;
  return {
    proteins,
    goVersion,
    taxonConstraints,
    isSample,
    cautions: cautionsOf(reference.manifest),
    accuracy: leftOut.accuracy,
  };
}

/** Organisms, by part of a name or by id, whose lineage the reference knows. */
export function findOrganisms(folder: string, text: string): Organism[] {
  using reference = new Reference(folder);
  const { taxonomy } = reference;
  return reference
    .searchTaxa(text.trim())
    .filter(({ taxon }) => taxonomy.lineageOf(taxon))
    .map(({ taxon, name }) => ({ taxon, name: name || taxonomy.nameOf(taxonomy.currentId(taxon)) }));
}

/** Reads the proteins as a run would, so that its problems show before the run. */
export async function inspectInput(
  request: GenomeFiles & { reference?: string; taxon?: number },
  task: Task,
): Promise<InputReport> {
  const { fasta } = request;
  using reference = request.reference ? new Reference(request.reference) : undefined;
  const lineage = (reference && request.taxon && reference.taxonomy.lineageOf(request.taxon)) || [];
  const { proteins, notes } = await readGenome(reference, request, lineage, task);
  const residues = sum(proteins.map((protein) => (protein.setAside ? 0 : protein.sequence.length)));
  const headers = proteins.map((protein) => parseDescription(protein.description));
  const [{ taxon, organism = '' }] = headers;
  const report: InputReport = {
    proteins: proteins.length,
    residues,
    notes: notes.map((note) => note.replace(`${fasta}: `, '')),
  };
  if (taxon && headers.every((header) => header.taxon === taxon)) report.organism = { taxon, name: organism };
  if (!reference) return report;
  const perMillion = SECONDS_PER_QUERY_MILLION + (SECONDS_PER_MILLION_SQUARED * reference.manifest.residues) / 1e6;
  return { ...report, estimatedSeconds: START_SECONDS + (perMillion * residues) / 1e6 / threadCount({}) };
}

/** What a run would say of this organism, so that it can be put right first. `doubt` is for the user to confirm. */
export async function inspectOrganism(request: Genome, task: Task): Promise<{ notes: string[]; doubt?: string }> {
  using reference = new Reference(request.reference);
  const notes: string[] = [];
  const organism = resolveOrganism(reference.taxonomy, request, { note: (note) => notes.push(note) });
  const { proteins } = await readGenome(reference, request, organism.lineage, task);
  return { notes, doubt: contradiction(reference.taxonomy, organism, proteins) };
}
