import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { GENOME, GFF3 } from '../support/gene-models.ts';
import { publishedFiles } from '../support/publisher.ts';
import { GO, gafLine, QUERIES, toFasta, write } from '../support/world.ts';
import { test, usedProfile } from './fixtures.ts';

const pick = async ({ page, choose }, path, name) => {
  await choose(path);
  await page.getByRole('button', { name }).first().click();
};

test('the Models screen trains an encoder and builds a reference, on which gene models are annotated', async ({
  launch,
  world,
}) => {
  const folder = usedProfile();
  const app = await launch(folder);
  const { page } = app;
  await page.getByRole('button', { name: 'Make one…' }).click();
  await expect(page.getByRole('region', { name: 'Device' }).getByText('in use')).toBeVisible({ timeout: 30_000 });
  const training = page.getByRole('region', { name: 'Training' });
  await pick(app, join(world, 'go.obo'), 'Choose the ontology…');
  await pick(app, join(folder, 'gcn.safetensors'), 'Train…');
  await expect(training.getByRole('img', { name: /^gcn: loss/ })).toBeVisible({ timeout: 30_000 });
  await expect(training.getByText('Wrote 128 numbers for each of 21 terms.')).toBeVisible();

  for (const [name, content] of Object.entries(await publishedFiles())) write(folder, name, content);
  await page.getByLabel('Source of the data').selectOption('folder');
  await pick(app, folder, 'Choose the folder…');
  await pick(app, join(folder, 'gcn.safetensors'), 'Term vectors from an encoder…');
  await pick(app, join(folder, 'reference'), 'Build…');
  await expect(training.getByText(/Built from 12 proteins/)).toBeVisible({ timeout: 60_000 });
  await app.expectAccessible();

  await app.press('Control+n');
  await pick(app, write(folder, 'genes.gff3', GFF3), /^Drop a protein/);
  await expect(page.getByText(/the bases of "chr1" are missing/)).toBeVisible();
  await pick(app, write(folder, 'contigs.fna', GENOME), "Choose the genome's FASTA…");
  await page.getByLabel('Organism', { exact: true }).fill('9606');
  await pick(app, join(folder, 'genes.ontoscribe'), 'Annotate…');
  await app.startReview();
  expect(await app.exported('g0')).toEqual(['atpBinding IEA', 'nucleolus IEA', 'proteinKinase IEA']);
  await app.press('Control+4');
  for (const [name, file] of [
    ['Spreadsheet…', 'a.xlsx'],
    ['Report…', 'a.html'],
    ['GPAD 2.0…', 'a.gpad'],
  ]) {
    await pick(app, join(folder, file), name);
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
  await dialog.getByRole('button', { name: 'Proteins with proteinKinase' }).click();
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
  const { page, press, choose, dialog, folder, exported } = reviewing;
  await choose(write(folder, 'old.gaf', gafLine('orphan', GO.regulation)));
  await press('Control+i');
  await expect(page.getByRole('region', { name: 'Evidence' }).getByText('old.gaf', { exact: true })).toBeVisible();
  await press('a');
  expect(await exported('orphan')).toEqual(['regulation IEA']);

  await press('x', 'b');
  await dialog.getByRole('button', { name: 'Audit 50 at random' }).click();
  await expect(page.getByText(/^Audit: you accept 1 of 1/)).toBeVisible();

  await press('Control+u');
  await pick(reviewing, join(world, 'reference'), 'Choose the reference…');
  await pick(
    reviewing,
    write(folder, 'next.fasta', toFasta(QUERIES.map(([id, sequence]) => [`new-${id}`, sequence]))),
    'New gene models',
  );
  await expect(dialog.getByText(/1 decision will follow/)).toBeVisible();
  await pick(reviewing, join(folder, 'next.ontoscribe'), 'Upgrade…');
  await expect(page.locator('.project-name')).toHaveText('next.ontoscribe', { timeout: 30_000 });
  expect(await exported('new-orphan')).toEqual(['regulation IEA']);
});

test("another tool's scores are reviewed, and any GAF is checked", async ({ launch, world }) => {
  const folder = usedProfile();
  const app = await launch(folder);
  const { page } = app;
  await page.getByRole('button', { name: 'From a score table' }).click();
  await pick(
    app,
    write(folder, 'theirs.tsv', `a\t${GO.proteinKinase}\t0.9\na\t${GO.catalytic}\t0.3\n`),
    'Choose a score table…',
  );
  await pick(app, join(world, 'go.obo'), 'Or choose the ontology…');
  await page.getByLabel('NCBI taxon id').fill('9606');
  await pick(app, join(folder, 'theirs.ontoscribe'), 'Reconcile…');
  await app.startReview();
  await expect(page.getByText(/Lowered from 0.90 to 0.60 by pooling/)).toBeVisible();
  expect(await app.exported('a')).toEqual(['proteinKinase IEA']);

  await app.choose(write(folder, 'bad.gaf', `!gaf-version: 2.1\n${gafLine('a', GO.function)}`));
  await app.press('Control+l');
  await expect(app.dialog).toBeVisible();
  await pick(app, join(world, 'reference'), 'Take it from a reference…');
  await expect(app.dialog.getByRole('row').first()).toHaveText(/error11A root takes only ND/);
});
