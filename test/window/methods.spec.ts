import { join } from 'node:path';
import { expect } from '@playwright/test';
import { writeLabData } from '../support/lab-data.ts';
import { test, usedProfile } from './fixtures.ts';

test('switches the method and keeps decisions, and compares two methods on a graph', async ({ reviewing }) => {
  const { page, press, search, confirm, dialog, exported, expectAccessible } = reviewing;
  await search('q0 atp');
  await press('r', 'Control+r');
  await expect(dialog.getByRole('row', { name: /Unreconciled/ })).toContainText('for comparison only');
  await expectAccessible();
  await dialog.getByLabel('And', { exact: true }).check();
  await confirm();
  await expect(page.getByText(/Now reconciled by: And/)).toBeVisible();
  await expect(page.getByText(/And multiplies the scores/)).toBeVisible();
  expect(await exported('q0')).toEqual(['nucleolus IEA', 'proteinKinase IEA']);
  await press('m');
  await dialog.getByLabel('KL projection', { exact: true }).check();
  await confirm();
  await expect(page.locator('.captions > *')).toHaveText(['KL projection', 'And']);
});

test('learns from tables, reviews the result and evaluates every method', async ({ launch }) => {
  const folder = usedProfile();
  writeLabData(folder);
  const { page, choose, press, startReview, expectAccessible } = await launch(folder);
  const give = async (button, file, shown = file) => {
    await choose(join(folder, file));
    await page.getByRole('button', { name: button }).click();
    await expect(page.getByText(shown, { exact: true })).toBeVisible();
  };
  await page.getByRole('button', { name: 'From your own data' }).click();
  await give('Add expression', 'levels.csv');
  await give('Add network', 'links.tsv');
  await give('Annotations', 'train.gaf');
  await give('Ontology', 'go.obo');
  await give('Add network', 'domains.tsv');
  await expectAccessible();
  await choose(join(folder, 'lab.ontoscribe'));
  await page.getByRole('button', { name: 'Learn…' }).click();
  await expect(page.getByText(/domains.tsv.*is not a network/)).toBeVisible();
  await give('Add feature table', 'domains.tsv');
  await give('Learn…', 'lab.ontoscribe', '320 genes');
  await startReview();
  await expect(page.getByRole('heading', { name: /annotated neighbours carry it/ })).toBeVisible();

  await press('Control+5');
  await give('Known annotations', 'truth.gaf');
  await page.getByRole('button', { name: 'Compare' }).click();
  await expect(page.getByRole('table', { name: 'Wins less losses' }).getByRole('row')).toHaveCount(15);
  await page.getByRole('button', { name: 'Joint at 80%' }).click();
  await expect(page.getByText(/Joint at 80% recall, over 315 bootstrap samples/)).toBeVisible();
  await expect(page.getByRole('img', { name: 'Calibration' }).locator('[aria-label=line]')).toHaveCount(3);
  await expectAccessible();
});
