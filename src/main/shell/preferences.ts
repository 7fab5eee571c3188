import { existsSync } from 'node:fs';
import { join } from 'node:path';
import Conf from 'conf';
import { app } from 'electron';
import { z } from 'zod';
import { ResumableRun } from '../contract/runs.ts';

/** Only conveniences are kept here, so an unreadable file is started afresh. */
const Preferences = z
  .object({
    recentProjects: z.array(z.string()).default([]),
    lastReference: z.string().optional(),
    unfinishedRuns: z.array(ResumableRun).catch([]),
  })
  .catch({ recentProjects: [], unfinishedRuns: [] });
type Preferences = z.infer<typeof Preferences>;

const file = new Conf({ cwd: app.getPath('userData'), configName: 'ontoscribe', clearInvalidConfig: true });

export function isFirstStart(): boolean {
  return !existsSync(file.path);
}

export function readPreferences(): Preferences {
  return Preferences.parse(file.store);
}

export function updatePreferences(change: Partial<Preferences>): void {
  file.store = { ...readPreferences(), ...change };
}

/** Where the engine keeps recent copies of each project's decisions. */
export function copiesFolder(): string {
  return join(app.getPath('userData'), 'decisions');
}
