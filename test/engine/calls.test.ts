import { expect, test } from 'vitest';
import { PATH_FIELDS } from '../../src/main/contract/calls.ts';

test('required, optional and listed paths are all guarded, and plain text is not taken for one', () => {
  expect(PATH_FIELDS).toEqual(expect.arrayContaining(['file', 'testTruth', 'features', 'genome', 'out']));
  for (const field of ['text', 'comment', 'lineage', 'format']) expect(PATH_FIELDS).not.toContain(field);
});
