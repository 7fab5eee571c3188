// Files that no output may replace, even where the user has agreed to replace a file.

import { closeSync, existsSync, openSync, readSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from './errors.ts';

const SQLITE_MAGIC = 'SQLite format 3\0';
const APPLICATION_ID_OFFSET = 68;
/** The first three bytes of the ids of all our databases. */
const OUR_ID = 'Ont';

const REFERENCE_FILES = ['manifest.json', 'reference.sqlite'];

/** A run is known by its signal. */
const inputsOfRuns = new WeakMap<AbortSignal, Set<string>>();

export function noteInput(file: string, run: AbortSignal): void {
  inputsOfRuns.set(run, (inputsOfRuns.get(run) ?? new Set<string>()).add(file));
}

export function isSameFile(a: string, b: string): boolean {
  const [first, second] = [a, b].map((file) => (existsSync(file) ? statSync(file, { bigint: true }) : undefined));
  return first?.isFile() === true && first.ino === second?.ino && first.dev === second.dev;
}

export function refuseProtected(path: string, run?: AbortSignal): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return;
  const refuse = (what: string): never => {
    throw new UserError('exists', `${path} is ${what}, which is never replaced. Choose another name.`);
  };
  const inputs = [...((run && inputsOfRuns.get(run)) ?? [])];
  if (inputs.some((input) => isSameFile(input, path))) refuse('an input of this run');
  const folder = dirname(realpathSync(path));
  const isReference = !folder.endsWith('.partial') && REFERENCE_FILES.every((name) => existsSync(join(folder, name)));
  if (isReference && /\.(json|sqlite|safetensors)$/.test(path)) refuse('part of a reference');
  if (isOurDatabase(path)) refuse('an Ontoscribe project');
}

function isOurDatabase(path: string): boolean {
  const head = Buffer.alloc(APPLICATION_ID_OFFSET + OUR_ID.length);
  const handle = openSync(path, 'r');
  try {
    readSync(handle, head);
  } finally {
    closeSync(handle);
  }
  const text = head.toString('latin1');
  return text.startsWith(SQLITE_MAGIC) && text.endsWith(OUR_ID);
}
