// A convolution over embedded tokens, and its max-pooling, without gradients.

import { chunks, range } from '../../base/arrays.ts';
import { newKernelModule } from '../backends/cpu-kernels.ts';
import { batchOf } from '../backends/memory.ts';
import { isOnGpu, tf, valuesOf } from '../backends/tf.ts';
import { rowsOf } from './layers.ts';

/** A sequence is padded to whole tiles. A GPU takes them in blocks, so any length needs bounded memory. */
const TILE = 64;
const TILES_PER_BLOCK = 1024;

const { kernels, layOut } = newKernelModule();

/** For each sequence and filter, where the window with the highest response starts. */
export type WindowFinder = ((sequences: Int32Array[]) => Promise<Int32Array>) & Disposable;

/**
 * `table` holds the token embeddings, and its last row is zeros, for padding. The finder disposes of it.
 * `filters` has the shape [filter, position, embedding], with a multiple of 16 filters.
 * A thread can use only one finder at a time, since they share the kernel's memory.
 */
export function windowFinder(table: tf.Tensor, filters: tf.Tensor, maxLength: number): WindowFinder {
  return isOnGpu() ? byConvolution(table, filters) : byTable(table, filters, maxLength);
}

/** Sixteen times fewer operations than the convolution, once the table is made. */
function byTable(table: tf.Tensor, filters: tf.Tensor, maxLength: number): WindowFinder {
  const [[rows], [count, width, size]] = [table.shape, filters.shape as number[]];
  const rowBytes = 4 * count * width;
  const at = layOut({
    embeddings: 4 * table.size,
    kernel: 4 * filters.size,
    responses: rows * rowBytes,
    tokens: 4 * (maxLength + TILE + width),
    sums: 2 * rowBytes,
    best: 4 * count,
    starts: 4 * count,
  });
  new Float32Array(at.buffer, at.embeddings).set(table.dataSync());
  new Float32Array(at.buffer, at.kernel).set(valuesOf(() => tf.transpose(filters, [2, 1, 0])));
  kernels().tabulateResponses(at.embeddings, rows, size, at.kernel, rowBytes, at.responses);
  const find = async (sequences: Int32Array[]): Promise<Int32Array> => {
    const starts = new Int32Array(sequences.length * count);
    for (const [i, sequence] of sequences.entries()) {
      const tokens = new Int32Array(at.buffer, at.tokens, Math.ceil(sequence.length / TILE) * TILE + width - 1);
      tokens.fill(rows - 1, sequence.length).set(sequence);
      kernels().findWindows(at.tokens, tokens.length, at.responses, width, 4 * count, at.sums, at.best, at.starts);
      starts.set(new Int32Array(at.buffer, at.starts, count), i * count);
    }
    return starts;
  };
  return Object.assign(find, { [Symbol.dispose]: () => table.dispose() });
}

function byConvolution(table: tf.Tensor, filters: tf.Tensor): WindowFinder {
  const [count, width] = filters.shape as number[];
  const kernel = tf.transpose(filters, [1, 2, 0]) as tf.Tensor3D;
  const span = TILE + width - 1;
  const find = async (sequences: Int32Array[]): Promise<Int32Array> => {
    const tiles = sequences.flatMap(({ length }, sequence) =>
      range(Math.ceil(length / TILE)).map((i) => ({ sequence, start: i * TILE })),
    );
    const best = new Float32Array(sequences.length * count).fill(Number.NEGATIVE_INFINITY);
    const starts = new Int32Array(best.length);
    for (const block of chunks(tiles, batchOf(TILES_PER_BLOCK))) {
      const tokens = new Int32Array(block.length * span).fill(table.shape[0] - 1);
      for (const [i, { sequence, start }] of block.entries())
        tokens.set(sequences[sequence].subarray(start, start + span), i * span);
      const pooled = tf.tidy(() => {
        const responses = tf.conv1d(
          tf.reshape<tf.Rank.R3>(rowsOf(table, tokens), [block.length, span, -1]),
          kernel,
          1,
          'valid',
        );
        return [tf.maxPool(tf.expandDims<tf.Tensor4D>(responses, 1), [1, TILE], 1, 'valid'), tf.argMax(responses, 1)];
      });
      const [responses, offsets] = await Promise.all(pooled.map((tensor) => tensor.data()));
      tf.dispose(pooled);
      block.forEach(({ sequence, start }, i) => {
        for (let filter = 0, at = sequence * count; filter < count; filter++, at++) {
          if (responses[i * count + filter] <= best[at]) continue;
          best[at] = responses[i * count + filter];
          starts[at] = start + offsets[i * count + filter];
        }
      });
    }
    return starts;
  };
  return Object.assign(find, { [Symbol.dispose]: () => tf.dispose([table, kernel]) });
}
