import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { COMMANDS } from '../../src/main/contract/commands.ts';
import { range } from '../../src/main/engine/base/arrays.ts';
import { makePathwayProject } from '../support/pathway-world.ts';
import { GO, succeed, write } from '../support/world.ts';
import { test, usedProfile } from './fixtures.ts';

test('the gene table and the pathways lead to Review, and follow its decisions', async ({ launch }) => {
  const folder = usedProfile();
  const { app, page, press, menu, pick, heading, expectAccessible } = await launch(folder, makePathwayProject(folder));
  const genes = page.getByRole('region', { name: 'Genes' }).locator('td:first-child');
  const current = page.getByRole('navigation').locator('[aria-current]');

  await page.getByRole('button', { name: 'known function 4' }).click();
  await expect(genes).toHaveText(['g10', 'g2', 'g3', 'g5']);
  await press('x');
  await page.getByRole('button', { name: 'Gene', exact: true }).click();
  await expect(genes).toHaveText(['g2', 'g3', 'g4', 'g5', 'g6', 'g10']);
  await expectAccessible();
  await press('/');
  await page.keyboard.type('histidine');
  await expect(genes).toHaveText(['g5', 'g10']);
  await press('Enter', 'j');
  await expect(page.locator('tr[aria-current=true]')).toContainText('g10');
  await press('Enter');
  await expect(page.getByRole('heading', { name: 'g10' })).toBeVisible();
  expect(await menu('genes')).toBe('CmdOrCtrl+T');
  await expect(page.locator('tr[aria-current=true]')).toContainText('g10');

  expect(await menu('pathways')).toBe('CmdOrCtrl+P');
  await expect(
    page.getByRole('button', { name: /histidine biosynthesis 3 of 4 lacks phosphatase g5 0.30/ }),
  ).toBeVisible();
  const missing = page.getByRole('region', { name: 'Missing' });
  await expect(missing.getByRole('button')).toHaveText(['g5', 'g4']);
  await expectAccessible();
  await missing.getByRole('button', { name: 'g4' }).click();
  await expect(heading).toContainText('phosphatase');
  await press('a', 'Control+p');
  await page.getByRole('button', { name: 'Complete 2' }).click();
  await expect(page.getByRole('region', { name: 'Found' }).getByRole('row', { name: /phosphatase.*g4/ })).toBeVisible();
  await menu('undo');
  await page.getByLabel('Find a process or complex').fill('histid');
  await expect(missing).toBeVisible();

  await menu('overview');
  await page.getByRole('button', { name: /across the threshold/ }).dispatchEvent('click');
  await expect(page.getByRole('combobox', { name: 'Inconsistency' }).locator(':checked')).toHaveText(
    'Crossed, Δ ≥ 0.02',
  );

  await menu('export');
  const error = page.locator('.message.error');
  const failToExport = async () => {
    await page.getByLabel('Locus tag prefix').fill('ab');
    await pick(join(folder, 'genes.tbl'), 'NCBI table…');
    await expect(error).toBeVisible();
  };
  await failToExport();
  await page.getByLabel('Locus tag prefix').fill('');
  await pick(join(folder, 'genes.tsv'), 'Gene table…');
  await expect(page.getByText(/^Wrote .* to genes.tsv/)).toBeVisible();
  expect(await error.count()).toBe(0);
  await failToExport();
  await menu('genes');
  await expect(error).toBeHidden();

  const rows = range(60).map((i) => `k${i}\t${i < 10 ? GO.proteinKinase : GO.hydrolase}\t0.9\n`);
  const options = ['--ontology', 'pathway.obo', '--taxon', '562', '--project', 'kinases.ontoscribe'];
  succeed(folder, 'import-scores', write(folder, 'kinases.tsv', rows.join('')), ...options);
  await menu('start');
  await pick(join(folder, 'kinases.ontoscribe'), 'Open project');
  await expect(page.getByRole('heading', { name: '60 genes' })).toBeVisible();
  await menu('enrichment');
  await page.getByRole('textbox', { name: 'Genes' }).fill('k0 k1 k2 K3 k4 k5 nothing');
  await press('Control+Enter');
  const enriched = page.getByRole('table', { name: 'Enriched terms' }).getByRole('button');
  await expect(enriched).toHaveText(['proteinKinase']);
  await expect(page.getByText(/"nothing" is not in the project/)).toBeVisible();
  await page.getByLabel('Hide a term if').uncheck();
  await expect(enriched).toHaveText(['proteinKinase', 'kinase']);
  await expectAccessible();
  await pick(join(folder, 'enriched.tsv'), 'Save the whole table…');
  await expect(page.getByText(/^Wrote every tested term/)).toBeVisible();
  expect(readFileSync(join(folder, 'enriched.tsv'), 'utf8')).toContain(
    `${GO.proteinKinase}\tproteinKinase\tMF\t6\t6\t10\t60\t6\t`,
  );
  await enriched.first().click();
  await expect(heading).toContainText('proteinKinase');
  // As if that had been the first half of a double click.
  await page.getByRole('button', { name: 'Clear', exact: true }).hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await expect(page.getByText('under proteinKinase')).toBeVisible();
  await press('r', 'Control+Shift+T');
  await expect(
    page
      .getByRole('row', { name: /^proteinKinase/ })
      .getByRole('cell')
      .nth(2),
  ).toHaveText('5');

  const shown = await app.evaluate(({ Menu }) =>
    Menu.getApplicationMenu().items.flatMap(({ submenu }) =>
      submenu.items.map((item) => item.accelerator).filter(Boolean),
    ),
  );
  expect(shown).toEqual(expect.arrayContaining(Object.values(COMMANDS).map(({ key }) => key)));
  expect(new Set(shown).size, 'no two items share a key').toBe(shown.length);
  for (const screen of ['Overview', 'Genes', 'Enrichment', 'Review', 'Log', 'Export', 'Evaluate', 'Pathways']) {
    const accelerator = await menu(screen.toLowerCase());
    await expect(current).toHaveText(screen);
    await menu('start');
    await expect(current).toHaveText('Start');
    await press(accelerator.replace('CmdOrCtrl', 'Control').replace(/.$/, (key) => key.toLowerCase()));
    await expect(current).toHaveText(screen);
  }
});
