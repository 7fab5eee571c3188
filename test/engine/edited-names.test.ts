import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { proteinsNamed } from '../../src/main/engine/service/review/name-edits.ts';
import { annotated, openCopy } from '../support/workbench.ts';
import { GO, gafLine, QUERIES, rowsOf, scratch, succeed, toFasta, writeReferenceFiles } from '../support/world.ts';

const folder = scratch();
const [first, second, third] = QUERIES.map(([, sequence]) => sequence);
const build = writeReferenceFiles(folder);
appendFileSync(
  join(folder, 'donors.fasta'),
  toFasta([['sp|P90001|X Closest hydrolase OS=Homo sapiens OX=9606 GN=cloA', first]]),
);
appendFileSync(join(folder, 'donors.gaf'), gafLine('P90001', GO.hydrolase));
succeed(folder, ...build, '--out', 'reference');
const project = await annotated(folder, 'named', [
  ['q0', first],
  ['q1 [gene=rnmV] [locus_tag=TAG_0015] [protein=ribonuclease] [protein_id=WP_000015.1]', second],
  ['sp|Q00001|ISO_HUMAN Long form', third],
  ['sp|Q00001-2|ISO_HUMAN Short form', third.slice(10)],
]);

const namesIn = async (app, id) => [
  ...new Set((await app.gaf()).filter((row) => row[1] === id).map((row) => `${row[2]} / ${row[9]}`)),
];
const proteinsFound = (app, filter) => [...new Set(app.found(filter).map((row) => row.split(' ')[0]))];

describe("a curator's names", () => {
  test('reach every export that has names, where proposed ones do not', async () => {
    using app = openCopy(project);
    expect(app.names({ protein: 0 }).names.symbol.value).toBe('cloA');
    expect(await namesIn(app, 'q0')).toEqual(['q0 / ']);
    app.editNames({ protein: 0, names: { product: 'sliding|clamp', symbol: 'dnaN' } });
    expect(await namesIn(app, 'q0')).toEqual(['dnaN / sliding clamp']);
    expect(await app.text('gpi')).toContain(':q0\tdnaN\tsliding clamp\t');
    expect(rowsOf(await app.text('proteins'))[1][2]).toBe('dnaN');
    expect((await app.previewExport()).firstLines[0]).toContain('\tdnaN\t');
    app.editNames({ protein: 0, names: { symbol: '' } });
    expect(await namesIn(app, 'q0')).toEqual(['q0 / sliding clamp']);
  });

  test('name the whole gene, from any of its isoforms', async () => {
    using app = openCopy(project);
    app.editNames({ protein: 3, names: { symbol: 'isoA' } });
    expect(await namesIn(app, 'Q00001')).toEqual(['isoA / Long form', 'isoA / Short form']);
    expect(rowsOf(await app.text('genes')).at(-1)[2]).toBe('isoA');
  });

  test('count as altered rows in the preview of a merge', async () => {
    using ann = openCopy(project, 'Ann');
    using ben = openCopy(project, 'Ben');
    const rows = (await ann.gaf()).filter((row) => row[1] === 'q0').length;
    ben.editNames({ protein: 0, names: { ec: ['2.7.1.1'] } });
    expect((await ann.merge(ben, 'mine')).effect).toEqual({ gained: 0, lost: 0, altered: 0 });
    ben.editNames({ protein: 0, names: { symbol: 'dnaN' } });
    expect((await ann.merge(ben, 'mine')).effect).toEqual({ gained: 0, lost: 0, altered: rows });
  });
});

describe('a symbol', () => {
  test("that is proposed names its gene where a person types it, and yields to a curator's", async () => {
    using app = openCopy(project);
    const { review } = app.session;
    expect(proteinsFound(app, { ids: ['CLOA'] })).toEqual(['q0']);
    expect((await app.enrich({ text: 'cloA' })).listed).toBe(1);
    expect([proteinsNamed(review, 'cloA'), review.findProtein('cloA')]).toEqual([[0], undefined]);
    app.editNames({ protein: 0, names: { symbol: 'dnaN' } });
    expect(() => proteinsNamed(review, 'cloA')).toThrow('is not in the project');
  });

  test('that is edited names its gene everywhere, until it is undone or shared', async () => {
    using app = openCopy(project);
    const { review } = app.session;
    app.editNames({ protein: 1, names: { symbol: 'dnaN' } });
    expect([proteinsFound(app, { ids: ['dnan'] }), review.findProtein('dnaN')]).toEqual([['q1'], 1]);
    app.editNames({ protein: 2, names: { symbol: 'dnaN' } });
    expect(() => proteinsNamed(review, 'dnaN')).toThrow('any of 2 genes');
    await app.undo();
    expect(proteinsNamed(review, 'dnaN')).toEqual([1]);
  });
});

test('a search finds a protein by every id, and by the symbol that it is proposed', () => {
  using app = openCopy(project);
  const found = ['tag_0015', 'WP_000015', 'rnmV', 'cloA'].flatMap((text) => proteinsFound(app, { text }));
  expect(found).toEqual(['q1', 'q1', 'q1', 'q0']);
});
