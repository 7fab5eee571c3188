import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Measures } from '../src/main/contract/evaluation.ts';
import { seededRandom, shuffled } from '../src/main/engine/base/random.ts';
import { readFasta } from '../src/main/engine/formats/fasta.ts';
import { fileSource } from '../src/main/engine/formats/lines.ts';
import { ASPECTS } from '../src/main/engine/ontology/graph.ts';
import { loadBaselines } from './baselines.ts';
import { type Bench, GENOMES, ontoscribe, printTable, timed, type Usage } from './measure.ts';

export function benchBuild(bench: Bench): void {
  const { data } = bench;
  const inputs = [
    '--sequences',
    join(data, 'reference/reference.fasta.gz'),
    '--annotations',
    join(data, 'reference/reference.gaf.gz'),
  ];
  const options = ['--ontology', join(data, 'go-basic.obo.gz'), '--taxa', join(data, 'taxon'), '--backend', 'wasm'];
  const usage = ontoscribe(bench, 'reference', 'build', ...inputs, ...options, '--out', bench.reference);
  printTable(
    'Building the reference (WASM)',
    ['Wall s', 'CPU s', 'Peak MB'],
    [[usage.wall, usage.cpu, usage.megabytes]],
  );
}

/** Annotates into fresh files, and returns also how many proteins have a GAF row. */
export function annotate(bench: Bench, name: string, ...args: string[]): Usage & { inGaf: number } {
  const [project, gaf] = ['ontoscribe', 'gaf'].map((ending) => join(bench.work, `${name}.${ending}`));
  for (const file of [project, gaf]) rmSync(file, { force: true });
  const usage = ontoscribe(bench, 'annotate', ...args, '--project', project, '--gaf', gaf);
  const rows = readFileSync(gaf, 'utf8')
    .split('\n')
    .filter((line) => line !== '' && !line.startsWith('!'));
  return { ...usage, inGaf: new Set(rows.map((row) => row.split('\t')[1])).size };
}

export async function benchPipeline(bench: Bench): Promise<void> {
  const { data, work, reference } = bench;
  const database = join(work, 'reference.dmnd');
  timed(bench, ['diamond', 'makedb', '--in', join(data, 'reference/reference.fasta.gz'), '--db', database]);
  const speed: (string | number)[][] = [];
  const rows: (string | number)[][] = [];
  for (const { name, taxon } of GENOMES) {
    const fasta = join(data, 'dev', `${name}.fasta.gz`);
    const genome = ['--taxon', taxon, '--reference', reference];
    const peer = timed(bench, [
      'diamond',
      'blastp',
      '--more-sensitive',
      '-q',
      fasta,
      '-d',
      database,
      '-o',
      join(work, `${name}.diamond`),
    ]);
    const real = annotate(bench, name, fasta, ...genome);
    const runs: [string, Usage][] = [
      ['diamond blastp --more-sensitive', peer],
      [
        'search',
        ontoscribe(bench, 'search', fasta, '--reference', reference, '--out', join(work, `${name}.hits`), '--force'),
      ],
      ['annotate, default back end', real],
      ['annotate, WASM', annotate(bench, 'wasm', fasta, ...genome, '--backend', 'wasm')],
      ['annotate, WASM, one thread', annotate(bench, 'wasm', fasta, ...genome, '--backend', 'wasm', '--threads', '1')],
    ];
    speed.push(
      ...runs.map(([label, { wall, cpu, megabytes }]) => [
        name,
        label,
        wall,
        wall / peer.wall,
        cpu,
        cpu / peer.cpu,
        megabytes,
      ]),
    );

    const { proteins } = await readFasta(fileSource(fasta));
    const random = seededRandom(1);
    const decoys = join(work, 'shuffled.fasta');
    writeFileSync(
      decoys,
      proteins.map(({ sequence }, i) => `>decoy${i}\n${shuffled(sequence, random).join('')}\n`).join(''),
    );
    rows.push([name, `${proteins.length}`, `${real.inGaf}`, `${annotate(bench, 'shuffled', decoys, ...genome).inGaf}`]);
    writeFileSync(join(work, 'one.fasta'), `>one\n${proteins[1].sequence}\n`);
  }
  printTable('Speed', ['Genome', 'Command', 'Wall s', 'of DIAMOND', 'CPU s', 'of DIAMOND', 'Peak MB'], speed);
  printTable('Proteins with a GAF row', ['Genome', 'Proteins', 'Real', 'Shuffled'], rows);
  const sample = annotate(bench, 'sample', '--sample');
  const one = annotate(bench, 'one', join(work, 'one.fasta'), '--taxon', GENOMES[1].taxon, '--reference', reference);
  printTable(
    'Small jobs',
    ['Command', 'Wall s'],
    [
      ['--help', ontoscribe(bench, '--help').wall],
      ['annotate, one protein', one.wall],
      [`annotate --sample (${sample.inGaf} proteins in the GAF)`, sample.wall],
    ],
  );
  await benchAccuracy(bench);
}

async function benchAccuracy(bench: Bench): Promise<void> {
  const { data, work } = bench;
  const baselines = await loadBaselines(bench);
  const table = join(work, 'scores.tsv');
  const file = (name: string, ending: string): string => join(work, `${name}.${ending}`);
  const exported = (format: string) => (name: string) =>
    ontoscribe(bench, 'export', file(name, 'ontoscribe'), '--format', format, '--out', table, '--force');
  const methods: [string, (genome: string) => unknown][] = [
    ['Term frequency', (name) => baselines.frequency(file(name, 'ontoscribe'), table)],
    ['Network alone', (name) => baselines.network(file(name, 'ontoscribe'), table)],
    ['DIAMOND hits', (name) => baselines.transfer(file(name, 'diamond'), table)],
    ['Our hits', (name) => baselines.transfer(file(name, 'hits'), table)],
    ['Predicted', exported('predicted')],
    ['Reconciled', exported('scores')],
  ];
  const rows = methods.map(([label, write]) => {
    const results = GENOMES.map(({ name }): Measures => {
      write(name);
      const options = [
        '--truth',
        join(data, 'dev', `${name}.truth.gaf.gz`),
        '--ontology',
        join(data, 'go-basic.obo.gz'),
        '--json',
      ];
      return JSON.parse(ontoscribe(bench, 'evaluate', table, ...options).output);
    });
    const mean = (some: Measures[], measure: 'fmax' | 'aupr'): string =>
      ASPECTS.map((aspect) =>
        (some.reduce((total, each) => total + each[aspect][measure], 0) / some.length).toFixed(3),
      ).join(' / ');
    return [label, ...results.map((each) => mean([each], 'fmax')), mean(results, 'fmax'), mean(results, 'aupr')];
  });
  printTable(
    'Accuracy (MF / BP / CC)',
    ['Method', ...GENOMES.map(({ name }) => `Fmax, ${name}`), 'Mean Fmax', 'Mean AUPR'],
    rows,
  );
}
