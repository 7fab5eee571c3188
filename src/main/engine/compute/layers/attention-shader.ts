// Attention with rotary positions as one WebGPU shader, without gradients. It never stores the scores (Dao et al. 2022).
import { range } from '../../base/arrays.ts';
import type { tf } from '../backends/tf.ts';
import { runShader } from '../backends/webgpu-program.ts';

/** A thread has one query. Its workgroup loads `KEYS` keys at a time, and the softmax takes in `RUN` at a time. */
const [THREADS, KEYS, RUN] = [64, 16, 8];

/** A row for each position. Entry i of a head and entry i + half turn together, so the first half of the sines is negated. */
export interface RotaryTables {
  cosines: tf.Tensor;
  sines: tf.Tensor;
}

/** The parts are [sentence, position, head, entry], with a multiple of 8 entries. `lengths` are without padding. */
export function rotaryAttention(
  [queries, keys, values]: tf.Tensor[],
  { cosines, sines }: RotaryTables,
  lengths: tf.Tensor,
): tf.Tensor {
  const [count, length, heads, size] = queries.shape;
  return runShader({
    key: `attention_${heads}_${size}`,
    code: () => shaderCode(heads, size / 4),
    inputs: { queries, keys, values, cosines, sines, lengths },
    vectors: ['queries', 'keys', 'values', 'cosines', 'sines', 'result'],
    shape: queries.shape,
    threads: THREADS,
    groups: [Math.ceil(length / THREADS), heads, count],
  });
}

/** A head has `vectors` vectors of four numbers. */
function shaderCode(heads: number, vectors: number): string {
  const each = (count: number, line: (i: number) => string, between = '\n'): string =>
    range(count).map(line).join(between);
  const turned = (part: string): string => `
fn ${part}Turned(position: u32, i: u32) -> vec4f {
  let at = position * ${vectors}u + i;
  return ${part}[headAt(position) + i] * cosines[at] + ${part}[headAt(position) + (i + ${vectors / 2}u) % ${vectors}u] * sines[at];
}`;
  const score = (key: number): string =>
    each(vectors, (i) => `dot(query${i}, keyTile[(run + ${key}u) * ${vectors}u + ${i}u])`, ' + ');
  const addValue = (key: number): string => `{
    let weight = exp(score${key} - top);
    total += weight;
    ${each(vectors, (i) => `sum${i} += weight * valueTile[(run + ${key}u) * ${vectors}u + ${i}u];`)}
  }`;
  return `
var<workgroup> keyTile: array<vec4f, ${KEYS * vectors}>;
var<workgroup> valueTile: array<vec4f, ${KEYS * vectors}>;
fn headAt(position: u32) -> u32 {
  return ((workgroupId.z * u32(uniforms.outShape.y) + position) * ${heads}u + workgroupId.y) * ${vectors}u;
}
${turned('queries')}
${turned('keys')}
fn main() {
  let padded = u32(uniforms.outShape.y);
  let present = u32(lengths[workgroupId.z]);
  let own = min(globalId.x, padded - 1u);
  ${each(vectors, (i) => `let query${i} = queriesTurned(own, ${i}u) * ${(4 * vectors) ** -0.5}; var sum${i} = vec4f();`)}
  var top = -1e30f;
  var total = 0f;
  for (var start = 0u; start < padded; start += ${KEYS}u) {
    for (var at = localIndex; at < ${KEYS * vectors}u; at += ${THREADS}u) {
      let position = min(start + at / ${vectors}u, padded - 1u);
      keyTile[at] = keysTurned(position, at % ${vectors}u);
      valueTile[at] = values[headAt(position) + at % ${vectors}u];
    }
    workgroupBarrier();
    for (var run = 0u; run < ${KEYS}u; run += ${RUN}u) {
      let before = top;
      ${each(RUN, (key) => `let score${key} = select(-1e30f, ${score(key)}, start + run + ${key}u < present); top = max(top, score${key});`)}
      let kept = exp(before - top);
      total *= kept;
      ${each(vectors, (i) => `sum${i} *= kept;`)}
      ${each(RUN, addValue)}
    }
    workgroupBarrier();
  }
  if (globalId.x < padded) { ${each(vectors, (i) => `result[headAt(own) + ${i}u] = sum${i} / total;`)} }
}`;
}
