// Large matrix products on WebGPU. The stock shader has small tiles, and reads a transposed operand slowly.
import { range } from '../../base/arrays.ts';
import { replaceKernel, tf } from './tf.ts';
import { dispatchShader } from './webgpu-program.ts';

/** A workgroup makes a tile of the result from `DEPTH` terms at a time, and each thread 8 by 8 of it. */
const [ROWS, COLUMNS, DEPTH, THREADS] = [128, 64, 16, 128];
/** With fewer, the stock shader's small tiles keep more of the card busy. */
const MIN_TILES = 64;

/** Copies part of an operand to workgroup memory, four rows or columns to a vector. A line has one to spare, against bank conflicts. */
function loadTile(operand: string, size: number, total: string, first: string, isAlongTerms: boolean): string {
  const vectors = size / 4;
  const [term, vector] = isAlongTerms ? [`at % ${DEPTH}u`, `at / ${DEPTH}u`] : [`at / ${vectors}u`, `at % ${vectors}u`];
  const entry = (i: number): string => {
    const place = `min(place + ${i}u, ${total} - 1u)`;
    return `${operand}[${isAlongTerms ? `${place} * terms + term` : `term * ${total} + ${place}`}]`;
  };
  const copies = range((vectors * DEPTH) / THREADS).map(
    (round) => `{
      let at = localIndex + ${round * THREADS}u;
      let term = start + ${term};
      let place = ${first} + 4u * (${vector});
      var values = vec4f();
      if (term < terms) { values = vec4f(${range(4).map(entry)}); }
      ${operand}Tile[(${term}) * ${vectors + 1}u + ${vector}] = values;
    }`,
  );
  return copies.join('\n');
}

function shaderCode(transposeA: boolean, transposeB: boolean): string {
  const blocks = range(16).map((i) => ({ sum: `sum${i}`, upper: i >> 3, row: (i >> 1) & 3, right: i & 1 }));
  const addTerm = (term: number): string => `{
    let a0 = ATile[${term * (ROWS / 4 + 1)}u + y]; let a1 = ATile[${term * (ROWS / 4 + 1) + ROWS / 8}u + y];
    let b0 = BTile[${term * (COLUMNS / 4 + 1)}u + x]; let b1 = BTile[${term * (COLUMNS / 4 + 1) + COLUMNS / 8}u + x];
    ${blocks.map(({ sum, upper, row, right }) => `${sum} += a${upper}[${row}] * b${right};`).join(' ')}
  }`;
  const stores = blocks.map(
    ({ sum, upper, row, right }) =>
      `store(firstRow + 4u * y + ${(upper * ROWS) / 2 + row}u, firstColumn + 4u * x + ${(right * COLUMNS) / 2}u, ${sum});`,
  );
  return `
var<workgroup> ATile: array<vec4f, ${DEPTH * (ROWS / 4 + 1)}>;
var<workgroup> BTile: array<vec4f, ${DEPTH * (COLUMNS / 4 + 1)}>;
fn store(row: u32, column: u32, values: vec4f) {
  let columns = u32(uniforms.outShape.y);
  if (row < u32(uniforms.outShape.x) && column < columns) { result[(row * columns + column) / 4u] = values; }
}
fn main() {
  let rows = u32(uniforms.outShape.x);
  let columns = u32(uniforms.outShape.y);
  let terms = u32(uniforms.aShape[${transposeA ? 0 : 1}]);
  let firstRow = workgroupId.y * ${ROWS}u;
  let firstColumn = workgroupId.x * ${COLUMNS}u;
  let x = localIndex % ${COLUMNS / 8}u;
  let y = localIndex / ${COLUMNS / 8}u;
  ${blocks.map(({ sum }) => `var ${sum} = vec4f();`).join(' ')}
  for (var start = 0u; start < terms; start += ${DEPTH}u) {
    ${loadTile('A', ROWS, 'rows', 'firstRow', !transposeA)}
    ${loadTile('B', COLUMNS, 'columns', 'firstColumn', transposeB)}
    workgroupBarrier();
    ${range(DEPTH).map(addTerm).join('\n')}
    workgroupBarrier();
  }
  ${stores.join('\n')}
}`;
}

export function replaceLargeProducts(): void {
  replaceKernel(tf.BatchMatMul, 'webgpu', ({ inputs: { a, b }, attrs }) => {
    const [transposeA, transposeB] = [Boolean(attrs.transposeA), Boolean(attrs.transposeB)];
    const [rows, columns] = [a.shape[transposeA ? 1 : 0], b.shape[transposeB ? 0 : 1]];
    const [across, down] = [Math.ceil(columns / COLUMNS), Math.ceil(rows / ROWS)];
    if (a.shape.length > 2 || b.shape.length > 2 || columns % 4 !== 0 || across * down < MIN_TILES) return undefined;
    return dispatchShader({
      key: `product_${transposeA}_${transposeB}`,
      code: () => shaderCode(transposeA, transposeB),
      inputs: { A: a, B: b },
      vectors: ['result'],
      shape: [rows, columns],
      threads: THREADS,
      groups: [across, down, 1],
    });
  });
}
