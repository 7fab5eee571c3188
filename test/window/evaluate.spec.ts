import { join } from 'node:path';
import { expect } from '@playwright/test';
import { range } from '../../src/main/engine/base/arrays.ts';
import { FAMILY_TERMS, gafLine, OBO, succeed, write } from '../support/world.ts';
import { test, usedProfile } from './fixtures.ts';

test('a score table measures as on the command line, and no weak truth passes in silence', async ({ launch }) => {
  const folder = usedProfile();
  const scores = range(49).flatMap((i) => FAMILY_TERMS[i % 2].map((term) => `g${i}\t${term}\t${0.5 + i / 100}\n`));
  const known = (count) => range(count).flatMap((i) => FAMILY_TERMS[i % 2].map((term) => gafLine(`g${i}`, term)));
  write(folder, 'scores.tsv', scores.join(''));
  write(folder, 'truth.gaf', known(152).join(''));
  write(folder, 'five.gaf', known(5).join(''));
  const ontology = ['--ontology', write(folder, 'go.obo', OBO)];
  succeed(folder, 'import-scores', 'scores.tsv', ...ontology, '--taxon', '9606', '--project', 'theirs.ontoscribe');
  const { MF } = JSON.parse(succeed(folder, 'evaluate', 'scores.tsv', '--truth', 'truth.gaf', ...ontology, '--json'));
  const app = await launch(folder, join(folder, 'theirs.ontoscribe'));
  const { page, press, pick, dialog } = app;
  const measures = page.getByRole('table', { name: 'Measures' });
  const compare = async (file) => {
    await pick(file, 'Known annotations');
    await expect(page.getByTitle(file)).toBeVisible();
    await page.getByRole('button', { name: 'Compare' }).click();
  };
  await expect(page.getByRole('heading', { name: 'Coverage' })).toBeVisible();
  await press('Control+5');

  await compare(join(folder, 'truth.gaf'));
  const own = measures.getByRole('row', { name: /in use/ }).getByRole('cell');
  await expect(own.nth(0)).toContainText('Isotonic regression');
  await expect(own.nth(1)).toHaveText(MF.fmax.toFixed(3));
  await expect(own.nth(3)).toHaveText(MF.smin.toFixed(3));
  await expect(page.getByText(/count as missed: 103/)).toBeVisible();
  await app.resize(1100, 680);
  await app.expectNothingCutOff();

  await page.getByRole('button', { name: 'Change the reconciliation method…' }).click();
  await expect(dialog.getByRole('table')).not.toContainText('%');
  await dialog.getByLabel('Max', { exact: true }).check();
  await app.confirm();
  await expect(own.nth(0)).toContainText('Max');

  await compare(await app.save('Control+e', 'gaf', 'Wrote'));
  await expect(page.getByText(/Comparing the methods failed.*has only electronic/)).toBeVisible();
  await expect(measures).toBeHidden();
  await press('Control+1');
  await expect(page.getByRole('heading', { name: 'Coverage' })).toBeVisible();
  await press('Control+5');
  await page.getByLabel('Count electronic (IEA) rows').check();
  await page.getByRole('button', { name: 'Compare' }).click();
  await expect(page.getByText(/agreement between predictors/)).toBeVisible();

  await compare(join(folder, 'five.gaf'));
  await expect(page.getByRole('heading', { name: 'Against five.gaf' })).toBeVisible();
  await expect(page.getByText(/Too few proteins to confirm a win/)).toBeVisible();
});
