// A narrow LSTM layer on WebGPU. A workgroup takes one sentence through all its steps, with a thread for each unit.
// Step by step, the GPU would mostly wait for the thousands of small calls.
import { range } from '../../base/arrays.ts';
import { tf } from '../backends/tf.ts';
import { runShader } from '../backends/webgpu-program.ts';
import { FUNCTIONS } from './formula-shader.ts';
import { withGradient } from './layers.ts';

/** Every GPU allows this many threads in a workgroup. A wider layer also gains more from batched products. */
export const MAX_SHADER_WIDTH = 256;

/** A row of the states holds the four activated gates, the cell and the output. */
const [CELL, OUTPUT, PARTS] = [4, 5, 6];

export function sentenceBySentence(projected: tf.Tensor, recurrent: tf.Tensor, steps: number): tf.Tensor {
  const [[rows], [width]] = [projected.shape, recurrent.shape];
  const count = rows / steps;
  const run = (
    name: string,
    code: (width: number) => string,
    inputs: Record<string, tf.Tensor>,
    parts: number,
  ): tf.Tensor => {
    const result = runShader({
      key: `lstm_${name}_${width}`,
      code: () => code(width),
      inputs,
      shape: [steps, count, parts * width],
      threads: width,
      groups: [1, count, 1],
    });
    return tf.reshape(result, [rows, -1]);
  };
  return withGradient([projected, recurrent], () => {
    const states = run('forward', forwardCode, { projected, recurrent }, PARTS);
    const outputs = tf.slice(states, [0, OUTPUT * width]);
    const previous = tf.slice(tf.concat([tf.zeros([count, width]), outputs]), 0, rows);
    return {
      value: outputs,
      saved: [states, tf.transpose(recurrent), previous],
      gradients(upstream, [saved, transposed, earlier]) {
        const dProjected = run('backward', backwardCode, { states: saved, transposed, upstream }, 4);
        return [dProjected, tf.matMul(earlier, dProjected, true, false)];
      },
    };
  });
}

/** `entry` gives the WGSL for a gate, from where that gate's columns start. */
const ofGates = (width: number, entry: (start: string, gate: number) => string): string[] =>
  range(4).map((gate) => entry(`${gate * width}u`, gate));

function forwardCode(width: number): string {
  return `${FUNCTIONS}
var<workgroup> hidden: array<f32, ${width}>;
fn main() {
  let unit = localIndex;
  var cell = 0f;
  for (var step = 0; step < uniforms.outShape.x; step++) {
    let row = u32(step) * numWorkgroups.y + workgroupId.y;
    var sums = vec4f(${ofGates(width, (start) => `projected[row * ${4 * width}u + ${start} + unit]`)});
    for (var other = 0u; other < ${width}u; other++) {
      sums += hidden[other] * vec4f(${ofGates(width, (start) => `recurrent[other * ${4 * width}u + ${start} + unit]`)});
    }
    let gates = vec4f(sigmoidOf(sums.x), sigmoidOf(sums.y), tanhOf(sums.z), sigmoidOf(sums.w));
    cell = gates.y * cell + gates.x * gates.z;
    workgroupBarrier();
    hidden[unit] = gates.w * tanhOf(cell);
    workgroupBarrier();
    let at = row * ${PARTS * width}u + unit;
    ${ofGates(width, (start, gate) => `result[at + ${start}] = gates[${gate}];`).join(' ')}
    result[at + ${CELL * width}u] = cell;
    result[at + ${OUTPUT * width}u] = hidden[unit];
  }
}`;
}

function backwardCode(width: number): string {
  return `${FUNCTIONS}
var<workgroup> dNextGates: array<vec4f, ${width}>;
fn main() {
  let unit = localIndex;
  var dCell = 0f;
  for (var step = uniforms.outShape.x - 1; step >= 0; step--) {
    let row = u32(step) * numWorkgroups.y + workgroupId.y;
    var sums = vec4f();
    for (var other = 0u; other < ${width}u; other++) {
      sums += dNextGates[other] * vec4f(${ofGates(width, (start) => `transposed[(${start} + other) * ${width}u + unit]`)});
    }
    let dHidden = upstream[row * ${width}u + unit] + dot(sums, vec4f(1));
    let at = row * ${PARTS * width}u + unit;
    let gates = vec4f(${ofGates(width, (start) => `states[at + ${start}]`)});
    let cellTanh = tanhOf(states[at + ${CELL * width}u]);
    var previousCell = 0f;
    if (step > 0) { previousCell = states[at + ${CELL * width}u - numWorkgroups.y * ${PARTS * width}u]; }
    dCell += dHidden * gates.w * (1 - cellTanh * cellTanh);
    let slopes = select(gates * (1 - gates), 1 - gates * gates, vec4(false, false, true, false));
    let dGates = slopes * vec4f(dCell * gates.z, dCell * previousCell, dCell * gates.x, dHidden * cellTanh);
    dCell *= gates.y;
    workgroupBarrier();
    dNextGates[unit] = dGates;
    workgroupBarrier();
    ${ofGates(width, (start, gate) => `result[row * ${4 * width}u + ${start} + unit] = dGates[${gate}];`).join(' ')}
  }
}`;
}
