// better-sqlite3's own binary needs glibc 2.34. On an older Linux, such as RHEL 8, it is built once for each user.

import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import envPaths from 'env-paths';
import { bundledNode } from '../../../../bin/bundled-node.js';
import { errorCode, UserError } from '../base/errors.ts';
import { rename } from '../base/rename.ts';
import { temporaryFolder } from '../base/temporary.ts';

let binding: { nativeBinding?: string } | undefined;

export function prepareSqlite(): void {
  binding ??= process.platform !== 'linux' || loads(undefined) ? {} : { nativeBinding: ownBinding() };
}

export function connect(file: string, options?: Database.Options): Database.Database {
  prepareSqlite();
  return new Database(file, { ...options, ...binding });
}

function loads(nativeBinding: string | undefined): boolean {
  try {
    new Database(':memory:', { nativeBinding }).close();
    return true;
  } catch (error) {
    if (errorCode(error) === 'ERR_DLOPEN_FAILED') return false;
    throw error;
  }
}

function ownBinding(): string {
  const manifest = createRequire(import.meta.url).resolve('better-sqlite3/package.json');
  const { version } = JSON.parse(readFileSync(manifest, 'utf8'));
  const file = join(envPaths('ontoscribe', { suffix: '' }).cache, `better-sqlite3-${version}-${process.arch}.node`);
  // A home folder may be shared with a newer system, whose build does not load here.
  if (!existsSync(file) || !loads(file)) build(manifest, file);
  return file;
}

/** Calls the compilers itself, since node-gyp needs a newer Python and newer flags than RHEL 8 has. */
function build(manifest: string, file: string): void {
  console.error('Building SQLite for this system. That happens once, and takes a minute or two.');
  const source = dirname(manifest);
  const sqlite = join(source, 'deps/sqlite3');
  const headers = [
    sqlite,
    dirname(createRequire(manifest).resolve('node-addon-api/package.json')),
    join(bundledNode(), '../../include/node'),
  ];
  const defines = [
    ...(readFileSync(join(source, 'deps/defines.gypi'), 'utf8').match(/(HAVE|SQLITE)_[\w=-]+/g) ?? []),
    ...['NDEBUG', 'NAPI_VERSION=10', 'NAPI_DISABLE_CPP_EXCEPTIONS', 'NODE_API_SWALLOW_UNTHROWABLE_EXCEPTIONS'],
  ];
  const flags = [
    ...['-w', '-fPIC', '-pthread', '-fvisibility=hidden'],
    ...defines.map((name) => `-D${name}`),
    ...headers.map((folder) => `-I${folder}`),
  ];
  mkdirSync(dirname(file), { recursive: true });
  // Many jobs of a cluster may build at once.
  using work = temporaryFolder(dirname(file));
  const [object, library] = ['sqlite3.o', 'binding.node'].map((name) => join(work.path, name));
  compile(process.env.CC || 'cc', [...flags, '-c', join(sqlite, 'sqlite3.c'), '-o', object]);
  compile(process.env.CXX || 'c++', [
    ...[...flags, '-std=c++2a', join(source, 'src/better_sqlite3.cpp'), object],
    ...['-shared', '-Wl,-Bsymbolic', '-ldl', '-o', library],
  ]);
  rename(library, file);
}

/** As in make, the compiler's name may be followed by options. */
function compile(compiler: string, args: string[]): void {
  const [program, ...options] = compiler.trim().split(/\s+/);
  const { status, stderr, error } = spawnSync(program, ['-O2', ...options, ...args], { encoding: 'utf8' });
  if (status !== 0)
    throw new UserError(
      'backend',
      `SQLite could not be built. ${error ? `${program} was not found.` : stderr.slice(-2000).trim()}\nIt needs GCC 8 or later: on RHEL, "dnf install gcc-c++". On a cluster, run "ontoscribe doctor" once on a node that has a compiler.`,
    );
}
