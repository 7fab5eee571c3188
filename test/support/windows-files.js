// Preloaded on Linux, this refuses what Windows does: to rename or remove a database, or a folder, with a file open in it.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { resolve } from 'node:path';

function openFiles() {
  return fs.readdirSync('/proc/self/fd').flatMap((fd) => {
    try {
      return fs.readlinkSync(`/proc/self/fd/${fd}`);
    } catch {
      return [];
    }
  });
}

for (const name of ['renameSync', 'rmSync', 'rmdirSync', 'unlinkSync']) {
  const original = fs[name];
  fs[name] = (...args) => {
    // A reservation closes its lock first on Windows alone.
    const paths = args.filter((arg) => typeof arg === 'string' && !arg.endsWith('.lock')).map((path) => resolve(path));
    const held = openFiles().find((file) => paths.some((path) => `${file}/`.startsWith(`${path}/`)));
    if (held) throw new Error(`${name} while ${held} is open`);
    return original(...args);
  };
}
syncBuiltinESMExports();
