// The merge dialog and the Log screen.
import { expect } from '@playwright/test';
import { GO, readRows, write } from '../support/world.ts';
import { test } from './fixtures.ts';

const SIGNED = 'term\tSecond curator\t\t2026-01-01T00:00:00Z';
const LINK = `https://example.org/${'0123456789'.repeat(20)}`;

test('conflicts are shown, and settled one by one in the merge or later in the Log, which finds comments', async ({
  reviewing,
}) => {
  const { page, press, search, choose, confirm, dialog, folder, save, exported, resize } = reviewing;
  const expectReadable = async () => {
    for (const size of [
      [1920, 1080],
      [1100, 680],
    ]) {
      await resize(...size);
      await reviewing.expectNothingCutOff();
    }
    await reviewing.expectAccessible();
  };
  await search('q0');
  await press('a', 'a', 'a');
  const rows = ['atpBinding', 'proteinKinase', 'nucleolus'].map(
    (name) => `q0\t${GO[name]}\treject\tnot ${name} <b>${LINK}\t${SIGNED}\n`,
  );
  rows.push(`q1\t${GO.translation}\taccept\tfigure 2\t${SIGNED.replace('term', 'added')}\tIGI\tPMID:77\tSGD:S1\n`);
  await choose(write(folder, 'theirs.tsv', rows.join('')));
  await press('Control+Shift+M');
  await expect(dialog).toContainText(/3 conflicts.*Second curator rejected “atpBinding”.*not atpBinding <b>/);
  await expectReadable();
  await dialog.getByLabel('Conflict on q0, atpBinding').selectOption('take theirs');
  for (const name of ['proteinKinase', 'nucleolus'])
    await dialog.getByLabel(`Conflict on q0, ${name}`).selectOption('settle later');
  await expect(dialog).toContainText('Rows of the GAF: 1 gained, 1 lost, 0 altered.');
  await confirm();
  expect(await exported('q0')).toEqual(['nucleolus IEA', 'proteinKinase IEA']);

  await press('Control+3');
  const open = page.getByRole('region', { name: 'Open conflicts' });
  await expect(open).toContainText(/2 open conflicts.*not nucleolus/);
  await expectReadable();
  const keep = (name) => open.getByRole('row', { name }).getByRole('button', { name: 'Keep this' });
  await keep('proteinKinase').first().click();
  await expect(open).toContainText('1 open conflict');
  // The second half of a double click settles nothing.
  await keep('nucleolus').first().dispatchEvent('click', { detail: 2 });
  await keep('nucleolus').last().click();
  await expect(open).toBeHidden();
  expect(await exported('q0')).toEqual(['nucleus IEA', 'proteinKinase IEA']);
  for (const [text, found] of [
    ['not proteinKinase', 'Second curator rejected “proteinKinase” for q0'],
    ['SGD:S1', /accepted “translation” for q1.*PMID:77.*figure 2/],
  ]) {
    await page.getByLabel('Search the log').fill(text);
    await expect(page.getByRole('row').last()).toContainText(found);
    await expect(page.getByRole('row')).toHaveCount(2);
  }
  expect(readRows(await save('Control+Shift+E', 'tsv', 'Wrote')).map((row) => row[5])).toContain('Second curator');
});
