// The files of `reference fetch`, and a server on loopback that can misbehave.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import tar from 'tar-stream';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { swissProtEntry } from './gene-models.ts';
import { FAMILY_TERMS, GO, mutate, OBO, QUERIES } from './world.ts';

export const md5 = (bytes) => createHash('md5').update(bytes).digest('hex');

export async function publishedFiles() {
  const random = seededRandom(5);
  const entries = FAMILY_TERMS.flatMap((terms, family) =>
    [0, 1, 2].map((i) =>
      swissProtEntry(
        `P${family}100${i}`,
        mutate(random, QUERIES[family][1], 0.2),
        terms.map((goId) => [goId, 'IDA']),
      ),
    ),
  );
  const archive = tar.pack();
  const dump = (rows) => rows.map((cells) => `${cells.join('\t|\t')}\t|\n`).join('');
  const nodes = [
    [1, 1, 1],
    [2759, 1, 1],
    [9606, 2759, 1],
    [2, 1, 11],
    [2097, 2, 4],
  ];
  archive.entry(
    { name: 'nodes.dmp' },
    dump(nodes.map(([id, parent, code]) => [id, parent, 'no rank', '', 0, 0, code, 0])),
  );
  archive.entry({ name: 'names.dmp' }, dump([[9606, 'Homo sapiens', '', 'scientific name']]));
  archive.finalize();
  const [taxonomy, swissProt] = [gzipSync(await buffer(archive)), gzipSync(entries.join(''))];
  const listed = (name, sum) =>
    `<file name="${name}">\n<verification>\n<hash type="md5">${sum}</hash></verification></file>`;
  return {
    'go.obo': OBO,
    'go-computed-taxon-constraints.obo': `[Term]\nid: ${GO.nucleus}\nproperty_value: RO:0002162 NCBITaxon_Union:0000001\n`,
    'go-taxon-groupings.obo':
      '[Term]\nid: NCBITaxon_Union:0000001\nunion_of: NCBITaxon:2759\nunion_of: NCBITaxon:2157\n',
    'taxdump.tar.gz': taxonomy,
    'taxdump.tar.gz.md5': `${md5(taxonomy)}  taxdump.tar.gz\n`,
    'uniprot_sprot.dat.gz': swissProt,
    'RELEASE.metalink': `<metalink><version>2026_01</version><files>${listed('other.gz', md5(''))}${listed('uniprot_sprot.dat.gz', md5(swissProt))}</files></metalink>`,
  };
}

/** Each function in `faults[name]` answers one request for that file, in place of the right answer. */
export async function startPublisher(files, faults = {}) {
  const requests = [];
  const server = createServer(({ url, headers }, response) => {
    const name = basename(url);
    const bytes = Buffer.from(files[name] ?? '');
    const etag = `"${md5(bytes)}"`;
    const from = headers['if-range'] === etag ? Number(/\d+/.exec(headers.range)) : 0;
    requests.push({ url, name, from });
    const begin = () =>
      response.writeHead(from ? 206 : 200, {
        etag,
        'content-length': bytes.length - from,
        ...(from && { 'content-range': `bytes ${from}-${bytes.length - 1}/${bytes.length}` }),
      });
    const fault = faults[name]?.shift();
    if (fault) fault({ response, begin, name, rest: bytes.subarray(from) });
    else if (name in files) begin().end(bytes.subarray(from));
    else response.writeHead(404).end();
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    server,
    requests,
    url: `http://127.0.0.1:${server.address().port}`,
    [Symbol.dispose]() {
      server.closeAllConnections();
      server.close();
    },
  };
}

export const FAULTS = {
  redirect: ({ response, name }) => response.writeHead(302, { location: `/moved/${name}` }).end(),
  stall: ({ begin, rest }) => begin().write(rest.subarray(0, 50)),
  cutOff: ({ begin, response, rest }) =>
    begin().write(rest.subarray(0, 50), () => setTimeout(() => response.destroy(), 100)),
  busy: ({ response }) => response.writeHead(503).end(),
  garble: ({ begin, rest }) => begin().end(rest.toReversed()),
  page: ({ response }) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in'),
};
