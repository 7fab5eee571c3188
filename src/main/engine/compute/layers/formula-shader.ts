// Formulas as WGSL. Each row has a workgroup, whose threads share its columns.
import type { WebGPUBackend, WebGPUProgram } from '@tensorflow/tfjs-backend-webgpu';
import { tf } from '../backends/tf.ts';
import type { Formula } from './formula.ts';

const THREADS = 128;
const INFIX: Record<string, string> = { add: '+', sub: '-', mul: '*', div: '/' };

const ROW_TOTAL = `
var<workgroup> partial: array<f32, ${THREADS}>;
fn rowTotal(own: f32) -> f32 {
  workgroupBarrier();
  partial[localIndex] = own;
  for (var half = ${THREADS / 2}u; half > 0u; half >>= 1u) {
    workgroupBarrier();
    if (localIndex < half) { partial[localIndex] += partial[localIndex + half]; }
  }
  workgroupBarrier();
  return partial[0];
}`;

/** `erf` is Abramowitz and Stegun's 7.1.26. Some drivers' own `tanh` overflows. */
export const FUNCTIONS = `
fn reluOf(x: f32) -> f32 { return max(x, 0); }
fn sqrtOf(x: f32) -> f32 { return sqrt(x); }
fn rsqrtOf(x: f32) -> f32 { return inverseSqrt(x); }
fn expOf(x: f32) -> f32 { return exp(x); }
fn sigmoidOf(x: f32) -> f32 { return 1 / (1 + exp(min(-x, 80))); }
fn tanhOf(x: f32) -> f32 { return tanh(clamp(x, -15, 15)); }
fn erfOf(x: f32) -> f32 {
  let t = 1 / (1 + 0.3275911 * abs(x));
  let series = t * (0.254829592 + t * (-0.284496736 + t * (1.421413741 + t * (-1.453152027 + t * 1.061405429))));
  return sign(x) * (1 - series * exp(-x * x));
}`;

/** An input as the shader must know it. The number of rows is left open, so that one shader serves all batches. */
type Layout = { width: number; isRow: boolean } | 'number';

interface Shader {
  key: string;
  code: string;
  width: number;
  /** WebGPU refuses a buffer that the code never reads. */
  used: number[];
}

const shaders = new Map<Formula[], Map<string, Shader>>();
let shaderCount = 0;

export function runAsShader(blocks: Formula[], inputs: (tf.Tensor | number)[]): tf.Tensor {
  const layouts = inputs.map(
    (input): Layout =>
      typeof input === 'number' ? 'number' : { width: input.shape.at(-1) ?? 1, isRow: input.rank < 2 },
  );
  const [own, key] = [shaders.get(blocks) ?? new Map<string, Shader>(), JSON.stringify(layouts)];
  const shader = own.get(key) ?? writeShader(blocks, layouts);
  shaders.set(blocks, own.set(key, shader));
  const leading = (inputs[0] as tf.Tensor).shape.slice(0, -1);
  const rows = tf.util.sizeFromShape(leading);
  const program: WebGPUProgram = {
    outputShape: [...leading, shader.width],
    shaderKey: shader.key,
    variableNames: shader.used.map((i) => `in${i}`),
    uniforms: ['rows : u32,', ...inputs.map((_, i) => `number${i} : f32,`)].join(' '),
    workgroupSize: [THREADS, 1, 1],
    dispatchLayout: { x: [...leading.keys(), leading.length] },
    dispatch: [rows, 1, 1],
    getUserCode: () => shader.code,
  };
  const result = (tf.backend() as WebGPUBackend).runWebGPUProgram(
    program,
    shader.used.map((i) => inputs[i] as tf.Tensor),
    'float32',
    [
      { type: 'uint32', data: [rows] },
      ...inputs.map((input) => ({ type: 'float32', data: [typeof input === 'number' ? input : 0] })),
    ],
  );
  return tf.engine().makeTensorFromTensorInfo(result);
}

function writeShader(blocks: Formula[], layouts: Layout[]): Shader {
  const used = new Set<number>();
  const statements: string[] = [];
  const means = new Map<Formula, string>();
  const widthOf = (formula: Formula | number): number => {
    if (typeof formula === 'number') return 1;
    const { node } = formula;
    if (node.kind === 'operation') return Math.max(...node.operands.map(widthOf));
    if (node.kind === 'part') return widthOf(node.of) / node.count;
    const layout = node.kind === 'input' ? layouts[node.index] : 'number';
    return layout === 'number' ? 1 : layout.width;
  };
  const overColumns = (width: number, body: string): string =>
    `for (var column = localIndex; column < ${width}u; column += ${THREADS}u) { ${body} }`;
  const write = (formula: Formula | number, column: string): string => {
    if (typeof formula === 'number') return `f32(${formula})`;
    const { node } = formula;
    if (node.kind === 'part') return write(node.of, `${column} + ${node.index * widthOf(formula)}u`);
    if (node.kind === 'operation') {
      const operands = node.operands.map((operand) => write(operand, column));
      return node.name in INFIX ? `(${operands.join(` ${INFIX[node.name]} `)})` : `${node.name}Of(${operands})`;
    }
    if (node.kind === 'rowMean') return means.get(formula) ?? writeMean(formula, node.of);
    const layout = layouts[node.index];
    if (layout === 'number') return `uniforms.number${node.index}`;
    used.add(node.index);
    return `in${node.index}[row * ${layout.isRow ? 0 : layout.width}u + ${column}]`;
  };
  const writeMean = (mean: Formula, of: Formula): string => {
    const [term, name] = [write(of, 'column'), `mean${means.size}`];
    const loop = overColumns(widthOf(of), `${name} += ${term};`);
    statements.push(`var ${name} = 0f; ${loop} ${name} = rowTotal(${name}) / ${widthOf(of)};`);
    means.set(mean, name);
    return name;
  };
  const block = widthOf(blocks[0]);
  const width = block * blocks.length;
  const stores = blocks.map(
    (formula, i) => `result[row * ${width}u + ${i * block}u + column] = ${write(formula, 'column')};`,
  );
  // A spare workgroup repeats the last row, since every thread must reach each barrier.
  const code = `${ROW_TOTAL}${FUNCTIONS}
fn main(index : i32) {
  let row = min(u32(index) / ${THREADS}u, uniforms.rows - 1u);
  ${[...statements, overColumns(block, stores.join('\n'))].join('\n')}
}`;
  return { key: `formula${shaderCount++}_`, code, width, used: [...used] };
}
