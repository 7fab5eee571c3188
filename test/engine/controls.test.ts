import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { withControlNames } from '../../src/main/contract/controls.ts';

/** Other programs' options, and those of commands that the window does not have. */
const ELSEWHERE = [
  'outfmt',
  'goterms',
  'global',
  'allow-scripts',
  'threads',
  'prefix',
  'ablations',
  'backend',
  'train-scores',
];

test('every option that a message of the engine names has a control in the window', () => {
  const left = globSync(join(ROOT, 'src/main/engine/**/*.ts')).flatMap((file) =>
    readFileSync(file, 'utf8')
      .split('\n')
      .filter((line) => !/^\s*(\/\/|\/?\*)/.test(line))
      .map((line) => line.replace(/"ontoscribe [^"]*"|"/g, ''))
      .flatMap((line) => [...withControlNames(line).matchAll(/[ (]--([a-z][a-z-]+)/g)])
      .map(([, option]) => option),
  );
  expect(left.filter((option) => !ELSEWHERE.includes(option))).toEqual([]);
});

test("a message names the control, and leaves the user's text as it is", () => {
  expect(withControlNames(`/a/--genome.gff: the bases of "x --genome" are missing. Give them with --genome.`)).toBe(
    `/a/--genome.gff: the bases of "x --genome" are missing. Give them with “Genome FASTA”.`,
  );
});
