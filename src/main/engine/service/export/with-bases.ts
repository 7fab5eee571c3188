import { inputError, quote } from '../../base/errors.ts';
import { Tally, type Task } from '../../base/task.ts';
import type { AnnotatedContig, AnnotatedProtein } from '../../formats/sequences/annotated-gene.ts';
import { readContigs } from '../../formats/sequences/bases.ts';
import { type PartReader, partReader, proteinOf } from '../../formats/sequences/gene-model.ts';
import { fileSource } from '../../formats/text/lines.ts';

/** Those that Prodigal chooses among. Its FASTA does not say which it took. */
const BACTERIAL_CODES = [11, 4, 25, 15];

/**
 * Gives the contigs their lengths from a FASTA and, with `keepsBases`, their bases. Each gene is translated
 * again, which shows a wrong assembly and finds the genetic code of a contig.
 */
export async function withBases(
  contigs: AnnotatedContig[],
  file: string,
  keepsBases: boolean,
  task: Task,
): Promise<AnnotatedContig[]> {
  const byName = new Map(contigs.map((contig) => [contig.name, contig]));
  const misfits: AnnotatedProtein[] = [];
  let checked = 0;
  await readContigs(fileSource(file, task.signal), (name, bases) => {
    const contig = byName.get(name) ?? { name, isCircular: false, genes: [] };
    const read = partReader(contig, bases);
    const proteins = contig.genes
      .flatMap((gene) => gene.proteins)
      .filter(({ sequence, locus }) => sequence && !locus.exception);
    const wrong = proteins.filter((protein) => !isEncoded(protein, read));
    const code =
      wrong.length > 0
        ? BACTERIAL_CODES.find((each) => proteins.every((protein) => isEncoded(protein, read, each)))
        : undefined;
    if (code) for (const { locus } of proteins) locus.code = code;
    else for (const protein of wrong) misfits.push(protein);
    checked += proteins.length;
    byName.set(name, { ...contig, bases: keepsBases ? bases : undefined, length: bases.length });
  });
  if (misfits.length * 2 > checked)
    throw inputError(
      file,
      undefined,
      `does not encode ${quote(misfits[0].id)}, nor most others. Check that it is the annotated assembly`,
    );
  const tally = new Tally();
  for (const { id } of misfits) tally.add('Proteins that differ from their translated bases', quote(id));
  for (const note of tally.notes()) task.note(`${file}: ${note}`);
  return [...byName.values()];
}

/** The first residue is left out, since any start codon gives M. */
function isEncoded({ id, locus, sequence }: AnnotatedProtein, read: PartReader, code = locus.code): boolean {
  const model = { id, description: '', line: 0, locus: { ...locus, code } };
  return proteinOf(model, read, 1, new Tally()).sequence.slice(1) === sequence.slice(1);
}
