import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { encode, gffRow } from '../support/gene-models.ts';
import { GO, QUERIES, toFasta, write } from '../support/world.ts';
import { test } from './fixtures.ts';

test('a genome is named, given a trusted source and written for NCBI', async ({ reviewing }) => {
  const { page, press, pick, dialog, folder, exported, gaf, confirm, expectAccessible } = reviewing;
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
  await pick(join(folder, 'none.tbl'), 'NCBI table…');
  await expect(page.getByText(/Give their GFF3 or GTF with “My GFF3 or GTF”/)).toBeVisible();
  const genes = QUERIES.map(([id, sequence]) =>
    gffRow(`c_${id}`, 'CDS', 1, 3 * sequence.length + 3, '+', 0, `ID=${id}`),
  );
  await pick(write(folder, 'genes.gff3', genes.join('')), 'My GFF3 or GTF');
  await pick(
    write(folder, 'contigs.fna', toFasta(QUERIES.map(([id, sequence]) => [`c_${id}`, encode(sequence)]))),
    'Genome FASTA',
  );
  await page.getByLabel(/^Locus tag prefix/).fill('ABC');
  await press('Control+1');
  await expect(page.getByRole('heading', { name: 'Coverage' })).toBeVisible();
  await press('Control+4');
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

  // A shortcut saves the field in hand, and a refused field keeps neither itself nor the others from being kept.
  await page.getByLabel('ORCID').fill('123');
  await page.getByLabel('Assigned by').fill('Lab');
  expect((await gaf())[0][14]).toBe('Lab');
  await page.getByLabel('Database prefix').fill('LabDB');
  await press('Control+1');
  await expect(page.getByRole('heading', { name: 'Coverage' })).toBeVisible();
  expect((await gaf())[0][0]).toBe('LabDB');
  await press('Control+4');
  await expect(page.getByLabel('ORCID')).toHaveValue('123');
  await expect(page.getByRole('alert')).toContainText('not a valid ORCID');

  await page.getByRole('button', { name: 'Remove domains.tsv' }).click();
  await confirm();
  expect(await exported('orphan')).toEqual([]);
});
