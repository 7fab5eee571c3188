import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { cli, GO, host, QUERIES, scratch, toFasta, write } from '../support/world.ts';
import { test, usedProfile } from './fixtures.ts';

test('annotates the sample, rejects a term, restarts, exports, and finds the row gone', async ({ launch }) => {
  const profile = scratch();
  const first = await launch(profile);
  const steps = first.page.getByRole('region', { name: 'First steps' });
  await steps.getByRole('button', { name: 'Make a reference…' }).click();
  await expect(first.page.getByRole('form', { name: 'Make a reference' })).toBeVisible();
  await first.resize(1100, 680);
  for (const screen of ['Start', 'Genes', 'Pathways', 'Enrichment', 'Export', 'Evaluate', 'Overview']) {
    const tab = first.page.getByRole('navigation').getByRole('button', { name: screen });
    await tab.click();
    await expect(tab).toHaveAttribute('aria-current');
    await expect(first.page.locator('main').getByRole('button').first()).toBeVisible();
    await expect(first.page.locator('main p.muted').filter({ hasText: /…$/ })).toHaveCount(0);
    await first.expectNothingCutOff();
  }
  await expect(first.page.getByText(/· the starter reference ·/)).toBeVisible();
  const [tabs, badge] = await Promise.all(
    ['nav', '.top-bar .badge'].map((each) => first.page.locator(each).boundingBox()),
  );
  expect(tabs.x + tabs.width).toBeLessThan(badge.x);
  await first.expectAccessible();
  await first.startReview();
  await expect(first.page.getByText('Sample: only for trying Ontoscribe')).toBeVisible();
  const before = await first.gaf();
  const [, protein, , , goId] = before[0];
  await first.search(`${protein} ${goId}`);
  await first.page.getByRole('button', { name: 'Reject' }).click();
  await expect(first.page.getByRole('img', { name: 'rejected' })).toBeVisible();
  await first.app.close();

  const second = await launch(profile);
  await second.page.getByRole('button', { name: /^sample-/ }).click();
  await second.startReview();
  const after = await second.gaf();
  expect(after.filter((row) => row[1] === protein && row[4] === goId)).toEqual([]);
  expect(after.filter((row) => row[1] !== protein)).toEqual(before.filter((row) => row[1] !== protein));
});

async function dropFile(page, file) {
  const session = await page.context().newCDPSession(page);
  const { x, y } = await page.locator('.drop-zone').boundingBox();
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await session.send('Input.dispatchDragEvent', {
      type,
      x: x + 20,
      y: y + 20,
      data: { items: [], files: [file], dragOperationsMask: 1 },
    });
  }
}

test('a new run takes a dropped file, shows its problems first, finds the organism, and keeps markup as text', async ({
  launch,
  world,
}) => {
  const folder = usedProfile();
  const { page, choose, startReview, search, press, confirm, save, gaf, expectAccessible } = await launch(folder);
  await dropFile(page, write(folder, 'genes.fasta', '>g\nATGGCGTACGTTAGCTAG\n'));
  await expect(page.getByText(/nucleotide sequences/)).toBeVisible();
  const markup = '<img src=x onerror=alert(1)>';
  await dropFile(
    page,
    write(
      folder,
      'proteins.fasta',
      toFasta([
        [`<b>id</b> ${markup}`, QUERIES[0][1]],
        ['blank', ''],
      ]),
    ),
  );
  await expect(page.getByText(/Records set aside: 1 \("blank", line \d+: it has no sequence/)).toBeVisible();
  await choose(join(world, 'reference'));
  await page.getByRole('button', { name: /^Reference/ }).click();
  await page.getByLabel('Organism').fill('4896');
  await expect(page.getByLabel(/has no lineage/)).toBeVisible();
  await page.getByLabel('Organism').fill('E. coli');
  await page.getByRole('button', { name: /Escherichia coli/ }).click();
  await press('Control+6', 'Control+n');
  await expect(page.getByText(/About \d+ s/)).toBeVisible();
  await expectAccessible();
  await choose(join(folder, 'new.ontoscribe'));
  await page.getByRole('button', { name: 'Annotate…' }).click();
  await expect(page.getByRole('heading', { name: 'Escherichia coli' })).toBeVisible();
  await startReview();

  await search('atp');
  await press('c');
  await page.keyboard.type(markup);
  await confirm();
  await expect(page.getByRole('heading', { name: markup })).toBeVisible();
  await expect(page.locator('q')).toHaveText(markup);
  await expect(page.locator('img, b')).toHaveCount(0);
  expect(readFileSync(await save('Control+g', 'svg', 'Saved'), 'utf8')).toContain('&lt;b&gt;id&lt;/b&gt;');
  const rows = await gaf();
  expect([rows[0][1], rows[0][9]]).toEqual(['_b_id__b_', markup]);
  expect(rows.map((row) => row[4])).not.toContain(GO.nucleolus);
});

test('a cancelled run is resumed after a restart, and goes on while another project is opened', async ({
  reviewing,
  launch,
}) => {
  const { app, page, pick, folder, project, press, resize, expectNothingCutOff } = reviewing;
  const sample = readFileSync(join(host.sampleFolder, 'proteins.fasta'), 'utf8');
  const copies = Array.from({ length: 12 }, (_, copy) => sample.replaceAll('>sp|', `>c${copy}_`));
  await press('Control+n');
  await resize(1100, 680);
  await pick(write(folder, 'many.fasta', copies.join('')), /Drop your proteins/);
  await expect(page.getByText(/4,392 proteins/)).toBeVisible();
  await pick(join(host.sampleFolder, 'reference'), /^Reference/);
  await expect(page.getByText(/This is the starter reference/)).toBeVisible();
  await pick(join(folder, 'many.ontoscribe'), 'Annotate…');
  await expect(page.getByText(/^Annotating/)).toBeVisible();
  await expectNothingCutOff();
  await page.getByRole('button', { name: 'Cancel run' }).click();
  await expect(page.getByText(/Making many.ontoscribe was stopped/)).toBeVisible();
  await expect(page.getByRole('button', { name: 'Resume' })).toBeEnabled();
  expect(existsSync(join(folder, 'many.ontoscribe'))).toBe(false);
  await app.close();

  const again = await launch(folder);
  await again.page.getByRole('button', { name: 'Resume' }).click();
  await expect(again.page.getByRole('progressbar')).toBeVisible();
  await again.page.getByTitle(project).click();
  await again.startReview();
  await again.press('a');
  await again.page.getByRole('button', { name: 'Open many.ontoscribe' }).click({ timeout: 90_000 });
  await expect(again.page.getByRole('heading', { name: '4,392 genes' })).toBeVisible();
  await again.press('Control+n');
  await expect(again.page.getByRole('heading', { name: 'Recent projects' })).toBeVisible();
  await expect(again.page.getByRole('button', { name: 'Resume' })).toBeHidden();
});

test('killing the engine or the app loses no decision, and a second writer is refused', async ({
  reviewing,
  launch,
}) => {
  const { app, page, press, search, exported, folder, project } = reviewing;
  const enginePid = () =>
    Number(execFileSync('pgrep', ['-P', `${app.process().pid}`, '-f', 'engine.js'], { encoding: 'utf8' }));
  await search('q0');
  await press('r');
  const refused = cli(folder, 'undo', project);
  expect([refused.status, refused.stderr]).toEqual([1, expect.stringContaining('open for editing in another')]);
  process.kill(enginePid(), 'SIGKILL');
  await expect(page.getByText(/engine stopped and has been started again/)).toBeVisible();
  await search('q0 atp');
  await press('r');
  const expected = ['kinase IEA', 'nucleolus IEA'];
  expect(await exported('q0')).toEqual(expected);
  for (const pid of [app.process().pid, enginePid()]) process.kill(pid, 'SIGKILL');

  const again = await launch(folder, project);
  await again.startReview();
  expect(await again.exported('q0')).toEqual(expected);
  await again.press('Control+z');
  expect(await again.exported('q0')).toEqual(['atpBinding IEA', ...expected]);
});

test('the page has no Node, and cannot name a file that the user has not chosen', async ({
  reviewing: { page, folder },
}) => {
  const file = join(folder, 'unasked.gaf');
  expect(await page.evaluate('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
  await expect(
    page.evaluate((path) => window.ontoscribe.call('export', { format: 'gaf', file: path }), file),
  ).rejects.toThrow(/not chosen/);
  expect(existsSync(file)).toBe(false);
});
