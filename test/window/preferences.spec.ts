import { join } from 'node:path';
import { expect } from '@playwright/test';
import { scratch, write } from '../support/world.ts';
import { test } from './fixtures.ts';

test("an earlier release's preferences are read, and damaged ones are started afresh", async ({ launch, world }) => {
  const saved = { recentProjects: [join(world, 'genome.ontoscribe')], lastReference: world };
  for (const [text, expected] of [
    [JSON.stringify(saved), saved],
    ['{"recentProjects": [', { recentProjects: [] }],
  ]) {
    const profile = scratch();
    write(profile, 'ontoscribe.json', text);
    const { page } = await launch(profile);
    const { value } = await page.evaluate(() => window.ontoscribe.call('startup'));
    expect(value).toMatchObject({ ...expected, isFirstStart: false });
  }
});
