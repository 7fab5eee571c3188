// Arithmetic on the rows of matrices, written once. WebGPU runs it as one shader, and other back ends step by step.
import { range } from '../../base/arrays.ts';

export type Operation = 'add' | 'sub' | 'mul' | 'div' | 'relu' | 'sqrt' | 'rsqrt' | 'exp' | 'erf' | 'sigmoid' | 'tanh';

type Node =
  | { kind: 'input'; index: number }
  | { kind: 'operation'; name: Operation; operands: (Formula | number)[] }
  | { kind: 'rowMean'; of: Formula }
  | { kind: 'part'; of: Formula; index: number; count: number };

export class Formula {
  readonly node: Node;

  constructor(node: Node) {
    this.node = node;
  }

  add(other: Formula | number): Formula {
    return this.apply('add', other);
  }

  sub(other: Formula | number): Formula {
    return this.apply('sub', other);
  }

  mul(other: Formula | number): Formula {
    return this.apply('mul', other);
  }

  div(other: Formula | number): Formula {
    return this.apply('div', other);
  }

  /** 1 - x. */
  complement(): Formula {
    return new Formula({ kind: 'operation', name: 'sub', operands: [1, this] });
  }

  apply(name: Operation, ...others: (Formula | number)[]): Formula {
    return new Formula({ kind: 'operation', name, operands: [this, ...others] });
  }

  rowMean(): Formula {
    return new Formula({ kind: 'rowMean', of: this });
  }

  /** Splits the columns into equal blocks. */
  parts(count: number): Formula[] {
    return range(count).map((index) => new Formula({ kind: 'part', of: this, index, count }));
  }
}
