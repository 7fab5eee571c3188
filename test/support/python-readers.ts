import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from '../../scripts/setup.js';

/** What a Python package makes of a file. The formats are the functions of `read-exports.py`. */
export function readBy(format, ...args) {
  const output = execFileSync(
    join(ROOT, '.tools/python/bin/python'),
    [join(ROOT, 'test/tools/read-exports.py'), format, ...args],
    {
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      stdio: 'pipe',
    },
  );
  return JSON.parse(output.trimEnd().split('\n').at(-1));
}
