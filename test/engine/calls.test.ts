import { expect, test } from 'vitest';
import { holdsPaths } from '../../src/main/contract/calls/fields.ts';
import { ENGINE_INPUTS, PATH_FIELDS } from '../../src/main/contract/calls.ts';

test('required, optional and listed paths are all guarded, and plain text is not taken for one', () => {
  expect(PATH_FIELDS).toEqual(expect.arrayContaining(['file', 'testTruth', 'features', 'genome', 'out']));
  for (const field of ['text', 'comment', 'lineage', 'format']) expect(PATH_FIELDS).not.toContain(field);
});

test('no other field has the name of a path, which the shell would refuse', () => {
  const mistaken = Object.entries(ENGINE_INPUTS).flatMap(([call, { shape = {} }]) =>
    PATH_FIELDS.filter((name) => name in shape && !holdsPaths(shape[name])).map((name) => `${call}.${name}`),
  );
  expect(mistaken).toEqual([]);
});
