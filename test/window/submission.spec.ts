import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { encode, gffRow } from '../support/gene-models.ts';
import { GO, QUERIES, toFasta, write } from '../support/world.ts';
import { test } from './fixtures.ts';

test('a genome is named, given a trusted source and written for NCBI', async ({ reviewing }) => {
  const { page, press, choose, dialog, folder, exported, confirm, expectAccessible } = reviewing;
  const pick = async (path, name) => {
    await choose(path);
    await page.getByRole('button', { name }).click();
  };
  await press('Control+4');
  const domain = `orphan\t${'a'.repeat(32)}\t200\tPfam\tPF1\tx\t3\t99\t0\tT\t-\tIPR000719\tKinase domain\t${GO.proteinKinase}\n`;
  await pick(write(folder, 'domains.tsv', domain), 'Add…');
  await expect(page.getByText(/domains.tsv has evidence on 1 protein/)).toBeVisible();
  await press('y');
  await expect(dialog.getByRole('row', { name: /Pfam:PF1 3–99 Kinase domain/ })).toBeVisible();
  await dialog.getByLabel(/^Product/).fill('orphan kinase');
  await dialog.getByLabel(/^EC numbers/).fill('2.7.11');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toHaveText(/not an EC number/);
  await expectAccessible();
  await dialog.getByLabel(/^EC numbers/).fill('EC 2.7.11.1');
  await confirm();

  await press('Control+4');
  await page.getByLabel('Trust domains.tsv').click();
  await expect(page.getByLabel('Trust domains.tsv')).toBeChecked();
  expect(await exported('orphan')).toEqual(['proteinKinase IEA']);
  const genes = QUERIES.map(([id, sequence]) =>
    gffRow(`c_${id}`, 'CDS', 1, 3 * sequence.length + 3, '+', 0, `ID=${id}`),
  );
  await pick(write(folder, 'genes.gff3', genes.join('')), 'My GFF3 or GTF…');
  await pick(
    write(folder, 'contigs.fna', toFasta(QUERIES.map(([id, sequence]) => [`c_${id}`, encode(sequence)]))),
    'Contigs…',
  );
  await page.getByLabel(/^Locus tag prefix/).fill('ABC');
  for (const [name, file] of [
    ['NCBI table…', 'a.tbl'],
    ['GenBank…', 'a.gbk'],
    ['Gene table…', 'a.tsv'],
  ]) {
    await pick(join(folder, file), name);
    await expect.poll(() => existsSync(join(folder, file))).toBe(true);
    expect(readFileSync(join(folder, file), 'utf8')).toMatch(/ABC_00025.*orphan kinase.*2\.7\.11\.1.*0004672/s);
  }
  await expectAccessible();

  await page.getByRole('button', { name: 'Remove domains.tsv' }).click();
  await confirm();
  expect(await exported('orphan')).toEqual([]);
});
