// A temporary file's name says which process made it, so that a later run can clear what a killed one has left.

import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { hostname, tmpdir } from 'node:os';
import { join } from 'node:path';
import { digest } from './digest.ts';
import { errorCode } from './errors.ts';

const MACHINE = digest(hostname()).slice(0, 8);
const NAME = /\.ontoscribe-([0-9a-f]{8})-(\d+)-[0-9a-f]{8}\.tmp$/;
/** On a shared disk, another machine's file is left alone for this long. */
const ABANDONED_MS = 7 * 24 * 3600 * 1000;

/** An unused path in the folder. */
export function temporaryPath(folder: string, stem = ''): string {
  removeAbandoned(folder);
  return join(folder, `${stem}.ontoscribe-${MACHINE}-${process.pid}-${randomBytes(4).toString('hex')}.tmp`);
}

export function temporaryFolder(parent = tmpdir()): { path: string } & Disposable {
  const path = temporaryPath(parent);
  mkdirSync(path, { mode: 0o700 });
  return { path, [Symbol.dispose]: () => rmSync(path, { recursive: true, force: true }) };
}

function removeAbandoned(folder: string): void {
  const names = ignoringFailure(() => readdirSync(folder)) ?? [];
  for (const name of names) {
    const [, machine, pid] = NAME.exec(name) ?? [];
    if (!machine) continue;
    const path = join(folder, name);
    ignoringFailure(() => {
      const isAbandoned =
        machine === MACHINE ? !isRunning(Number(pid)) : Date.now() - statSync(path).mtimeMs > ABANDONED_MS;
      if (isAbandoned) rmSync(path, { recursive: true });
    });
  }
}

/** The folder, or the file, may be another user's. */
function ignoringFailure<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}
