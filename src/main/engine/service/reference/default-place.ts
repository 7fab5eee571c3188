// References that were fetched or unpacked without a name of their own are numbered in the user's data folder.

import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { UserError } from '../../base/errors.ts';

const NAME = /^reference-(\d+)$/;

function home(): string {
  return join(envPaths('ontoscribe', { suffix: '' }).data, 'references');
}

function latestNumber(): number {
  const names = existsSync(home()) ? readdirSync(home()) : [];
  return Math.max(0, ...names.map((name) => Number(NAME.exec(name)?.[1] ?? 0)));
}

/** An interrupted fetch has not taken its number yet, so the same command goes on with it. */
export function nextDefaultFolder(): string {
  return join(home(), `reference-${latestNumber() + 1}`);
}

/** `ONTOSCRIBE_REFERENCE`, or else the latest in the default place. */
export function defaultReference(): string | undefined {
  const latest = latestNumber();
  return process.env.ONTOSCRIBE_REFERENCE || (latest > 0 ? join(home(), `reference-${latest}`) : undefined);
}

export function referenceOrDefault(folder: string | undefined): string {
  const chosen = folder ?? defaultReference();
  if (chosen) return chosen;
  throw new UserError(
    'bad-input',
    `There is no reference in ${home()} yet. "ontoscribe reference fetch" makes one. Or name one with --reference or ONTOSCRIBE_REFERENCE.`,
  );
}
