// The commands that train models, or work on a reference.
import { UserError } from '../../../engine/base/errors.ts';
import type { Task } from '../../../engine/base/task.ts';
import { type BuildRequest, buildReference } from '../../../engine/service/reference/build.ts';
import { type FetchRequest, fetchReference } from '../../../engine/service/reference/fetch.ts';
import { diagnose } from '../../../engine/service/tools/doctor.ts';
import { type EncodeRequest, encodeTerms } from '../../../engine/service/tools/encoding/encode.ts';
import { type ExperimentRequest, runExperiment } from '../../../engine/service/tools/experiment.ts';
import { search, writeReferenceSequences } from '../../../engine/service/tools/search.ts';
import type { Manifest } from '../../../engine/store/reference/reference.ts';
import type { ComputeOptions } from '../../../engine/workers/workers.ts';
import { host } from '../../installation.ts';
import { counted, type OutputOptions, outputOf } from './shared.ts';

function reportBuilt(task: Task, out: string, { proteins, taxonConstraints }: Manifest): void {
  task.note(`Built ${out}: ${counted(proteins, 'protein')}, ${counted(taxonConstraints, 'taxon constraint')}.`);
}

export async function build(task: Task, options: BuildRequest): Promise<void> {
  reportBuilt(task, options.out, await buildReference(host, options, task));
}

export async function fetchAndBuild(task: Task, options: FetchRequest): Promise<void> {
  reportBuilt(task, options.out, await fetchReference(host, options, task));
}

export function sequences(task: Task, reference: string, options: OutputOptions): Promise<void> {
  return writeReferenceSequences(reference, outputOf(options), task);
}

export async function experiment(task: Task, options: ExperimentRequest): Promise<void> {
  console.log(JSON.stringify(await runExperiment(host, options, task)));
}

export function searchReference(
  task: Task,
  fasta: string,
  options: OutputOptions & ComputeOptions & { reference: string },
): Promise<void> {
  return search(host, { ...options, fasta, out: outputOf(options) }, task);
}

export async function encode(task: Task, options: OutputOptions & Omit<EncodeRequest, 'out'>): Promise<void> {
  const curve: Task['curve'] = ({ step, totalSteps, loss, auc }) =>
    task.note(
      `Step ${step} of ${totalSteps}, loss ${loss.toFixed(5)}${auc === undefined ? '' : `, AUC ${auc.toFixed(4)}`}.`,
    );
  const { auc, heldOutPairs } = await encodeTerms(host, { ...options, out: outputOf(options) }, { ...task, curve });
  task.note(auc === undefined ? 'Finished.' : `Finished: AUC ${auc.toFixed(4)} on ${heldOutPairs} held-out pairs.`);
}

export async function doctor(task: Task, options: { json?: boolean }): Promise<void> {
  const backends = await diagnose(host, task);
  const used = backends.find((backend) => backend.works);
  const lines = backends.map(({ name, works, detail }) => {
    return `${name.padEnd(8)}${(name === used?.name ? 'in use' : works ? 'works' : 'unavailable').padEnd(13)}${detail}`;
  });
  const system = `Ontoscribe ${host.version}, Node ${process.versions.node}, ${process.platform} ${process.arch}`;
  console.log(options.json ? JSON.stringify({ used: used?.name, backends }, null, 2) : [system, ...lines].join('\n'));
  if (!used) throw new UserError('backend', 'No back end works.');
}
