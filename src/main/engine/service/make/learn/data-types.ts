import { basename } from 'node:path';
import { sharedArray, toLists } from '../../../base/arrays.ts';
import { inputError, UserError } from '../../../base/errors.ts';
import type { Task } from '../../../base/task.ts';
import { type Interaction, readFeatureTable, readInteractions } from '../../../formats/tables/data-tables.ts';
import { joinKey } from '../../../formats/text/identifiers.ts';
import { fileSource } from '../../../formats/text/lines.ts';
import type { Matrix, WeightedGraph } from '../../../learn/matrices.ts';

/** A kernel takes 4 bytes for each pair of proteins. */
const MAX_PROTEINS = 20_000;
/** A pattern of missing data is one 32-bit number. */
const MAX_DATA_TYPES = 30;

export interface DataFiles {
  features?: string[];
  /** Feature tables that also get the co-expression kernel. */
  expression?: string[];
  network?: string[];
}

export interface DataType {
  name: string;
  kind: keyof DataFiles;
  /** The protein of each row. */
  members: Int32Array;
  /** For a network, its adjacency matrix. Made on demand, because it may be large. */
  matrix(): Matrix;
  graph?: WeightedGraph;
}

/** Reads every data type. Proteins are numbered in the order in which the files first name them. */
export async function readDataTypes(files: DataFiles, task: Task): Promise<{ ids: string[]; types: DataType[] }> {
  const listed = (['features', 'expression', 'network'] as const).flatMap((kind) =>
    (files[kind] ?? []).map((file) => ({ kind, file })),
  );
  if (listed.length === 0 || listed.length > MAX_DATA_TYPES) {
    throw new UserError(
      'bad-input',
      `Give from 1 to ${MAX_DATA_TYPES} data types, with --features, --expression or --network.`,
    );
  }
  const numbers = new Map<string, number>();
  const ids: string[] = [];
  const numberOf = (id: string): number => {
    if (!numbers.has(joinKey(id))) numbers.set(joinKey(id), ids.push(id) - 1);
    return numbers.get(joinKey(id)) as number;
  };
  const types: DataType[] = [];
  for (const { kind, file } of listed) {
    const source = fileSource(file, task.signal);
    if (kind === 'network') {
      types.push({ name: basename(file), kind, ...toGraph(await readInteractions(source), numberOf) });
    } else {
      const { proteins, columns, values, notes } = await readFeatureTable(source);
      for (const note of notes) task.note(note);
      types.push({
        name: basename(file),
        kind,
        members: Int32Array.from(proteins, numberOf),
        matrix: () => ({ rows: proteins.length, columns, values }),
      });
    }
    if (types[types.length - 1].members.length < 2) throw inputError(file, undefined, 'covers fewer than two proteins');
    if (ids.length > MAX_PROTEINS)
      throw inputError(file, undefined, `brings the proteins to ${ids.length}, past the limit of ${MAX_PROTEINS}`);
  }
  return { ids, types };
}

/** Undirected. A pair listed twice keeps its larger weight, and a protein's link to itself is dropped. */
function toGraph(
  interactions: Interaction[],
  numberOf: (id: string) => number,
): Pick<DataType, 'members' | 'matrix' | 'graph'> {
  const partners = new Map<number, Map<number, number>>();
  const link = (from: number, to: number, weight: number): void => {
    const own = partners.get(from) ?? new Map<number, number>();
    partners.set(from, own.set(to, Math.max(weight, own.get(to) ?? 0)));
  };
  for (const { first, second, weight } of interactions) {
    if (weight === 0 || joinKey(first) === joinKey(second)) continue;
    link(numberOf(first), numberOf(second), weight);
    link(numberOf(second), numberOf(first), weight);
  }
  const members = Int32Array.from(partners.keys());
  const rowOf = new Map(Array.from(members, (protein, row) => [protein, row]));
  const lists = toLists(
    [...partners.values()].map((own) => [...own.keys()].map((protein) => rowOf.get(protein) as number)),
  );
  const graph = { ...lists, weights: Float32Array.from(partners.values().flatMap((own) => own.values())) };
  const matrix = (): Matrix => {
    const size = members.length;
    const values = sharedArray<Float32Array>(Float32Array, size * size);
    for (let row = 0; row < size; row++) {
      for (let edge = graph.starts[row]; edge < graph.starts[row + 1]; edge++)
        values[row * size + graph.items[edge]] = graph.weights[edge];
    }
    return { rows: size, columns: size, values };
  };
  return { members, matrix, graph };
}
