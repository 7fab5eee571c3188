import { counted } from '../../../contract/words.ts';
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { type BuildRequest, buildReference } from '../../../engine/service/reference/build.ts';
import { referenceOrDefault } from '../../../engine/service/reference/default-place.ts';
import { type FetchRequest, fetchReference } from '../../../engine/service/reference/fetch.ts';
import { packReference, unpackReference } from '../../../engine/service/reference/pack.ts';
import { diagnose } from '../../../engine/service/tools/doctor.ts';
import { search, writeReferenceSequences } from '../../../engine/service/tools/search.ts';
import type { Manifest } from '../../../engine/store/reference/manifest.ts';
import type { ComputeOptions } from '../../../engine/workers/workers.ts';
import { host } from '../../installation.ts';
import { type OutputOptions, outputOf } from '../output.ts';

function reportBuilt(task: Task, out: string, { proteins, taxonConstraints }: Manifest): void {
  task.note(`Built ${out}: ${counted(proteins, 'protein')}, ${counted(taxonConstraints, 'taxon constraint')}.`);
}

export async function build(options: BuildRequest, task: Task): Promise<void> {
  reportBuilt(task, options.out, await buildReference(host, options, task));
}

export async function fetchAndBuild(options: FetchRequest, task: Task): Promise<void> {
  const { out, manifest } = await fetchReference(host, options, task);
  reportBuilt(task, out, manifest);
}

export async function pack(
  { reference, ...options }: OutputOptions & { reference?: string },
  task: Task,
): Promise<void> {
  const folder = referenceOrDefault(reference);
  await packReference(folder, outputOf(options), task);
  task.note(`Packed ${folder}. On the other computer, give "ontoscribe reference unpack" this file.`);
}

export async function unpack({ file, out }: { file: string; out?: string }, task: Task): Promise<void> {
  const folder = await unpackReference(file, out, task);
  task.note(`Checked and unpacked into ${folder}${out ? '' : ', which is now the default reference'}.`);
}

export function sequences({ reference, ...options }: OutputOptions & { reference: string }, task: Task): Promise<void> {
  return writeReferenceSequences(reference, outputOf(options), task);
}

export function searchReference(
  options: OutputOptions & ComputeOptions & { fasta: string; reference?: string },
  task: Task,
): Promise<void> {
  return search(host, { ...options, out: outputOf(options) }, task);
}

export async function doctor(options: { json?: boolean }, task: Task): Promise<void> {
  const backends = await diagnose(host, task);
  const used = backends.find((backend) => backend.works);
  const lines = backends.map(({ name, works, detail }) => {
    return `${name.padEnd(8)}${(name === used?.name ? 'in use' : works ? 'works' : 'unavailable').padEnd(13)}${detail}`;
  });
  const system = `Ontoscribe ${host.version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`;
  console.log(options.json ? JSON.stringify({ used: used?.name, backends }, null, 2) : [system, ...lines].join('\n'));
  if (!used) throw new UserError('backend', 'No back end works.');
}
