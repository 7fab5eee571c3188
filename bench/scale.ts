// A GAF of gigabytes, and loading GO.
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { ROOT } from '../scripts/setup.js';
import { type Bench, GENOMES, medianRuns, ontoscribe, printTable, timed, type Usage } from './measure.ts';
import { runPeer } from './peers/peers.ts';
import { annotate } from './pipeline.ts';

const GAF_BYTES = 3e9;
const HEADER = ['Work', 'Wall s', 'CPU s', 'Peak MB'];
const row = (label: string, { wall, cpu, megabytes }: Usage): (string | number)[] => [label, wall, cpu, megabytes];

export function benchFiles(bench: Bench): void {
  const obo = join(bench.work, 'go.obo');
  writeFileSync(obo, gunzipSync(readFileSync(join(bench.data, 'go-basic.obo.gz'))));
  // In a new process, as for the peers, and without the time that it takes to start.
  const load = `const [{ fileSource }, { readOntology }] = await Promise.all(process.argv.slice(2).map((file) => import(file)));
    const started = performance.now();
    await readOntology(fileSource(process.argv[1]));
    console.log((performance.now() - started) / 1000);`;
  const modules = ['formats/text/lines.ts', 'ontology/read-ontology.ts'].map((file) =>
    join(ROOT, 'src/main/engine', file),
  );
  const peers = ['go3', 'goatools'];
  const [ours, ...theirs] = medianRuns(9, [
    () => ({ wall: Number(timed(bench, [process.execPath, '-e', load, obo, ...modules]).output) }),
    ...peers.map((peer) => () => ({ wall: runPeer('load', { peer, ontology: obo }).seconds })),
  ]);
  printTable(
    'Loading GO',
    ['Peer', 'Ours, s', 'Peer, s', 'Times as fast'],
    theirs.map(({ wall }, i) => [peers[i], ours.wall, wall, wall / ours.wall]),
  );

  const [{ name, taxon }] = GENOMES;
  annotate(
    bench,
    'long',
    join(bench.data, 'dev', `${name}.fasta.gz`),
    '--taxon',
    taxon,
    '--reference',
    bench.reference,
  );
  const gaf = join(bench.work, 'long.gaf');
  const rows = readFileSync(gaf, 'utf8').replace(/^!.*\n/gm, '');
  for (let copy = 0; statSync(gaf).size < GAF_BYTES; copy++)
    appendFileSync(gaf, rows.replace(/^\S+\t/gm, `$&${copy}-`));
  const checked = ontoscribe(bench, 'validate', gaf, '--reference', bench.reference);
  rmSync(gaf);
  printTable('A GAF of 3 GB', HEADER, [row('validate', checked)]);
}
