import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN } from './world.ts';

/** Runs a command and kills it outright as soon as `isTime` holds. It throws if the command ends first. */
export async function killWhen(cwd, args, isTime) {
  const run = spawn(process.execPath, [BIN, ...args], { cwd, stdio: 'ignore' });
  const ended = once(run, 'exit');
  while (run.exitCode === null && !isTime()) await sleep(10);
  run.kill('SIGKILL');
  const [, signal] = await ended;
  if (signal !== 'SIGKILL') throw new Error(`ontoscribe ${args.join(' ')} ended before it could be killed`);
}
