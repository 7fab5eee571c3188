// An LSTM layer over whole sentences. Rows go by step and then by sentence, and the gates are in PyTorch's order.

import { isOnTensorFlow, runOperation } from '../backends/tensorflow-ops.ts';
import { tf } from '../backends/tf.ts';
import type { Tensors } from '../training/training.ts';
import type { Formula } from './formula.ts';
import { fused } from './fused.ts';
import { linear, withGradient } from './layers.ts';

function openGates(gates: Formula): Formula[] {
  return gates.parts(4).map((gate, i) => gate.apply(i === 2 ? 'tanh' : 'sigmoid'));
}

const advance = fused((gates, before) => {
  const [admit, keep, candidate, show] = openGates(gates);
  const cell = keep.mul(before).add(admit.mul(candidate));
  return [cell, show.mul(cell.apply('tanh'))];
});

const goBack = fused((gates, before, cell, ofOutput, ofNextGates, ofNextCell) => {
  const [admit, keep, candidate, show] = openGates(gates);
  const [shown, ofHidden] = [cell.apply('tanh'), ofOutput.add(ofNextGates)];
  const ofShown = ofHidden.mul(show);
  const ofCell = ofNextCell.add(ofShown.mul(shown.mul(shown).complement()));
  const [admitted, kept] = [ofCell.mul(admit), ofCell.mul(keep)];
  const ofGates = [
    admitted.mul(candidate).mul(admit.complement()),
    kept.mul(before).mul(keep.complement()),
    admitted.mul(candidate.mul(candidate).complement()),
    ofShown.mul(shown).mul(show.complement()),
  ];
  return [ofGates, kept];
});

export function lstm(weights: Tensors, name: string, input: tf.Tensor, steps: number): tf.Tensor {
  const recurrent = weights[`${name}.recurrent`];
  if (!isOnTensorFlow()) return cellByCell(linear(weights, `${name}.input`, input), recurrent, steps);
  const matrix = tf.concat([tf.transpose(weights[`${name}.input.weight`]), recurrent]);
  const byStep = tf.reshape(input, [steps, input.shape[0] / steps, -1]);
  return tf.reshape(asOneOperation(byStep, matrix, weights[`${name}.input.bias`]), [input.shape[0], -1]);
}

function cellByCell(projected: tf.Tensor, recurrent: tf.Tensor, steps: number): tf.Tensor {
  return withGradient([projected, recurrent], () => {
    const zeros = tf.zeros([projected.shape[0] / steps, recurrent.shape[0]]);
    const [cells, hiddens] = [[zeros], [zeros]];
    const gates = tf.split(projected, steps).map((fromInput, step) => {
      const own = tf.add(fromInput, tf.matMul(hiddens[step], recurrent));
      [cells[step + 1], hiddens[step + 1]] = advance(own, cells[step]);
      return own;
    });
    return {
      value: tf.concat(hiddens.slice(1)),
      saved: [recurrent, tf.concat(hiddens.slice(0, -1)), ...gates, ...cells],
      gradients(upstream, [matrix, earlier, ...rest]) {
        const [ofOutputs, savedCells] = [tf.split(upstream, steps), rest.slice(steps)];
        const ofGates: tf.Tensor[] = [];
        let ofCell = savedCells[0];
        for (let step = steps - 1; step >= 0; step--) {
          const fromNext = step + 1 < steps ? tf.matMul(ofGates[step + 1], matrix, false, true) : savedCells[0];
          [ofGates[step], ofCell] = goBack(
            rest[step],
            savedCells[step],
            savedCells[step + 1],
            ofOutputs[step],
            fromNext,
            ofCell,
          );
        }
        const ofProjected = tf.concat(ofGates);
        return [ofProjected, tf.matMul(earlier, ofProjected, true, false)];
      },
    };
  });
}

function asOneOperation(input: tf.Tensor, matrix: tf.Tensor, bias: tf.Tensor): tf.Tensor {
  const [[steps, count], width] = [input.shape, bias.size / 4];
  return withGradient([input, matrix, bias], () => {
    const [start, noPeephole] = [tf.zeros([count, width]), tf.zeros([width])];
    const given = [input, start, start, matrix, noPeephole, noPeephole, noPeephole, bias];
    const states = runOperation('BlockLSTMV2', [steps, ...given], 7);
    return {
      value: states[6],
      saved: [...given, ...states],
      gradients(upstream, saved) {
        const inputs = [steps, ...saved, tf.zerosLike(upstream), upstream];
        const all = runOperation('BlockLSTMGradV2', inputs, 8, { use_peephole: false });
        return [all[0], all[3], all[7]];
      },
    };
  });
}
