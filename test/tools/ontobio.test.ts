import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { engineHandlers } from '../../src/main/hosts/engine-calls.ts';
import { GO, host, makeWorld, QUERIES, readRows, scratch, succeed, toFasta, write } from '../support/world.ts';

function expectAllRowsRead(gaf) {
  const output = execFileSync(join(ROOT, '.tools/python/bin/python'), [join(import.meta.dirname, 'read-gaf.py'), gaf], {
    encoding: 'utf8',
  });
  expect(readRows(gaf).length).toBeGreaterThan(5);
  expect(JSON.parse(output)).toEqual({ rows: readRows(gaf).length, errors: [] });
}

test("ontobio reads every row of the sample's GAF", () => {
  const folder = scratch();
  succeed(folder, 'annotate', '--sample', '--project', 'sample.ontoscribe', '--gaf', 'sample.gaf');
  expectAllRowsRead(join(folder, 'sample.gaf'));
});

test('ontobio reads awkward ids and every kind of evidence', async () => {
  const folder = makeWorld();
  const headers = ['jgi|x|1 a|b "c"', 'sp|P12345-2|A_HUMAN Kinase GN=abc', 'ctg:1#2\tgene=<i>x</i>', 'é1', 'orphan'];
  write(folder, 'odd.fasta', toFasta(QUERIES.map(([, sequence], i) => [headers[i], sequence])));
  succeed(
    folder,
    'annotate',
    'odd.fasta',
    '--taxon',
    '9606',
    '--reference',
    'reference',
    '--project',
    'odd.ontoscribe',
  );
  const engine = engineHandlers(host, () => {});
  engine.open({ project: join(folder, 'odd.ontoscribe') });
  engine.saveSettings({
    settings: { prefix: '', group: '', methodReference: 'PMID:1' },
    curator: { name: '', orcid: '' },
  });
  const accept = (protein, goId, more) =>
    engine.decide({
      choices: [{ protein, term: engine.searchTerms({ text: goId })[0].term, verdict: 'accept', ...more }],
    });
  accept(0, GO.atpBinding, { checkedDonor: 0 });
  accept(1, GO.nucleus, { citation: { evidence: 'IDA', reference: 'PMID:2', withFrom: '' } });
  accept(4, GO.ribosome);
  await engine.export({ format: 'gaf', file: join(folder, 'odd.gaf') });
  expect(new Set(readRows(join(folder, 'odd.gaf')).map((row) => row[6]))).toEqual(
    new Set(['IEA', 'ISS', 'IDA', 'RCA']),
  );
  expectAllRowsRead(join(folder, 'odd.gaf'));
});
