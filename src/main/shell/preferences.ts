import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';

const Preferences = z.object({ recentProjects: z.array(z.string()), lastReference: z.string().optional() });
export type Preferences = z.infer<typeof Preferences>;

const file = (): string => join(app.getPath('userData'), 'ontoscribe.json');

export function isFirstStart(): boolean {
  return !existsSync(file());
}

/** Only conveniences are kept here, so an unreadable file is simply started afresh. */
export function readPreferences(): Preferences {
  try {
    return Preferences.parse(JSON.parse(readFileSync(file(), 'utf8')));
  } catch {
    return { recentProjects: [] };
  }
}

export function updatePreferences(change: Partial<Preferences>): void {
  mkdirSync(app.getPath('userData'), { recursive: true });
  writeFileSync(`${file()}.tmp`, JSON.stringify({ ...readPreferences(), ...change }));
  renameSync(`${file()}.tmp`, file());
}
