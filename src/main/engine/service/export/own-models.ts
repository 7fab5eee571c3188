// The user's own GFF3 or GTF, matched to a project's proteins.
import { inputError, quote } from '../../base/errors.ts';
import { Tally, type Task } from '../../base/task.ts';
import { type GffModels, GffReader } from '../../formats/sequences/gff3.ts';
import { fileSource, forEachLine } from '../../formats/text/lines.ts';
import { joinModels } from '../../genome/join-models.ts';
import { isProkaryote } from '../../genome/organism.ts';
import { Resolver } from '../../genome/resolver.ts';
import type { Project } from '../../store/project/project.ts';
import { genomeOf } from '../review/genome-of.ts';

export interface ModelFiles {
  /** The user's own gene models. */
  gff?: string;
  /** The contigs, as FASTA. */
  genome?: string;
}

export interface OwnModels extends GffModels {
  /** The project's protein for each of `proteins`. */
  matches: (number | undefined)[];
}

/** Reports what has no match, on each side. `visit` sees each line of the file. */
export async function readOwnModels(
  project: Project,
  { gff, genome: contigs }: ModelFiles & { gff: string },
  task: Task,
  visit?: (text: string, line: number) => void,
): Promise<OwnModels> {
  const genome = genomeOf(project);
  const { lineage } = project.run;
  const defaultCode =
    genome.proteins.find(({ loci }) => loci?.[0]?.code)?.loci?.[0].code ?? (isProkaryote(lineage) ? 11 : 1);
  const tally = new Tally();
  const reader = new GffReader(
    gff,
    { genome: contigs ? fileSource(contigs, task.signal) : undefined, defaultCode, lineage },
    tally,
  );
  const add = (text: string, line: number): void => {
    if (line === 1 && text.startsWith('>')) throw inputError(gff, undefined, 'is FASTA, not GFF3 or GTF');
    reader.add(text, line);
    visit?.(text, line);
  };
  await forEachLine(fileSource(gff, task.signal), add, { allowsBadBytes: true, splitsLongLines: true });
  const models = await reader.finish();
  const records = models.proteins.map(({ record }) => record);
  if (records.length === 0) throw inputError(gff, undefined, 'is not GFF3 or GTF with coding sequences');
  const { proteins: matches, contradicted, isRenumbered } = joinModels(genome, new Resolver(genome), records);
  const matched = new Set(matches);
  const isRenamed = new Set(contradicted);
  const renumbered =
    'its ids name other proteins than those of this project, so its genes seem to have been renumbered';
  const advice = records.some(({ sequence }) => sequence)
    ? ''
    : ". With the genome's FASTA (--genome), they are matched by sequence";
  if (matches.every((protein) => protein === undefined)) {
    const examples = `It has ${quote(records[0].id)}, and the project ${quote(genome.proteins[0].id)}`;
    throw inputError(
      gff,
      undefined,
      `${isRenumbered || contradicted.length > 0 ? renumbered : `has no CDS of this project's proteins. ${examples}`}${advice}`,
    );
  }
  if (isRenumbered) task.note(`${gff}: ${renumbered}. Only places and sequences were compared${advice}.`);
  for (const [i, { id, line }] of records.entries()) {
    const kind = isRenamed.has(i)
      ? 'Transcripts whose id names a protein that they do not encode'
      : 'Transcripts that match no protein of the project';
    if (matches[i] === undefined) tally.add(kind, `${quote(id)}, line ${line}`);
  }
  for (const [protein, { id }] of genome.proteins.entries())
    if (!matched.has(protein)) tally.add('Proteins of the project that match no transcript', quote(id));
  for (const note of tally.notes()) if (!note.startsWith('Pseudogenes')) task.note(`${gff}: ${note}`);
  return { ...models, matches };
}
