import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { download } from '../../src/main/engine/base/download.ts';
import { fetchReference } from '../../src/main/engine/service/reference/fetch.ts';
import { encode, gffRow } from '../support/gene-models.ts';
import { FAULTS, md5, publishedFiles, startPublisher } from '../support/publisher.ts';
import { cli, GO, host, QUERIES, quietTask, readRows, scratch, succeed, write } from '../support/world.ts';

const { redirect, stall, cutOff, busy, garble, page } = FAULTS;
const DATA = Array.from({ length: 200 }, (_, i) => i).join();
const get = (url, file, more) => download({ url: `${url}/data`, file, patienceMs: 600, ...more }, quietTask());

test('a download follows a redirect, and resumes after a stall, a cut and a busy server', async () => {
  using publisher = await startPublisher({ data: DATA }, { data: [redirect, stall, cutOff, busy] });
  const folder = scratch();
  await get(publisher.url, join(folder, 'data'), { md5: md5(DATA) });
  expect(readFileSync(join(folder, 'data'), 'utf8')).toBe(DATA);
  expect(publisher.requests.map(({ from }) => from)).toEqual([0, 0, 50, 100, 100]);
  expect(readdirSync(folder)).toEqual(['data']);
});

test('a file that changes between two attempts is fetched whole', async () => {
  const files = { data: DATA };
  const change = (request) => {
    cutOff(request);
    files.data = DATA.replaceAll(',', ';');
  };
  using publisher = await startPublisher(files, { data: [change] });
  const file = join(scratch(), 'data');
  await get(publisher.url, file);
  expect(readFileSync(file, 'utf8')).toBe(DATA.replaceAll(',', ';'));
});

test.each([
  [[page], /web page/],
  [Array(4).fill(garble), /MD5 sum/],
  [Array(4).fill(busy), /answered 503/],
])('a wrong answer is never taken for the file (%#)', async (faults, message) => {
  using publisher = await startPublisher({ data: DATA }, { data: faults });
  const file = join(scratch(), 'data');
  await expect(get(publisher.url, file, { md5: md5(DATA) })).rejects.toThrow(message);
  expect(existsSync(file)).toBe(false);
});

test('a download goes through the proxy that the environment names, unless it is exempt', async () => {
  using origin = await startPublisher({ data: DATA });
  using proxy = await startPublisher({ data: DATA });
  let tunnels = 0;
  proxy.server.on('connect', (_, socket) => {
    tunnels++;
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(connect(origin.server.address().port, '127.0.0.1')).pipe(socket);
  });
  onTestFinished(() => vi.unstubAllEnvs());
  for (const exempt of ['', '127.0.0.1']) {
    vi.stubEnv('http_proxy', proxy.url).stubEnv('no_proxy', exempt);
    await get(origin.url, join(scratch(), 'data'));
    expect(tunnels + proxy.requests.length).toBe(1);
  }
});

test('reference fetch builds the same reference from a faulty server as from disk', async () => {
  const files = await publishedFiles();
  const faults = {
    'go.obo': [redirect, cutOff],
    'taxdump.tar.gz': [garble],
    'uniprot_sprot.dat.gz': [stall, page],
  };
  using publisher = await startPublisher(files, faults);
  const folder = scratch();
  const fetchIt = () =>
    fetchReference(
      host,
      { out: join(folder, 'online'), mirror: publisher.url, timeout: 1, backend: 'wasm' },
      quietTask(),
    );
  await expect(fetchIt()).rejects.toThrow(/uniprot_sprot.dat.gz could not be downloaded.*web page/);
  const { manifest } = await fetchIt();
  expect(publisher.requests.filter(({ name }) => name === 'go-taxon-groupings.obo')).toHaveLength(1);
  expect(manifest.sources[0]).toMatchObject({
    file: 'uniprot_sprot.dat.gz',
    release: '2026_01',
    licence: expect.stringContaining('CC BY 4.0'),
  });
  expect(readdirSync(folder)).toEqual(['online']);

  const disk = scratch();
  const offline = ['reference', 'fetch', '--from', disk, '--out', 'offline', '--backend', 'wasm'];
  expect(cli(folder, ...offline).stderr).toMatch(/lacks go.obo, which is published at https:/);
  for (const [name, content] of Object.entries(files)) write(disk, name, content);
  write(disk, 'another.obo', 'not an ontology');
  succeed(folder, ...offline);
  expect(JSON.parse(readFileSync(join(folder, 'offline/manifest.json'), 'utf8')).files).toEqual(manifest.files);

  // The taxonomy gives this bacterium code 4, and the constraints keep the nucleolus from it.
  const bases = encode(`MW${QUERIES[0][1]}`, { W: 'TGA' });
  write(folder, 'genes.gff', `${gffRow('c', 'CDS', 1, bases.length, '+', 0, 'ID=p')}##FASTA\n>c\n${bases}\n`);
  const run = cli(
    folder,
    'annotate',
    'genes.gff',
    '--taxon',
    '2097',
    '--reference',
    'offline',
    '--project',
    'p.ontoscribe',
    '--gaf',
    'p.gaf',
  );
  expect(run.stderr).not.toMatch(/internal stop/);
  expect(
    readRows(join(folder, 'p.gaf'))
      .map((row) => row[4])
      .sort(),
  ).toEqual([GO.proteinKinase, GO.atpBinding]);
});
