import { range } from '../../../base/arrays.ts';
import {
  addToCombinations,
  emptySquare,
  gaussian,
  type Matrix,
  normalised,
  type Square,
  standardise,
} from '../../../learn/matrices.ts';
import type { Workers } from '../../../workers/workers.ts';
import type { DataType } from './data-types.ts';

const DIFFUSION_TIMES = [0.1, 1, 10];

export interface KernelPlan {
  /** A bit for each data type that it is made of. */
  types: number;
  /** The protein of each row. */
  members: Int32Array;
  /** Whether it is the one that best says which proteins are alike in its data type. */
  findsNeighbours?: boolean;
  /** Kernels must be made in the order of their plans, since later ones build on earlier ones. */
  make(): Square | Promise<Square>;
}

/** The paper's kernels for these data types. They are made one at a time, because each is large. */
export function planKernels(types: DataType[], { threads }: Workers): KernelPlan[] {
  const byRows = async (
    size: number,
    work: (rows: { out: Square; from: number; to: number }) => Promise<void>,
  ): Promise<Square> => {
    const out = emptySquare(size);
    const parts = Math.min(size, 2 * threads.size);
    await Promise.all(
      range(parts).map((i) =>
        work({ out, from: Math.floor((i * size) / parts), to: Math.floor(((i + 1) * size) / parts) }),
      ),
    );
    return out;
  };
  const gram = (matrix: Matrix): Promise<Square> =>
    byRows(matrix.rows, (rows) => threads.run('multiplyRows', { matrix, ...rows }));

  // As in the paper, the linear kernels are combined once without the networks, which cover fewer proteins, and once with.
  const bitsOf = (isChosen: (type: DataType) => boolean): number =>
    types.reduce((bits, type, i) => bits | (Number(isChosen(type)) << i), 0);
  const combinations = [...new Set([bitsOf((type) => type.kind !== 'network'), bitsOf(() => true)])]
    .filter((bits) => (bits & (bits - 1)) !== 0)
    .map((bits) => {
      const sets = types.filter((_, i) => (bits >> i) & 1).map((type) => new Set(type.members));
      const members = Int32Array.from(sets.reduce((a, b) => a.intersection(b)));
      return { types: bits, members, sums: [emptySquare(members.length), emptySquare(members.length)] };
    })
    .filter(({ members }) => members.length > 1);

  let linear: Square;
  const own = types.flatMap(({ kind, members, matrix, graph }, i): KernelPlan[] => {
    const plan = (make: KernelPlan['make'], findsNeighbours = false): KernelPlan => ({
      types: 1 << i,
      members,
      make,
      findsNeighbours,
    });
    const makeLinear = async (): Promise<Square> => {
      const data = matrix();
      standardise(data);
      linear = await gram(data);
      const rowOf = new Map(Array.from(members, (protein, row) => [protein, row]));
      for (const { types: bits, members: common, sums } of combinations) {
        if ((bits >> i) & 1)
          addToCombinations(
            linear,
            common.map((protein) => rowOf.get(protein) as number),
            sums[0],
            sums[1],
          );
      }
      return linear;
    };
    const squared = plan(() => gram({ rows: linear.size, columns: linear.size, values: linear.values }));
    const diffusions = graph
      ? DIFFUSION_TIMES.map((tau) =>
          plan(() => byRows(members.length, (rows) => threads.run('diffuseRows', { graph, tau, ...rows })), tau === 1),
        )
      : [];
    return [
      plan(makeLinear),
      plan(() => normalised(linear), !graph),
      plan(() => gaussian(linear)),
      ...(kind === 'expression' ? [squared] : []),
      ...diffusions,
    ];
  });
  return [...own, ...combinations.flatMap(({ sums, ...rest }) => sums.map((sum) => ({ ...rest, make: () => sum })))];
}
