import { counted } from '../../../contract/words.ts';
import type { Task } from '../../../engine/base/task.ts';
import { Review } from '../../../engine/service/review/review.ts';
import { adoptVectors } from '../../../engine/service/review/term-vectors.ts';
import { type EncodeRequest, encodeTerms } from '../../../engine/service/tools/encoding/encode.ts';
import { type ExperimentRequest, runExperiment } from '../../../engine/service/tools/experiment.ts';
import { host } from '../../installation.ts';
import { type OutputOptions, outputOf } from '../output.ts';

export async function encode(options: OutputOptions & Omit<EncodeRequest, 'out'>, task: Task): Promise<void> {
  const curve: Task['curve'] = ({ step, totalSteps, loss, auc }) =>
    task.note(
      `Step ${step} of ${totalSteps}, loss ${loss.toFixed(5)}${auc === undefined ? '' : `, AUC ${auc.toFixed(4)}`}.`,
    );
  const { auc, heldOutPairs } = await encodeTerms(host, { ...options, out: outputOf(options) }, { ...task, curve });
  task.note(auc === undefined ? 'Finished.' : `Finished: AUC ${auc.toFixed(4)} on ${heldOutPairs} held-out pairs.`);
}

export async function useVectors({ file, vectors }: { file: string; vectors: string }, task: Task): Promise<void> {
  using review = new Review(file, 'write', task);
  task.note(`${file} now has these vectors, for ${counted(await adoptVectors(review, vectors, task), 'term')}.`);
}

export async function experiment(options: ExperimentRequest, task: Task): Promise<void> {
  console.log(JSON.stringify(await runExperiment(host, options, task)));
}
