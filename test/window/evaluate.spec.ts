import { join } from 'node:path';
import { expect } from '@playwright/test';
import { writeLabData } from '../support/lab-data.ts';
import { GO, gafLine, succeed, write } from '../support/world.ts';
import { test, usedProfile } from './fixtures.ts';

test('says what a comparison rests on', async ({ launch }) => {
  const folder = usedProfile();
  succeed(folder, ...writeLabData(folder), '--project', 'lab.ontoscribe');
  const { page, choose, press, resize, expectAccessible, expectNothingCutOff } = await launch(
    folder,
    join(folder, 'lab.ontoscribe'),
  );
  await expect(page.getByRole('heading', { name: 'Coverage' })).toBeVisible();
  await press('Control+5');

  const compare = page.getByRole('button', { name: 'Compare' });
  const give = async (file) => {
    await choose(join(folder, file));
    await page.getByRole('button', { name: 'Known annotations' }).click();
    await expect(page.getByText(file, { exact: true })).toBeVisible();
    await compare.click();
  };
  await give('truth.gaf');
  await expect(page.getByRole('row', { name: /Isotonic regression.*in use/ })).toHaveCount(2);
  await expectAccessible();
  await resize(1100, 680);
  await expectNothingCutOff();

  write(folder, 'electronic.gaf', gafLine('g201', GO.ribosome, { evidence: 'IEA' }));
  await give('electronic.gaf');
  await expect(page.getByText(/Comparing the methods failed.*has only electronic/)).toBeVisible();
  await expect(page.getByRole('table', { name: 'Measures' })).toBeHidden();
  await press('Control+1');
  await expect(page.getByRole('heading', { name: 'Coverage' })).toBeVisible();
  await press('Control+5');
  await page.getByLabel('Count electronic (IEA) rows').check();
  await compare.click();
  await expect(page.getByText(/Too few proteins to confirm a win/)).toBeVisible();
});
