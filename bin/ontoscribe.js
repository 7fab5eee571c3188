#!/usr/bin/env node
// The engine runs in a process of its own where it needs other options, or the bundled Node in place of an older one.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { ADDRESS_LIMIT_ENV } from './address-limit.js';
import { bundledNode } from './bundled-node.js';

const cli = new URL('../out/main/cli.js', import.meta.url);
const setup = new URL('../scripts/setup.js', import.meta.url);

try {
  // Only a checkout has the set-up script.
  if (existsSync(setup)) (await import(setup.href)).setUp();
  // npm runs scripts in the package's folder, but the user's paths start from their own.
  if (process.env.npm_lifecycle_event === 'cli' && process.env.INIT_CWD) process.chdir(process.env.INIT_CWD);
  const isOldNode = Number.parseInt(process.versions.node, 10) < 26;
  if (!isOldNode && !ADDRESS_LIMIT_ENV) {
    await import(cli.href);
  } else {
    const engine = spawn(isOldNode ? bundledNode() : process.execPath, [fileURLToPath(cli), ...process.argv.slice(2)], {
      stdio: ['inherit', 'inherit', 'inherit', 'ipc'],
      env: { ...process.env, ...ADDRESS_LIMIT_ENV },
    });
    // On Windows the console tells both processes, and a signal from here would kill the engine outright.
    for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM']))
      process.on(signal, () => process.platform === 'win32' || engine.kill(signal));
    engine.on('exit', (code, signal) => {
      if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
      process.exit(code ?? 1);
    });
  }
} catch (error) {
  console.error(`ontoscribe: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
