// Isotonic regression for a GPU: many proteins as one graph, by accelerated ascent on the flow along each edge.
import { range } from '../base/arrays.ts';
import { activateBackend, type BackendRequest } from '../compute/backends/backends.ts';
import { tf } from '../compute/backends/tf.ts';
import { fused } from '../compute/layers/fused.ts';

/** Edges lie in rows of this many: first their parents, and then their children. */
const ROW = 128;
const FIRST_ROUND = 50;
const LAST_ROUND = 12_800;
const SETTLED = 1e-5;

/** A flow raises the parent and lowers the child. It grows while the child is the higher, and is never negative. */
const ascend = fused((ends, signed, last, rate, momentum) => {
  const [[parent, child], [ahead]] = [ends.parts(2), signed.parts(2)];
  const flow = ahead.add(child.sub(parent).mul(rate)).apply('relu');
  const next = flow.add(flow.sub(last).mul(momentum));
  return [flow, [next, next.mul(-1)]];
});

/** `edges` is a parent and its child in turn. Undefined if the scores do not settle. */
export async function projectBatch(job: {
  backend: BackendRequest;
  scores: Float32Array;
  edges: Int32Array;
}): Promise<Float32Array | undefined> {
  await activateBackend(job.backend);
  const { scores, edges } = job;
  const rows = Math.ceil(edges.length / 2 / ROW) || 1;
  const [degrees, ends, rates] = [
    new Int32Array(scores.length),
    new Int32Array(2 * rows * ROW),
    new Float32Array(rows * ROW),
  ];
  for (const term of edges) degrees[term]++;
  for (let edge = 0; 2 * edge < edges.length; edge++) {
    const [parent, child, at] = [edges[2 * edge], edges[2 * edge + 1], 2 * edge - (edge % ROW)];
    [ends[at], ends[at + ROW], rates[edge]] = [parent, child, 1 / (degrees[parent] + degrees[child])];
  }
  const [given, places, rate] = [tf.tensor1d(scores), tf.tensor1d(ends, 'int32'), tf.tensor2d(rates, [rows, ROW])];
  const moved = (signed: tf.Tensor): tf.Tensor =>
    tf.add(given, tf.unsortedSegmentSum(tf.reshape(signed, [-1]), places, scores.length));
  let state: tf.Tensor[] = [tf.zeros([rows, ROW]), tf.zeros([rows, 2 * ROW])];
  let [result, hasSettled] = [scores, false];
  // Each round is twice as long as the last, and starts without momentum.
  for (let steps = FIRST_ROUND; steps <= LAST_ROUND && !hasSettled; steps *= 2) {
    for (const step of range(steps)) {
      const [last, signed] = state;
      const momentum = step + 1 < steps ? step / (step + 3) : 0;
      state = tf.tidy(() =>
        ascend(tf.reshape(tf.gather(moved(signed), places), [rows, -1]), signed, last, rate, momentum),
      );
      tf.dispose([last, signed]);
    }
    const current = tf.tidy(() => moved(state[1]));
    const latest = await current.data<'float32'>();
    current.dispose();
    hasSettled = latest.every((value, term) => Math.abs(value - result[term]) < SETTLED);
    result = latest;
  }
  tf.dispose([given, places, rate, state]);
  return hasSettled ? result : undefined;
}
