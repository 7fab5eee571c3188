import { join } from 'node:path';
import { expect } from '@playwright/test';
import { makeMixedProject } from '../support/mixed-hits.ts';
import { GO, QUERIES, succeed } from '../support/world.ts';
import { test, usedProfile } from './fixtures.ts';

test('the protein is drawn with its hits, domains and neighbours, whose terms can be taken', async ({ launch }) => {
  const reviewing = await launch(usedProfile(), makeMixedProject());
  const { app, page, press, menu, confirm, heading, dialog, exported, expectAccessible } = reviewing;
  await reviewing.startReview();
  const hits = page.getByRole('table', { name: 'Hits' });
  const name = page.getByRole('region', { name: 'Protein', exact: true }).getByRole('heading', { level: 2 });
  const select = (term) =>
    page.getByRole('listbox', { name: 'Suggested terms' }).getByText(term, { exact: true }).click();

  await test.step('every hit says what it has of the term, and lies to scale', async () => {
    await expect(name).toHaveText(/closest hydrolase/i);
    await select('proteinKinase');
    await expect(hits.locator('.hit .stance')).toHaveText([
      /lacks/,
      /NOT IMP/,
      /no data/,
      ...Array(12).fill(/has IDA/),
      /no data/,
    ]);
    await expect(hits.locator('.hit').first()).toContainText(/cloA.*Closest hydrolase.*Escherichia coli.*100%/);
    await expect(page.locator('.tally')).toContainText(/12 of 14 .*NOT for DEAD1.*The best, cloA .* lacks it/);
    const length = QUERIES[0][1].length + 1;
    const ruler = await hits
      .getByRole('img', { name: `Residues 1 to ${length}` })
      .first()
      .boundingBox();
    const kringle = await hits.getByRole('button', { name: 'Kringle' }).boundingBox();
    expect((length * (kringle.x - ruler.x)) / ruler.width).toBeCloseTo(180, 0);
    expect((length * kringle.width) / ruler.width).toBeCloseTo(50, 0);
    await expect(page.getByRole('option', { name: /proteinKinase A hit is on record as NOT/ })).toBeVisible();
    await hits.getByRole('button', { name: '3 more like it' }).click();
    await expect(hits.locator('.hit')).toHaveCount(19);
    await press('Shift+O', '.');
    await expect(page.getByRole('region', { name: 'Chosen hit' })).toContainText(/Dead kinase.*NOT kinase.*Q +\d+ /s);
    await expectAccessible();
    await press(',', 'Shift+E');
    await expect(hits.locator('.hit')).toHaveCount(14);
  });

  await test.step('ids, references and the sequence are copied', async () => {
    const copied = () => app.evaluate(({ clipboard }) => clipboard.readText());
    await press('Shift+G');
    expect(await copied()).toBe(GO.proteinKinase);
    await menu('copySequence');
    await expect.poll(copied).toBe(`>q0\nM${QUERIES[0][1]}\n`);
    await page.getByRole('button', { name: 'PMID:18613950' }).click();
    await expect.poll(copied).toBe('PMID:18613950');
    await page.getByRole('button', { name: 'P90001' }).first().click();
    await expect.poll(copied).toBe('UniProtKB:P90001');
  });

  await test.step("one key takes a hit's term, and one a more specific term", async () => {
    await press('r', 'Shift+H');
    await page.keyboard.type('initia');
    await expect(dialog.getByRole('option')).toHaveText([/initiation.*IEA 1 hit, best 100%/]);
    await expectAccessible();
    await confirm();
    await expect(heading).toHaveText('initiation');
    await select('kinase');
    await menu('acceptChild');
    await expect(dialog.getByRole('option')).toHaveText([/proteinKinase.*12 hits/]);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Overrule' }).click();
    await expect(heading).toHaveText('proteinKinase');
    expect(await exported('q0')).toEqual(expect.arrayContaining(['proteinKinase IEA', 'initiation IEA']));
  });

  await test.step('a neighbour opens, and Backspace comes back', async () => {
    const genes = page.getByRole('region', { name: 'Neighbouring genes' }).getByRole('button');
    await expect(genes).toHaveCount(6);
    await expect(genes.nth(2)).toHaveAccessibleName(/tRNA-Ala/);
    await select('regulation');
    await expect(genes.nth(4)).toHaveAccessibleName(/^q3.*has this term too/);
    await genes.nth(4).click();
    await expect(page.locator('.facts').first()).toContainText('q3');
    await press('Backspace');
    await expect(name).toHaveText(/closest hydrolase/i);
    await expect(heading).toHaveText('regulation');
  });
});

test('the graph is legible and nothing is cut off in a small window, whose panes are remembered', async ({
  launch,
}) => {
  const folder = usedProfile();
  succeed(folder, 'annotate', '--sample', '--project', 'sample.ontoscribe');
  const open = async () => {
    const opened = await launch(folder, join(folder, 'sample.ontoscribe'));
    await opened.startReview();
    return opened;
  };
  const { app, page, press, menu, resize, heading, expectAccessible } = await open();
  const captions = page.locator('.captions > *');
  const drawn = () =>
    page
      .locator('.canvas')
      .last()
      .evaluate(({ _cyreg: { cy } }) => ({
        fontSize: cy.zoom() * cy.nodes()[0].numericStyle('font-size'),
        chosen: cy.$('.chosen').data('label'),
        labels: cy.nodes().map((node) => node.data('label')),
        isInside: cy.nodes().every((node) => {
          const { x1, x2, y1, y2 } = node.renderedBoundingBox({ includeUnderlays: false });
          return x1 >= 0 && y1 >= 0 && x2 <= cy.width() && y2 <= cy.height();
        }),
      }));

  await test.step('inconsistencies open on the term that moved, in both graphs', async () => {
    expect(await menu('byInconsistency')).toBe('4');
    await expect(captions).toHaveCount(2);
    const stakes = (await page.getByText(/^[−+][\d.]+ bits$/).allTextContents()).map((text) =>
      parseFloat(text.slice(1)),
    );
    expect(stakes.length).toBeGreaterThan(5);
    expect(stakes).toEqual(stakes.toSorted((a, b) => b - a));
    for (const key of ['Shift', 'n', 'n', 'n', 'g', 'n', 'n', 'n']) {
      await press(key);
      await expect(captions).toHaveText(['Predicted', 'Reconciled']);
      const { fontSize, chosen, isInside } = await drawn();
      expect(fontSize).toBeGreaterThanOrEqual(11);
      expect(isInside).toBe(true);
      const [, from, to] = /from (\S+) to (\d\S*\d)/.exec(await page.locator('.explanation').textContent());
      const words = chosen.replace(/([-/])\n/g, '$1').replace(/\s+/g, ' ');
      expect(words).toContain(`${await heading.textContent()} ${from} → ${to}`);
    }
    await expectAccessible();
  });

  await test.step('where the two agree there is one graph', async () => {
    await press('g', 'g', '3', 'Shift+V');
    await expect(captions).toHaveText(['Predicted and reconciled agree']);
    await expect(page.getByRole('img', { name: /graph of/ })).toHaveCount(1);
  });

  await test.step('at 1100 by 680, every control is whole', async () => {
    await resize(1100, 680);
    for (const keys of [['1', 'Shift+V'], ['Shift+V'], ['2'], ['4']]) {
      await press(...keys);
      const cutOff = await page.locator('.review :is(button, select, input):visible').evaluateAll((controls) =>
        controls
          .filter((control) => !control.closest('.details, .hits, .hit-detail .body'))
          .filter((control) => {
            const box = control.getBoundingClientRect();
            const isOnTop = (x) => control.contains(document.elementFromPoint(x, box.y + box.height / 2));
            return !isOnTop(box.left + 2) || !isOnTop(box.right - 2) || control.scrollWidth > control.clientWidth + 1;
          })
          .map((control) => control.textContent),
      );
      expect(cutOff).toEqual([]);
    }
  });

  await test.step('a divider moves by its arrow keys, and stays there after a restart', async () => {
    await resize(1280, 800);
    const widthOf = async (shown) => (await shown.getByRole('region', { name: 'Queue' }).boundingBox()).width;
    const before = await widthOf(page);
    await page.getByRole('separator', { name: 'Width of the queue' }).press('ArrowRight');
    await expect.poll(() => widthOf(page)).toBeGreaterThan(before + 20);
    await expect(page.locator('.queue-count')).toHaveText(/^1 of/);
    const after = await widthOf(page);
    await app.close();
    expect(await widthOf((await open()).page)).toBeCloseTo(after, 0);
  });
});
