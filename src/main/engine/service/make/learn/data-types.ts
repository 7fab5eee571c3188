import { range, sharedArray, toLists } from '../../../base/arrays.ts';
import { inputError, UserError } from '../../../base/errors.ts';
import type { Task } from '../../../base/task.ts';
import {
  type FeatureTable,
  type Interaction,
  readFeatureTable,
  readInteractions,
} from '../../../formats/tables/data-tables.ts';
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
  file: string;
  kind: keyof DataFiles;
  /** The protein of each row. */
  members: Int32Array;
  /** The proteins of each column of ids, in the file's order. A network has two. */
  columns: Set<number>[];
  /** For a network, its adjacency matrix. Made on demand, because it may be large. */
  matrix(): Matrix;
  graph?: WeightedGraph;
}

/** Reads every data type. Proteins go in the order of their ids, so that no score depends on how a file is arranged. */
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
  const spellings = new Map<string, string>();
  const tables: { file: string; kind: keyof DataFiles; columns: string[][]; data: Interaction[] | FeatureTable }[] = [];
  for (const { kind, file } of listed) {
    const source = fileSource(file, task.signal);
    const data = kind === 'network' ? (await readInteractions(source)).filter(isLink) : await readFeatureTable(source);
    if (!Array.isArray(data)) for (const note of data.notes) task.note(note);
    const columns = Array.isArray(data)
      ? [data.map(({ first }) => first), data.map(({ second }) => second)]
      : [data.proteins];
    const named = columns.flat();
    if (named.length < 2) throw inputError(file, undefined, 'covers fewer than two proteins');
    for (const id of new Set(named)) if (!spellings.has(joinKey(id))) spellings.set(joinKey(id), id);
    if (spellings.size > MAX_PROTEINS)
      throw inputError(file, undefined, `brings the proteins to ${spellings.size}, past the limit of ${MAX_PROTEINS}`);
    tables.push({ file, kind, columns, data });
  }
  // The first sort settles ties of the second, such as g01 and g1.
  const keys = [...spellings.keys()].sort().sort(new Intl.Collator('en', { numeric: true }).compare);
  const numbers = new Map(keys.map((key, protein) => [key, protein]));
  const numberOf = (id: string): number => numbers.get(joinKey(id)) as number;
  const types = tables.map(
    ({ file, kind, columns, data }): DataType => ({
      file,
      kind,
      columns: columns.map((column) => new Set(column.map(numberOf))),
      ...(Array.isArray(data) ? toGraph(data, numberOf) : toMatrix(data, numberOf)),
    }),
  );
  return { ids: keys.map((key) => spellings.get(key) as string), types };
}

const isLink = ({ first, second, weight }: Interaction): boolean => weight > 0 && joinKey(first) !== joinKey(second);

function toMatrix(
  { proteins, columns, values }: FeatureTable,
  numberOf: (id: string) => number,
): Pick<DataType, 'members' | 'matrix'> {
  const numbers = proteins.map(numberOf);
  const order = range(numbers.length).sort((a, b) => numbers[a] - numbers[b]);
  const sorted = sharedArray<Float32Array>(Float32Array, values.length);
  for (const [to, from] of order.entries())
    sorted.set(values.subarray(from * columns, (from + 1) * columns), to * columns);
  return { members: Int32Array.from(numbers).sort(), matrix: () => ({ rows: order.length, columns, values: sorted }) };
}

/** Undirected. A pair listed twice keeps its larger weight. */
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
    link(numberOf(first), numberOf(second), weight);
    link(numberOf(second), numberOf(first), weight);
  }
  const members = Int32Array.from(partners.keys()).sort();
  const rowOf = new Map(Array.from(members, (protein, row) => [protein, row]));
  const links = Array.from(members, (protein) => [...(partners.get(protein) ?? [])].sort(([a], [b]) => a - b));
  const graph = {
    ...toLists(links.map((own) => own.map(([partner]) => rowOf.get(partner) as number))),
    weights: Float32Array.from(links.flat(), ([, weight]) => weight),
  };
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
