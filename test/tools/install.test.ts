import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { readRows, scratch, write } from '../support/world.ts';

/** As in a user's shell: the system's Node, and nothing from the `npm test` around us. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|command|config_local_prefix)|NODE_ENV|INIT_CWD)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

function commitWorkingTree() {
  const folder = scratch();
  const files = run(ROOT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of files.filter((each) => each && existsSync(join(ROOT, each))))
    cpSync(join(ROOT, file), join(folder, file));
  run(folder, 'git', 'init', '--quiet');
  run(folder, 'git', 'add', '.');
  run(
    folder,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.org',
    'commit',
    '--quiet',
    '--message',
    'test',
  );
  return `git+file://${folder}`;
}

function pack() {
  const folder = scratch();
  return join(folder, run(ROOT, 'npm', 'pack', '--silent', '--pack-destination', folder).trim());
}

test.each([
  ["npm pack's tarball", pack],
  ['a git URL', commitWorkingTree],
])('a plain npm install from %s annotates the sample', { timeout: 600_000 }, (_, makePackage) => {
  const folder = scratch();
  write(folder, 'package.json', '{}');
  run(folder, 'npm', 'install', '--no-audit', makePackage());
  run(
    folder,
    join(folder, 'node_modules/.bin/ontoscribe'),
    'annotate',
    '--sample',
    '--project',
    'sample.ontoscribe',
    '--gaf',
    'sample.gaf',
  );
  expect(readRows(join(folder, 'sample.gaf')).length).toBeGreaterThan(100);
});
