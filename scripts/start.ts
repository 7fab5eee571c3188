import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { dirname, join, resolve } from 'node:path';
import { findElectron } from './electron.ts';
import { ROOT, setUp } from './setup.js';

/** Chromium's last words where the system, like Ubuntu 24.04, gives ordinary users no namespaces. */
const SANDBOX_REFUSED = /FATAL.*(sandbox|zygote_host|credentials\.cc)/i;

async function run(electron: string, flags: string[]): Promise<{ status: number; isSandboxRefused: boolean }> {
  // npm runs scripts in the package's folder, but the user's paths start from their own.
  const app = spawn(resolve(electron), [ROOT, ...flags, ...process.argv.slice(2)], {
    cwd: process.env.INIT_CWD,
    stdio: ['inherit', 'inherit', 'pipe'],
  });
  let isSandboxRefused = false;
  app.stderr.on('data', (text) => {
    isSandboxRefused ||= SANDBOX_REFUSED.test(text);
    if (!isSandboxRefused) process.stderr.write(text);
  });
  const [status] = await once(app, 'close');
  return { status: status ?? 1, isSandboxRefused };
}

async function start(electron: string): Promise<number> {
  if (process.getuid?.() === 0) {
    console.error('Starting WITHOUT the sandbox, which Chromium does not offer to root.');
  } else {
    const { status, isSandboxRefused } = await run(electron, []);
    if (!isSandboxRefused) return status;
    const helper = `'${join(dirname(electron), 'chrome-sandbox').replaceAll("'", "'\\''")}'`;
    console.error(
      `Starting WITHOUT Chromium's sandbox, which this system refuses to ordinary users. This allows it:\n  sudo chown root ${helper} && sudo chmod 4755 ${helper}`,
    );
  }
  return (await run(electron, ['--no-sandbox'])).status;
}

setUp();
const electron = findElectron();
process.exitCode = electron ? await start(electron) : 1;
