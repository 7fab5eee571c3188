import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';
import { COMMANDS } from '../../src/main/contract/commands.ts';
import { GO, write } from '../support/world.ts';
import { test } from './fixtures.ts';

test('a whole review by keyboard alone', async ({ reviewing }) => {
  const { page, press, search, confirm, heading, dialog, exported, expectAccessible } = reviewing;
  await search('q0');
  await expect(heading).toHaveText('proteinKinase');
  await expect(page.getByText('Adds a "phosphate" group.')).toBeVisible();
  await press('u');
  await expect(dialog.getByRole('radio', { checked: true })).toHaveAccessibleName(/^kinase/);
  await expectAccessible();
  await confirm();

  await expect(heading).toHaveText('atpBinding');
  await press('i');
  await expect(dialog.locator('.alignment')).toContainText(/Q +\d+ [A-Z-]{60}/);
  await expectAccessible();
  await confirm();

  await expect(heading).toHaveText('nucleolus');
  await press('c');
  await page.keyboard.type('ask the lab');
  await confirm();
  await press('d');
  await expect(page.getByRole('img', { name: 'deferred' })).toBeVisible();
  await expect(page.locator('q')).toHaveText('ask the lab');

  const typeInNext = (text) => press('Tab').then(() => page.keyboard.type(text));
  await press('t');
  await page.keyboard.type('initia');
  await expect(dialog.getByRole('option')).toHaveCount(1);
  // Until the last letter's search is answered, the list is stale and Add is off.
  await expect(dialog.getByRole('button', { name: /^Add/ })).toBeEnabled();
  await typeInNext('IGI');
  await typeInNext('PMID:5');
  await page.keyboard.press('Enter');
  await expect(dialog.getByRole('alert')).toContainText('IGI needs a With/From');
  await expectAccessible();
  await typeInNext('UniProtKB:P12345');
  await confirm();
  await expect(heading).toHaveText('initiation');
  expect(await exported('q0')).toEqual(['atpBinding ISS', 'initiation IGI', 'kinase IEA', 'nucleolus IEA']);

  await page.getByRole('listbox', { name: 'Suggested terms' }).getByText('proteinKinase').click();
  await press('h');
  await expect(page.getByText(/Held at 0, because it is rejected/)).toBeVisible();
  await search('q1');
  // Typed ahead of the screen, without waiting. J passes over the parent that the first rejection brings up.
  await page.keyboard.type('arjr');
  await press('Shift');
  expect(await exported('q1')).toEqual(['complex IEA', 'hydrolase IEA', 'translation IEA']);
  await press('Control+z', 'Control+z', 'Control+Shift+z');
  expect(await exported('q1')).toEqual(['hydrolase IEA', 'ribosome IEA', 'translation IEA']);
  await search('q2');
  await press('Shift+A');
  await expect(page.getByRole('img', { name: 'accepted' })).toHaveCount(1);
  await press('Control+3');
  await expect(page.getByRole('row').nth(2)).toContainText('Redo: Reject “initiation” for q1');
  await expect(page.getByRole('cell', { name: 'with the alignment checked', exact: true })).toBeVisible();
  await expectAccessible();
});

test('a decision skips what is settled, and goes on to the very next protein', async ({ reviewing }) => {
  const { page, press, heading } = reviewing;
  await page.getByLabel('Search ids').fill('q');
  await page.keyboard.press('Enter');
  await press('Shift');
  const first = await heading.textContent();
  await press('j');
  while ((await page.locator('.queue-count').textContent()).startsWith('1 of')) await press('d');
  await press('p');
  await expect(heading).toHaveText(first);
  await press('a');
  await expect(page.locator('.queue-count')).toHaveText('2 of 4 proteins');
});

test('a conflict is explained before it is applied', async ({ reviewing }) => {
  const { page, press, search, confirm, heading, dialog, exported, expectAccessible } = reviewing;
  await search('q0 kinase');
  await press('a', '[');
  await expect(heading).toHaveText('kinase');
  await press('r');
  await expect(dialog).toContainText(/rejects those below it.*accepted “proteinKinase”/);
  await expectAccessible();
  await press('Escape');
  expect(await exported('q0')).toContain('proteinKinase IEA');
  await press('r');
  await expect(dialog).toBeVisible();
  await confirm();
  expect(await exported('q0')).toEqual(['atpBinding IEA', 'nucleolus IEA']);
  await press('o');
  await expect(
    page.getByRole('listbox', { name: 'Suggested terms' }).getByRole('option', { name: /function/ }),
  ).toBeVisible();
});

test('bulk decisions on a filter, a term and a family have a preview and a one-step undo', async ({ reviewing }) => {
  const { page, press, search, confirm, dialog, gaf, exported, expectAccessible } = reviewing;
  const before = await gaf();
  await page.getByLabel('Aspect').selectOption('Cellular component');
  await page.getByLabel('Identity').selectOption('Identity ≥ 30%');
  await press('b');
  await expect(dialog).toContainText('2 suggestions on 2 proteins will change');
  await expectAccessible();
  await dialog.getByLabel('Reject').check();
  await dialog.getByRole('button', { name: 'Reject 2' }).click();
  await expect(dialog).toBeHidden();
  expect(await exported('q1')).toContain('complex IEA');
  await press('Control+z');
  expect(await gaf()).toEqual(before);

  await press('x', '2');
  await search('hydrolase');
  await expect(page.getByRole('listbox', { name: 'Proteins with the term' })).toContainText('q1');
  await expectAccessible();
  await press('Shift+T', 'ArrowRight');
  await expect(dialog.getByRole('button', { name: 'Reject 1' })).toBeEnabled();
  await confirm();
  expect(await exported('q1')).toEqual(['initiation IEA', 'ribosome IEA']);

  await press('3');
  await search('q3');
  await press('f');
  await expect(dialog).toContainText('1 suggestion on 1 protein');
  await confirm();
  await expect(page.getByRole('listbox', { name: 'Queue' }).getByRole('img', { name: 'accepted' })).toBeVisible();
  await expectAccessible();
});

test('overview numbers open their rows, and filters take pasted ids and can be saved', async ({ reviewing }) => {
  const { page, press, confirm, expectAccessible } = reviewing;
  const count = page.locator('.queue-count');
  await expectAccessible();
  await press('Control+1');
  await expectAccessible();
  await page.getByRole('button', { name: 'without evidence 1' }).click();
  await expect(page.getByText('No annotated protein is like this one')).toBeVisible();
  await expect(page.getByRole('figure')).toContainText('membrane');
  await expectAccessible();
  await press('x', 'l');
  await page.keyboard.insertText('>q1, q2\nmissing');
  await confirm();
  await expect(count).toHaveText('1 of 2 proteins');
  await expect(page.getByText('Not in the project: missing')).toBeVisible();
  await press('s');
  await page.keyboard.type('my two');
  await confirm();
  await press('x');
  await expect(count).toHaveText('1 of 5 proteins');
  await page.getByLabel('Saved filters').selectOption('my two');
  await expect(count).toHaveText('1 of 2 proteins');
  await press('F1');
  await expectAccessible();
});

test('the graphs pan together, overlay, outline known terms and save as SVG and PNG', async ({ reviewing }) => {
  const { page, press, search, choose, confirm, dialog, folder, save, heading } = reviewing;
  const viewports = () =>
    page.locator('.canvas').evaluateAll((all) => all.map(({ _cyreg: { cy } }) => [cy.zoom(), cy.pan()]));
  await search('q0 kinase');
  await press('m');
  await dialog.getByLabel('Max', { exact: true }).check();
  await confirm();
  const [initial] = await viewports();
  const { x, y } = await page.locator('.canvas').first().boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 45, y + 25, { steps: 4 });
  await page.mouse.up();
  const [left, right] = await viewports();
  expect(left).not.toEqual(initial);
  expect(right).toEqual(left);
  const place = await page
    .locator('.canvas')
    .first()
    .evaluate(({ _cyreg: { cy } }) => cy.nodes('[label ^= "catalytic"]').renderedPosition());
  await page.mouse.click(x + place.x, y + place.y);
  await expect(heading).toHaveText('catalytic');
  expect((await viewports())[0]).toEqual(left);

  await choose(write(folder, 'known.tsv', `q0\t${GO.kinase}\n`));
  await press('Control+k');
  await expect(page.locator('.legend')).toContainText('known');
  await press('v', 'g');
  await expect(page.getByRole('img', { name: /^Max → Isotonic/ })).toBeVisible();
  expect(readFileSync(await save('Control+g', 'svg', 'Saved'), 'utf8')).toMatch(/^<svg[\s\S]*GO:0005524 atpBinding/);
  expect(readFileSync(await save('Control+Shift+G', 'png', 'Saved'), 'latin1').slice(1, 4)).toBe('PNG');
});

test('the export screen previews, checks rules and takes settings', async ({ reviewing }) => {
  const { page, press, gaf, expectAccessible } = reviewing;
  await press('Control+4');
  await expect(page.getByText(/covers the reconciliation step only, not the predictions. Cite/)).toBeVisible();
  await expect(page.getByText('because self-binding cannot be transferred')).toBeVisible();
  await expect(page.getByRole('row', { name: /registered with GO/ })).toContainText(/warning\s*rule 27/);
  await expectAccessible();
  await page.getByLabel('ORCID').fill('123');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('not a valid ORCID');
  for (const [label, value] of [
    ['ORCID', ''],
    ['Database prefix', 'LabDB'],
    ['Assigned by', 'Lab'],
    ['Method reference', 'PMID:9'],
  ]) {
    await page.getByLabel(label).fill(value);
  }
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('First lines of the GAF')).toHaveValue(/LabDB\tq0\t.*PMID:9/);
  const rows = await gaf();
  await expect(page.getByRole('heading', { name: `GAF 2.2: ${rows.length} rows` })).toBeVisible();
});

test('every command has its own key and a menu item, and a real key runs it once', async ({ reviewing }) => {
  const { app, page, press, menu } = reviewing;
  const keys = Object.values(COMMANDS).map(({ key }) => key);
  expect(new Set(keys).size).toBe(keys.length);
  const accelerators = await app.evaluate(
    ({ Menu }, ids) => ids.map((id) => Menu.getApplicationMenu().getMenuItemById(id).accelerator),
    Object.keys(COMMANDS),
  );
  expect(accelerators).toEqual(keys);
  // Unlike Playwright's keys, these reach the menus too.
  const strike = (keyCode) =>
    app.evaluate(({ BrowserWindow }, own) => {
      for (const type of ['keyDown', 'char', 'keyUp'])
        BrowserWindow.getAllWindows()[0].webContents.sendInputEvent({ type, keyCode: own });
    }, keyCode);
  await strike('d');
  await expect(page.getByRole('img', { name: 'deferred' })).toHaveCount(1);
  await menu('search');
  await expect(page.getByLabel('Search ids')).toBeFocused();
  await strike('a');
  await expect(page.getByLabel('Search ids')).toHaveValue('a');
  await press('Enter');
  await menu('undo');
  await expect(page.getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('a rejection brings up the parent, one key marks the protein done, and the threshold can be set', async ({
  reviewing,
}) => {
  const { page, press, search, heading, exported } = reviewing;
  await search('q0');
  await expect(page.getByRole('region', { name: 'Evidence' })).toContainText(
    /rests on an experiment.*Accepting writes.*enables · IEA/,
  );
  const listed = page.getByRole('listbox', { name: 'Suggested terms' });
  await listed.getByText('nucleolus').click();
  await press('r');
  await expect(heading).toHaveText('nucleus');
  await press('a', 'Shift+D');
  expect(await exported('q0')).toEqual(['nucleus IEA']);
  await press('Control+4');
  await page.getByRole('slider', { name: 'Threshold' }).press('End');
  const card = page.getByRole('region', { name: 'Threshold' });
  await expect(card).toContainText(/At 0.95: \d+ rows/);
  await card.getByRole('button', { name: 'Use this threshold' }).click();
  await expect(card.getByRole('heading')).toHaveText('Threshold 0.95');
  await page.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('Undid: Set the threshold to 0.95')).toBeVisible();
  await expect(card.getByRole('heading')).not.toHaveText('Threshold 0.95');
});

test('one key or click makes one decision, on what was on screen', async ({ reviewing }) => {
  const { page, press, menu, search, choose, confirm, heading, dialog, folder, exported } = reviewing;
  const count = page.locator('.queue-count');
  const undo = page.getByRole('button', { name: 'Undo' });
  const undoOnlyStep = async () => {
    await menu('undo');
    await expect(undo).toBeDisabled();
    await press('Shift');
  };

  await test.step('a double click decides once, and its undo comes back, also from another queue', async () => {
    await page.getByRole('button', { name: 'Reject', exact: true }).dblclick();
    await expect(heading).toHaveText('kinase');
    await undoOnlyStep();
    await expect(heading).toHaveText('proteinKinase');
    await page.getByRole('button', { name: 'Accept all' }).dblclick();
    await expect(count).toHaveText('2 of 5 proteins');
    await undoOnlyStep();
    await expect(page.locator('.facts').first()).toContainText('q0');
    await press('x', 'n', 'd', '2');
    await undoOnlyStep();
    await expect(heading).toHaveText('hydrolase');
  });

  await test.step('a key typed ahead does not reach the next protein', async () => {
    await press('x', '1');
    await page.evaluate(() => {
      for (const key of 'nr') document.body.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }));
    });
    await expect(page.getByText(/so it decided nothing/)).toBeVisible();
    await expect(count).toHaveText('2 of 5 proteins');
    await expect(undo).toBeDisabled();
  });

  await test.step('a filter menu gives the keys back', async () => {
    const decision = page.getByLabel('Decision', { exact: true });
    await decision.focus();
    await press('ArrowDown', 'a', 'ArrowDown');
    await expect(page.getByRole('img', { name: 'accepted' })).toHaveCount(1);
    await expect(decision.locator(':checked')).toHaveText('Undecided');
    await undoOnlyStep();
  });

  await test.step('the queue of undecided terms stays as it was', async () => {
    await press('2');
    const rows = page.getByRole('listbox', { name: 'Queue' }).locator('.queue-row > :first-child');
    const terms = (await rows.allTextContents()).map((text) => text.trim());
    for (const term of terms.slice(0, 6)) {
      await expect(heading).toHaveText(term);
      while ((await heading.textContent()) === term) await press('d');
    }
    await expect(rows).toHaveText(terms);
  });

  await test.step('the confidence queue passes over decided rows', async () => {
    await press('x', '3');
    const row = page.getByRole('listbox', { name: 'Queue' }).getByRole('option', { selected: true });
    await press('d');
    await expect(row.getByRole('img')).toHaveCount(0);
  });

  await test.step("an added term keeps its fields through a question about a colleague's decision", async () => {
    const theirs = `q3\t${GO.translation}\treject\t\tterm\tSecond curator\t\t2026-01-01T00:00:00Z\n`;
    await choose(write(folder, 'theirs.tsv', theirs));
    await press('Control+Shift+M');
    await expect(dialog).toContainText('GAF');
    await confirm();
    await press('1');
    await search('q3');
    await press('t');
    await dialog.getByLabel('Evidence code').fill('IDA');
    await dialog.getByLabel('Reference').fill('PMID:77');
    await press('Escape', 't');
    // Enter comes before the search has answered.
    await dialog.getByRole('combobox').pressSequentially('initiation\n');
    await expect(dialog.last()).toContainText('Second curator rejected “translation”');
    await page.keyboard.press('Escape');
    await expect(dialog.getByLabel('Reference')).toHaveValue('PMID:77');
    await dialog.getByRole('button', { name: 'Add' }).click();
    await dialog.getByRole('button', { name: 'Overrule' }).click();
    await expect(dialog).toHaveCount(0);
    expect(await exported('q3')).toContain('initiation IDA');
    await search('pmid:77');
    await expect(page.locator('.decision')).toContainText('IDA PMID:77');
  });

  await test.step('a bulk decision in an audit falls on the sample on screen', async () => {
    await press('x', 'b');
    await dialog.getByRole('button', { name: 'Audit 50 at random' }).click();
    await expect(page.getByText(/^Audit:/)).toBeVisible();
    await press('Shift', 'b');
    await dialog.getByRole('button', { name: /^Accept [1-9]/ }).click();
    const sample = page.getByRole('listbox', { name: 'Queue' }).getByRole('option');
    await expect(sample.filter({ hasNot: page.getByRole('img') })).toHaveCount(0);
  });
});
