import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { readDataTypes } from '../../src/main/engine/service/make/learn/data-types.ts';
import { learn } from '../../src/main/engine/service/make/learn/learn.ts';
import { Review } from '../../src/main/engine/service/review/review.ts';
import { writeLabData } from '../support/lab-data.ts';
import { GO, gafLine, host, quietTask, rowsOf, scratch, write } from '../support/world.ts';

const folder = scratch();
writeLabData(folder);
const at = (name) => join(folder, name);
const table = (name, rows) => write(folder, name, rows.map((row) => `${row.join('\t')}\n`).join(''));
const links = rowsOf(readFileSync(at('links.tsv'), 'utf8'));
const levels = range(320).map((i) => [`g${i}`, i % 4, i % 5, i % 3, i % 7]);
const learning = (files, notes) =>
  learn(
    host,
    { ontology: at('go.obo'), annotations: at('train.gaf'), project: join(scratch(), 'lab'), threads: 1, ...files },
    quietTask(notes),
  );

async function dataOf(features, network) {
  const files = { features: [table('features.tsv', features)], network: [table('network.tsv', network)] };
  const { ids, types } = await readDataTypes(files, quietTask());
  return { ids, types: types.map(({ members, graph, matrix }) => ({ members, graph, values: matrix().values })) };
}

test('headings, the order of rows and the order of a network’s columns change no data', async () => {
  const swapped = links.map((pair) => pair.toReversed()).reverse();
  const rearranged = await dataOf(
    [['UniProt', 0, 15, 30, 60], ...levels.toReversed()],
    [['partner1', 'partner2'], ...swapped],
  );
  expect(rearranged).toEqual(await dataOf(levels, links));
});

test.each([
  ['things', () => at('domains.tsv')],
  [
    'numbers',
    () =>
      table(
        'levels.tsv',
        levels.map(([id, ...values]) => [id, ...values.map((value) => value + 1)]),
      ),
  ],
])('a table of %s is refused as a network', async (_, file) => {
  await expect(learning({ network: [file()] })).rejects.toThrow(/is not a network/);
});

test('a table whose ids match nothing is refused', async () => {
  const other = table(
    'other.tsv',
    levels.map(([id, ...values]) => [`ENS${id}`, ...values]),
  );
  await expect(learning({ features: [other], network: [at('links.tsv')] })).rejects.toThrow(/other.tsv.*"ENSg0"/);
});

test('on noise, no method is credited with more than chance, and lone ids are named', async () => {
  const random = seededRandom(5);
  const noise = range(8).map((i) =>
    table(
      `noise${i}.tsv`,
      [...range(120).map((j) => `g${j}`), `stray${i}`].map((id) => [id, ...range(6).map(random)]),
    ),
  );
  const terms = [GO.hydrolase, GO.kinase];
  const annotations = write(
    folder,
    'noise.gaf',
    range(120)
      .map((i) => gafLine(`g${i}`, i % 2 ? GO.atpBinding : terms[(i / 2) % 2]))
      .join(''),
  );
  const [project, notes] = [at('noise'), []];
  await learning({ features: noise, annotations, project }, notes);
  expect(notes).toContainEqual(expect.stringMatching(/noise0.tsv: .* 1 \(stray0\)/));
  using review = new Review(project, 'read');
  // Half of the proteins have each of the commonest terms.
  expect(review.project.run.methods.isotonic.precision).toBeLessThan(0.62);
});
