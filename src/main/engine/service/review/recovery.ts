// Decisions are the one thing in a project that cannot be computed again.

import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { digest } from '../../base/digest.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import type { Task } from '../../base/task.ts';
import { standing } from '../../curation/decisions.ts';
import { DECISIONS_HEADER, decisionLine } from '../../formats/annotations/decisions.ts';
import { salvageDecisions } from '../../store/project/salvage.ts';
import { decisionLines } from '../export/tables.ts';
import type { Review } from './review.ts';

const KEPT_COPIES = 5;

/** Writes what can be read of a damaged project's decisions, as a file that a merge takes. */
export async function salvage(file: string, out: Output, task: Task): Promise<{ decisions: number; isWhole: boolean }> {
  const { decisions, isWhole } = salvageDecisions(file);
  const byProtein = Map.groupBy(
    decisions.map(({ decision }) => decision),
    ({ protein }) => protein,
  );
  const stands = new Set([...byProtein.values()].flatMap(standing));
  const lines = decisions.map(({ decision, ...named }) =>
    decisionLine({
      ...named,
      verdict: decision.verdict,
      comment: decision.comment,
      provenance: decision,
      isPast: !stands.has(decision),
    }),
  );
  await writeOutput(out, [DECISIONS_HEADER, ...lines], task.signal);
  return { decisions: stands.size, isWhole };
}

/** Saves the decisions in a folder of the project's own below `root`: one copy for each hour of work, the latest few. */
export async function keepCopy(review: Review, root: string, signal: AbortSignal, now = new Date()): Promise<void> {
  const file = resolve(review.project.file);
  const folder = join(
    root,
    `${basename(file, extname(file))}-${digest([file, review.project.run.fingerprint]).slice(0, 8)}`,
  );
  mkdirSync(folder, { recursive: true });
  const path = join(folder, `${now.toISOString().slice(0, 13).replace('T', ' ')}h UTC.decisions.tsv`);
  const lines = decisionLines(review);
  const text = function* (): Generator<string> {
    yield DECISIONS_HEADER;
    for (const some of lines) yield some.join('');
  };
  await writeOutput({ path, replace: true }, text(), signal);
  const copies = readdirSync(folder).filter((name) => name.endsWith('.decisions.tsv'));
  for (const name of copies.sort().slice(0, -KEPT_COPIES)) rmSync(join(folder, name));
}
