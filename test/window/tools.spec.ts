import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { GENOME, GFF3 } from '../support/gene-models.ts';
import { publishedFiles } from '../support/publisher.ts';
import { GO, gafLine, QUERIES, scratch, toFasta, write } from '../support/world.ts';
import { test, usedProfile } from './fixtures.ts';

test('the Models screen trains an encoder and builds a reference, on which gene models are annotated', async ({
  launch,
  world,
}) => {
  const folder = usedProfile();
  const app = await launch(folder);
  const { page, pick, press } = app;
  await page.getByRole('button', { name: 'Make one…' }).click();
  await expect(page.getByRole('region', { name: 'Device' }).getByText('in use')).toBeVisible({ timeout: 30_000 });
  const training = page.getByRole('region', { name: 'Training' });
  await pick(write(scratch(), 'wrong.obo', 'no ontology'), 'Ontology');
  await pick(join(folder, 'wrong.safetensors'), 'Train…');
  await press('Control+n');
  await expect(page.getByText(/Training wrong.safetensors failed.*wrong.obo/)).toBeVisible();
  await expect(page.getByRole('region', { name: 'Unfinished runs' })).toBeHidden();
  await press('Control+6');
  await pick(join(world, 'go.obo'), 'Ontology');
  await pick(join(folder, 'gcn.safetensors'), 'Train…');
  await expect(training.getByRole('img', { name: /^gcn: loss/ })).toBeVisible({ timeout: 30_000 });
  await expect(training.getByText(/Wrote 128 numbers for each of 21 terms to .*gcn.safetensors/)).toBeVisible();

  for (const [name, content] of Object.entries(await publishedFiles())) write(folder, name, content);
  await page.getByLabel('Source of the data').selectOption('folder');
  await pick(folder, 'Folder of downloads');
  await page.getByText('Other models').click();
  await pick(join(folder, 'gcn.safetensors'), 'Term vectors');
  await page.getByRole('button', { name: 'Build' }).click();
  await expect(training.getByText(/Built from 12 proteins/)).toBeVisible({ timeout: 60_000 });
  await expect(training.getByText(/not probabilities/).first()).toBeVisible();
  await app.expectAccessible();
  await pick(join(folder, 'packed.tar.gz'), 'Pack for another computer…');
  await expect(page.getByText(/^Packed packed.tar.gz/)).toBeVisible();
  await page.getByLabel('Source of the data').selectOption('packed');
  await pick(join(folder, 'packed.tar.gz'), 'Packed file');
  await page.getByLabel("Keep it as this computer's default").uncheck();
  await pick(join(folder, 'unpacked'), 'Unpack…');

  await page.getByRole('button', { name: 'Annotate a genome', exact: true }).click();
  await page.getByRole('button', { name: 'Remove unpacked' }).click();
  await expect(page.getByRole('button', { name: 'Reference: reference-1' })).toBeVisible();
  await pick(write(folder, 'genes.gff3', GFF3), /^Drop your proteins/);
  await expect(
    page.getByText(/the bases of "chr1" are missing. Give the genome's FASTA with “Genome FASTA”/),
  ).toBeVisible();
  await pick(write(folder, 'contigs.fna', GENOME), 'Genome FASTA');
  await page.getByLabel('Organism', { exact: true }).fill('9606');
  await pick(join(folder, 'genes.ontoscribe'), 'Annotate…');
  await expect(page.locator('.overview').getByText(/not probabilities/)).toBeVisible();
  await press('Control+6');
  await pick(join(folder, 'next.safetensors'), 'Train…');
  await press('Control+1');
  await page.getByRole('button', { name: 'Use it in the open project' }).click();
  await expect(page.getByText(/similar proteins now come from next.safetensors/)).toBeVisible();
  expect(await app.exported('g0')).toEqual(['atpBinding IEA', 'nucleolus IEA', 'proteinKinase IEA']);
  await app.press('Control+4');
  for (const [name, file] of [
    ['Spreadsheet…', 'a.xlsx'],
    ['Report…', 'a.html'],
    ['GPAD 2.0…', 'a.gpad'],
  ]) {
    await pick(join(folder, file), name);
    await expect.poll(() => existsSync(join(folder, file))).toBe(true);
  }
});

test('related terms, terms by meaning and similar proteins lead back to the queue', async ({ reviewing }) => {
  const { page, press, search, dialog, expectAccessible } = reviewing;
  await search(`q0 ${GO.nucleolus}`);
  await expect(page.getByRole('region', { name: 'Related terms' }).getByText('nucleus')).toBeVisible();
  await press('e');
  await dialog.getByLabel('Describe a function').fill('adding phosphates');
  await expect(dialog.locator('.findings button').first()).toHaveText(/proteinKinase/);
  await expectAccessible();
  await dialog.getByRole('button', { name: '1 protein with proteinKinase' }).click();
  await expect(page.getByText('under proteinKinase')).toBeVisible();
  await press('w');
  await expect(dialog.locator('.findings button').first()).toHaveText(/^q\d/);
  await dialog.getByRole('button', { name: 'Review them together' }).click();
  await expect(page.getByRole('button', { name: /\d ids/ })).toBeVisible();
});

test('outside evidence joins the queue, an audit keeps count, and an upgrade carries the decisions', async ({
  reviewing,
  world,
}) => {
  const { page, press, choose, pick, dialog, folder, exported } = reviewing;
  await choose(write(folder, 'old.gaf', gafLine('orphan', GO.regulation)));
  await press('Control+i');
  await expect(page.getByRole('region', { name: 'Evidence' }).getByText('old.gaf', { exact: true })).toBeVisible();
  await press('a');
  expect(await exported('orphan')).toEqual(['regulation IEA']);

  await press('x', 'b');
  await dialog.getByRole('button', { name: 'Audit 50 at random' }).click();
  await expect(page.getByText(/^Audit: you accept 1 of 1/)).toBeVisible();

  await press('Control+u');
  await pick(join(world, 'reference'), /^Reference/);
  await pick(
    write(folder, 'next.fasta', toFasta(QUERIES.map(([id, sequence]) => [`new-${id}`, sequence]))),
    'New gene models',
  );
  await expect(dialog.getByText(/1 decision will follow/)).toBeVisible();
  await pick(join(folder, 'next.ontoscribe'), 'Upgrade…');
  await expect(page.locator('.project-name')).toHaveText('next.ontoscribe', { timeout: 30_000 });
  expect(await exported('new-orphan')).toEqual(['regulation IEA']);
});

test("another tool's scores are reviewed, and any GAF is checked", async ({ launch, world }) => {
  const folder = usedProfile();
  const app = await launch(folder);
  const { page, pick } = app;
  await page.getByRole('button', { name: 'From a score table' }).click();
  await pick(write(folder, 'theirs.tsv', `a\t${GO.proteinKinase}\t0.9\na\t${GO.catalytic}\t0.3\n`), /^Score table/);
  await pick(join(world, 'go.obo'), 'Ontology');
  await pick(join(world, 'taxa'), 'Taxon constraints');
  await page.getByLabel('Taxon id').fill('4896');
  await pick(join(folder, 'theirs.ontoscribe'), 'Reconcile…');
  await expect(page.getByText(/root first, with “Lineage”/)).toBeVisible();
  await page.getByLabel('Lineage').fill('1, 131567, 2759');
  await pick(join(folder, 'theirs.ontoscribe'), 'Reconcile…');
  await app.startReview();
  await expect(page.getByText(/Lowered from 0.90 to 0.60 by pooling/)).toBeVisible();
  expect(await app.exported('a')).toEqual(['proteinKinase IEA']);

  await app.choose(write(folder, 'bad.gaf', `!gaf-version: 2.1\n${gafLine('a', GO.function)}`));
  await app.press('Control+l');
  await expect(app.dialog).toBeVisible();
  await pick(join(world, 'reference'), /^Reference/);
  await expect(app.dialog.getByRole('row').first()).toHaveText(/errorrule 11A root takes only ND/);
});
