// An LSTM layer over whole sentences. Rows go by step and then by sentence, and the gates are in PyTorch's order.
// `dX` is the gradient of the loss with respect to X.

import { isOnTensorFlow, runOperation } from '../backends/tensorflow-ops.ts';
import { tf } from '../backends/tf.ts';
import type { Tensors } from '../training/training.ts';
import type { Formula } from './formula.ts';
import { fused } from './fused.ts';
import { linear, withGradient } from './layers.ts';
import { MAX_SHADER_WIDTH, sentenceBySentence } from './lstm-shader.ts';

function activateGates(gates: Formula): Formula[] {
  return gates.parts(4).map((gate, i) => gate.apply(i === 2 ? 'tanh' : 'sigmoid'));
}

const forwardStep = fused((gates, previousCell) => {
  const [inputGate, forgetGate, candidate, outputGate] = activateGates(gates);
  const cell = forgetGate.mul(previousCell).add(inputGate.mul(candidate));
  return [cell, outputGate.mul(cell.apply('tanh'))];
});

const backwardStep = fused((gates, previousCell, cell, dOutput, dFromNextStep, dNextCell) => {
  const [inputGate, forgetGate, candidate, outputGate] = activateGates(gates);
  const [cellTanh, dHidden] = [cell.apply('tanh'), dOutput.add(dFromNextStep)];
  const dCellTanh = dHidden.mul(outputGate);
  const dCell = dNextCell.add(dCellTanh.mul(cellTanh.mul(cellTanh).complement()));
  const [dCandidate, dPreviousCell] = [dCell.mul(inputGate), dCell.mul(forgetGate)];
  const dGates = [
    dCandidate.mul(candidate).mul(inputGate.complement()),
    dPreviousCell.mul(previousCell).mul(forgetGate.complement()),
    dCandidate.mul(candidate.mul(candidate).complement()),
    dCellTanh.mul(cellTanh).mul(outputGate.complement()),
  ];
  return [dGates, dPreviousCell];
});

export function lstm(weights: Tensors, name: string, input: tf.Tensor, steps: number): tf.Tensor {
  const recurrent = weights[`${name}.recurrent`];
  if (!isOnTensorFlow()) {
    const hasShader = tf.getBackend() === 'webgpu' && recurrent.shape[0] <= MAX_SHADER_WIDTH;
    return (hasShader ? sentenceBySentence : cellByCell)(linear(weights, `${name}.input`, input), recurrent, steps);
  }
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
      [cells[step + 1], hiddens[step + 1]] = forwardStep(own, cells[step]);
      return own;
    });
    return {
      value: tf.concat(hiddens.slice(1)),
      saved: [recurrent, tf.concat(hiddens.slice(0, -1)), ...gates, ...cells],
      gradients(upstream, [matrix, earlier, ...rest]) {
        const [dOutputs, savedCells] = [tf.split(upstream, steps), rest.slice(steps)];
        const dGates: tf.Tensor[] = [];
        let dCell = savedCells[0];
        for (let step = steps - 1; step >= 0; step--) {
          const fromNext = step + 1 < steps ? tf.matMul(dGates[step + 1], matrix, false, true) : savedCells[0];
          [dGates[step], dCell] = backwardStep(
            rest[step],
            savedCells[step],
            savedCells[step + 1],
            dOutputs[step],
            fromNext,
            dCell,
          );
        }
        const dProjected = tf.concat(dGates);
        return [dProjected, tf.matMul(earlier, dProjected, true, false)];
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
