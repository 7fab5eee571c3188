import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { driveApp } from '../scripts/drive-app.ts';
import { sum } from '../src/main/engine/base/arrays.ts';
import { seededRandom, shuffled } from '../src/main/engine/base/random.ts';
import type { ProteinRecord } from '../src/main/engine/formats/sequences/protein-record.ts';
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { type Bench, GENOMES, ontoscribe, printTable, referencePaths, writeFasta } from './measure.ts';

const STEPS = 200;

/** Both dev genomes, filled up with proteins from all over the reference. */
async function makeLargeProject(bench: Bench, project: string, count: number): Promise<void> {
  const read = async (file: string): Promise<ProteinRecord[]> => (await readProteome(fileSource(file))).proteins;
  const genomes = await Promise.all(GENOMES.map(({ name }) => read(join(bench.data, 'dev', `${name}.fasta.gz`))));
  const others = shuffled(await read(referencePaths(bench).sequences), seededRandom(1));
  const proteins = [...genomes.flat(), ...others].slice(0, count);
  const fasta = join(bench.work, 'large.fasta');
  writeFasta(fasta, proteins);
  const usage = ontoscribe(
    bench,
    'annotate',
    fasta,
    '--taxon',
    '9606',
    '--reference',
    bench.reference,
    '--project',
    project,
  );
  const gaf = ontoscribe(bench, 'export', project, '--out', join(bench.work, 'large.gaf'), '--force');
  const rows = [
    ['annotate', usage.wall, usage.megabytes],
    ['export --format gaf', gaf.wall, gaf.megabytes],
  ];
  printTable(
    `Making a project of ${count} proteins, ${sum(proteins.map(({ sequence }) => sequence.length))} residues`,
    ['Command', 'Wall s', 'Peak MB'],
    rows,
  );
}

interface Step {
  /** One of: a key, a button's text, or a field's label with its new value. */
  key?: string;
  button?: string;
  field?: [label: string, value: string];
  /** Text that must be on the page before the step counts as done. */
  until?: string;
}

/** Milliseconds, by the page's own clock, from the input to the frame that shows its result. */
function timeStep(page: Page, step: Step): Promise<number> {
  return page.evaluate(async ({ key, button, field, until }) => {
    const frame = (): Promise<unknown> => new Promise(requestAnimationFrame);
    const started = performance.now();
    if (key)
      document.body.dispatchEvent(
        new KeyboardEvent('keydown', {
          key: key.replace(/^\w+\+/, ''),
          ctrlKey: key.startsWith('Ctrl+'),
          shiftKey: key.startsWith('Shift+'),
          bubbles: true,
        }),
      );
    if (button) [...document.querySelectorAll('button')].findLast((each) => each.textContent.includes(button))?.click();
    if (field) {
      const element = document.querySelector(`[aria-label^="${field[0]}"]`) as HTMLInputElement;
      Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), 'value')?.set?.call(element, field[1]);
      element.dispatchEvent(new Event(element.tagName === 'SELECT' ? 'change' : 'input', { bubbles: true }));
    }
    do {
      await frame();
      if (performance.now() - started > 300_000) throw new Error(`No end to the step ${key ?? button ?? field}`);
    } while (
      document.querySelector('.review[aria-busy=true]') ||
      (until && !document.body.textContent.includes(until))
    );
    await frame();
    return performance.now() - started;
  }, step);
}

/** Proportional set size, so that memory shared between the app's processes counts once. Linux only. */
function treeMegabytes(pid: number): number {
  const own = Number(/^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1]) / 1024;
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').match(/\d+/g) ?? [];
  return children.reduce((total, child) => total + treeMegabytes(Number(child)), own);
}

export async function benchWorkbench(bench: Bench): Promise<void> {
  const count = bench.isFull ? 300_000 : 30_000;
  // Kept between runs, since it takes minutes to make.
  const original = join(bench.work, `large-${count}.ontoscribe`);
  if (!existsSync(original)) await makeLargeProject(bench, original, count);
  const userData = mkdtempSync(join(bench.work, 'app-'));
  const project = join(userData, 'large.ontoscribe');
  copyFileSync(original, project);
  writeFileSync(join(userData, 'ontoscribe.json'), JSON.stringify({ recentProjects: [project] }));
  const { app, page } = await driveApp(userData);
  await page.getByText('Recent projects').waitFor();
  await page.waitForTimeout(1000);

  const rows: (string | number)[][] = [];
  const measure = async (label: string, steps: Step[]): Promise<void> => {
    const times: number[] = [];
    for (const step of steps) times.push(await timeStep(page, step));
    times.sort((a, b) => a - b);
    rows.push([label, `${times.length}`, times[times.length >> 1], times[Math.ceil(0.95 * times.length) - 1]]);
    rows[rows.length - 1].push(`${Math.round(treeMegabytes(app.process().pid as number))}`);
  };
  const repeat = (key: string, count: number): Step[] => Array.from({ length: count }, () => ({ key }));
  const search = (text: string): Step => ({ field: ['Search', text] });
  const filters = ['Aspect', 'Score', 'Decision', 'Identity', 'Inconsistency'].flatMap((menu) =>
    ['1', '2', '3', '0'].map((option): Step => ({ field: [menu, option] })),
  );
  const searches = ['k', 'kin', 'kinase', 'schpo', 'ribosom mycTU', 'GO:0005634', 'P0', 'membrane', 'zz', ''].map(
    search,
  );

  await measure('Open, to the overview', [{ button: 'large.ontoscribe', until: 'Coverage' }]);
  await measure('First review screen', [{ key: 'Ctrl+2', until: 'Reconciled' }]);
  await measure('Next protein, with its hits', repeat('n', STEPS));
  await timeStep(page, { key: 'Shift+V' });
  await measure('Next protein, with its graph', repeat('n', STEPS));
  await timeStep(page, { button: 'Hits (' });
  await measure('Accept, and on to the next', repeat('a', 50));
  await measure('Filter, by protein', filters);
  await measure('Search, by protein', searches);
  await timeStep(page, { key: '2' });
  await measure('Filter or search, by term', [...filters, ...searches]);
  await timeStep(page, { key: '4' });
  await measure('Next inconsistency, with both graphs', repeat('n', STEPS));
  await measure('Filter or search, by inconsistency', [...filters, ...searches]);
  await timeStep(page, { key: '3' });
  await measure('Filter or search, by confidence', [...filters, ...searches]);
  await measure('Export preview', [{ key: 'Ctrl+4', until: 'GAF 2.2: ' }]);
  await timeStep(page, { key: 'Ctrl+2', until: 'Reconciled' });
  await timeStep(page, { field: ['Score', '5'] });
  await measure('Bulk preview, with its effect on the GAF', [{ key: 'b', until: 'Rows of the GAF' }]);
  const label = (await page.locator('dialog .primary').textContent()) as string;
  await measure(`${label} in bulk`, [{ button: label, until: 'One undo takes' }]);
  await measure('Undo it', [{ key: 'Ctrl+z', until: 'Undid' }]);
  await measure('Redo it', [{ button: 'Redo', until: 'Redid' }]);
  await measure('Export preview, after all that', [{ key: 'Ctrl+4', until: 'GAF 2.2: ' }]);
  await app.close();
  rmSync(userData, { recursive: true });
  printTable(
    `The window on ${count} proteins`,
    ['Step', 'Times', 'Median ms', '95th percentile ms', 'MB after, all processes'],
    rows,
  );
}
