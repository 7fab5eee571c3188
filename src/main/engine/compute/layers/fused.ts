import { range } from '../../base/arrays.ts';
import { tf } from '../backends/tf.ts';
import { Formula } from './formula.ts';
import { runAsShader } from './formula-shader.ts';

type Value = tf.Tensor | number;

/**
 * Makes a function of tensors from formulas. An input is a number, a row, or a matrix like the first. An output that
 * is a list has its blocks of columns side by side. There are no gradients, so callers bring their own.
 */
export function fused(define: (...inputs: Formula[]) => (Formula | Formula[])[]): (...inputs: Value[]) => tf.Tensor[] {
  const outputs = define(...range(define.length).map((index) => new Formula({ kind: 'input', index }))).map((output) =>
    [output].flat(),
  );
  return (...inputs) =>
    tf.getBackend() === 'webgpu'
      ? outputs.map((blocks) => runAsShader(blocks, inputs))
      : tf.tidy(() => stepByStep(outputs, inputs));
}

function stepByStep(outputs: Formula[][], inputs: Value[]): tf.Tensor[] {
  const known = new Map<Formula, Value>();
  const splits = new Map<Formula, tf.Tensor[]>();
  const compute = ({ node }: Formula): Value => {
    if (node.kind === 'input') return inputs[node.index];
    if (node.kind === 'operation')
      return (tf[node.name] as (...values: Value[]) => tf.Tensor)(...node.operands.map(evaluate));
    if (node.kind === 'rowMean') return tf.mean(evaluate(node.of), -1, true);
    const parts = splits.get(node.of) ?? tf.split(evaluate(node.of), node.count, -1);
    splits.set(node.of, parts);
    return parts[node.index];
  };
  const evaluate = (formula: Formula | number): Value => {
    if (typeof formula === 'number') return formula;
    if (!known.has(formula)) known.set(formula, compute(formula));
    return known.get(formula) as Value;
  };
  return outputs.map((blocks) => tf.concat(blocks.map(evaluate), -1));
}
