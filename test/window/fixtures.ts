import { copyFileSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { driveApp } from '../../scripts/drive-app.ts';
import { GO, makeWorld, readRows, scratch, write } from '../support/world.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  world: [({}, use) => use(makeWorld()), { scope: 'worker' }],

  /** Starts the app, and fails the test on any error in the page. */
  // biome-ignore lint/correctness/noEmptyPattern: as above
  async launch({}, use) {
    const started = [];
    const errors = [];
    await use(async (userData, project, packaged) => {
      const driven = await driveApp(userData, project, packaged);
      started.push(driven.app);
      driven.page.on('pageerror', (error) => errors.push(error.message));
      await driven.resize(1280, 800);
      return { ...driven, ...helpers(driven, userData) };
    });
    for (const app of started) await app.close().catch(() => {});
    expect(errors).toEqual([]);
  },

  /** The app on its review screen, with its own copy of the small project. */
  async reviewing({ world, launch }, use) {
    const folder = scratch();
    const project = join(folder, 'genome.ontoscribe');
    copyFileSync(join(world, 'genome.ontoscribe'), project);
    const app = await launch(folder, project);
    await app.startReview();
    await use({ ...app, folder, project });
  },
});

/** A profile that has been used before, so that the sample does not open by itself. */
export function usedProfile() {
  const folder = scratch();
  write(folder, 'ontoscribe.json', '{"recentProjects":[]}');
  return folder;
}

function helpers({ app, page, press, choose }, folder) {
  let exports = 0;
  const save = async (key, ending, message) => {
    const name = `saved-${Date.now()}-${exports++}.${ending}`;
    await choose(join(folder, name));
    await press(key);
    await expect(page.locator('.message', { hasText: new RegExp(`${message}.*${name}`) })).toBeVisible();
    return join(folder, name);
  };
  const gaf = async () => readRows(await save('Control+e', 'gaf', 'Wrote'));
  const nameOf = (goId) => Object.keys(GO).find((name) => GO[name] === goId);
  return {
    save,
    gaf,
    heading: page.getByRole('region', { name: 'Evidence' }).getByRole('heading', { level: 2 }),
    dialog: page.getByRole('dialog'),
    exported: async (protein) =>
      (await gaf())
        .filter((row) => row[1] === protein)
        .map((row) => `${nameOf(row[4])} ${row[6]}`)
        .sort(),
    /** Clicks a button, and answers its file dialog. */
    async pick(path, name) {
      await choose(path);
      await page.getByRole('button', { name }).first().click();
    },
    /** Clicks an item of the application's real menu, and returns its accelerator. */
    menu: (id) =>
      app.evaluate(({ Menu }, own) => {
        const item = Menu.getApplicationMenu().getMenuItemById(own);
        item.click();
        return item.accelerator;
      }, id),
    /** No control is narrower than its text or lies beside the window. Names that are meant to be shortened may be. */
    async expectNothingCutOff() {
      const cutOff = await page.evaluate(() =>
        [...document.querySelectorAll('main, .card, button:not(.clipped), .badge, select, th')]
          .filter((each) => each.checkVisibility())
          .filter(
            (each) => each.scrollWidth > each.clientWidth + 1 || each.getBoundingClientRect().right > innerWidth + 1,
          )
          .map((each) => each.textContent.slice(0, 60)),
      );
      expect(cutOff).toEqual([]);
    },
    async startReview() {
      await expect(page.getByRole('heading', { name: 'Coverage' })).toBeVisible();
      await press('Control+2');
      await expect(page.getByRole('region', { name: 'Evidence' })).toBeVisible();
    },
    async search(text) {
      await press('/');
      await page.keyboard.type(text);
      await press('Enter');
    },
    async confirm() {
      await page.keyboard.press('Control+Enter');
      await expect(page.getByRole('dialog')).toBeHidden();
      await press('Shift');
    },
    async expectAccessible() {
      await page.evaluate(AXE);
      for (const colorScheme of ['light', 'dark']) {
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate('axe.run()');
        const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
        expect(
          serious.map(({ id, nodes }) => `${colorScheme} ${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        ).toEqual([]);
      }
    },
  };
}
