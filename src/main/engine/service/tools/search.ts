import { chunksByWeight } from '../../base/arrays.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { startStage, type Task } from '../../base/task.ts';
import { fastaRecord } from '../../formats/sequences/fasta.ts';
import { readProteome } from '../../formats/sequences/proteome.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { modelOf } from '../../predict/source.ts';
import { homology } from '../../predict/sources/homology/index.ts';
import { blastLine, MAX_HITS } from '../../search/hits.ts';
import { BATCH_RESIDUES, seedBatch, spansOf } from '../../search/search.ts';
import type { Span } from '../../search/sequences.ts';
import { Reference } from '../../store/reference/reference.ts';
import { type ComputeOptions, type Host, Workers } from '../../workers/workers.ts';
import { referenceOrDefault } from '../reference/default-place.ts';

export interface SearchRequest extends ComputeOptions {
  fasta: string;
  reference?: string;
  out: Output;
}

/** Writes each protein's hits in the reference as BLAST's 12-column table. */
export async function search(host: Host, request: SearchRequest, task: Task): Promise<void> {
  using reference = new Reference(referenceOrDefault(request.reference));
  await using workers = new Workers(host, request, task);
  const { threads } = workers;
  const [{ proteins, notes }, { predictor }] = await Promise.all([
    readProteome(fileSource(request.fasta, task.signal)),
    reference.loadModel(),
  ]);
  for (const note of notes) task.note(note);
  const queries = proteins.filter((protein) => !protein.setAside);
  const donorIds = reference.donors.fastaIds();
  const { targets } = modelOf(homology, predictor);
  const advance = startStage(task, 'Searching', queries.length);
  const lines = async function* (): AsyncGenerator<string> {
    for (const members of chunksByWeight(queries, BATCH_RESIDUES, (protein) => protein.sequence.length)) {
      const sequences = members.map((protein) => protein.sequence);
      const batch = await seedBatch(sequences, targets, threads, {
        onProgress: (share) => advance(0.7 * share * members.length),
      });
      yield* workers.inOrder(spansOf(members.length), async (span: Span) => {
        const hits = await threads.run('findHits', { ...batch, span });
        advance(0.3 * hits.length);
        return hits
          .flatMap((own, i) =>
            own.hits.slice(0, MAX_HITS).map((hit) => blastLine(members[span.first + i].id, donorIds[hit.target], hit)),
          )
          .join('');
      });
    }
  };
  await writeOutput(request.out, lines(), task.signal);
}

export async function writeReferenceSequences(folder: string, out: Output, task: Task): Promise<void> {
  using reference = new Reference(folder);
  await reference.verify();
  await writeOutput(
    out,
    reference.donors.sequences().map(([id, sequence]) => fastaRecord(id, sequence)),
    task.signal,
  );
}
