import { expect, test } from 'vitest';
import { toLists } from '../../src/main/engine/base/arrays.ts';
import { Rulings } from '../../src/main/engine/curation/decisions.ts';
import { explainChange } from '../../src/main/engine/curation/explain.ts';
import { Ancestry } from '../../src/main/engine/ontology/graph.ts';
import { foldGraph } from '../../src/renderer/graph/fold.ts';

const NAMES = ['root', 'a', 'b', 'kinase activity', 'protein kinase activity'];
const PREDICTED = [1, 0.9, 0.9, 0.31, 0.85];
const RECONCILED = [1, 0.9, 0.9, 0.58, 0.58];

test('a change is explained by the term that it was pooled with', () => {
  const parents = toLists([[], [0], [1], [2], [3]]);
  const ancestry = new Ancestry({ parents, aspects: new Uint8Array(5) });
  const curated = {
    scores: { terms: [0, 1, 2, 3, 4], predicted: PREDICTED, reconciled: RECONCILED },
    parents,
    rulings: new Rulings([], ancestry),
  };
  const explain = (position) =>
    explainChange(curated, position, { ancestry, names: NAMES, forbidden: [], method: 'isotonic' });
  expect(explain(3)).toBe('Raised from 0.31 to 0.58 by pooling with its child “protein kinase activity” (0.85).');
  expect(explain(4)).toBe('Lowered from 0.85 to 0.58 by pooling with its parent “kinase activity” (0.31).');
});

test('folding keeps the inconsistent edge and counts what it hides', () => {
  const nodes = NAMES.map((name, i) => ({
    name,
    aspect: 'MF',
    predicted: PREDICTED[i],
    reconciled: RECONCILED[i],
    parents: i === 0 ? [] : [{ index: i - 1, relation: 'is_a' }],
  }));
  expect(foldGraph(nodes, 4, 'focus', 3).links).toEqual([
    { child: 3, parent: 0, relation: 'folded', hidden: 2, isViolated: false },
    { child: 4, parent: 3, relation: 'is_a', hidden: 0, isViolated: true },
  ]);
});
