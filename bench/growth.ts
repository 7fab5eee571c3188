// The commands that work on a whole project, at two sizes.
import { copyFileSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { EXPORT_FORMATS } from '../src/main/contract/exports.ts';
import { chunks, range } from '../src/main/engine/base/arrays.ts';
import { fastaRecord } from '../src/main/engine/formats/sequences/fasta.ts';
import { translate } from '../src/main/engine/formats/sequences/genetic-codes.ts';
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { type Bench, GENOMES, ontoscribe, printTable, referencePaths, rowsOf, type Usage } from './measure.ts';

/** The smaller genome has every fourth protein of the larger. */
const FACTOR = 4;
const GENES_ON_A_CONTIG = 500;

const CODONS = new Map(
  range(64)
    .map((i) => [4, 2, 0].map((shift) => 'ACGT'[(i >> shift) & 3]).join(''))
    .map((codon) => [translate(codon, 1), codon]),
);

/** With their bases, so that every export has something to write. */
function geneModels(sequences: string[]): string {
  const contigs = chunks(sequences, GENES_ON_A_CONTIG).map((some, contig) => {
    let bases = '';
    const rows = some.map((sequence, i) => {
      const start = bases.length + 1;
      bases += Array.from(`${sequence}*`, (residue) => CODONS.get(residue) ?? 'NNN').join('');
      return `c${contig}\tbench\tCDS\t${start}\t${bases.length}\t.\t+\t0\tID=p${contig}_${i};locus_tag=g${contig}_${i}\n`;
    });
    return { rows: rows.join(''), fasta: fastaRecord(`c${contig}`, bases) };
  });
  return `##gff-version 3\n${contigs.map(({ rows }) => rows).join('')}##FASTA\n${contigs.map(({ fasta }) => fasta).join('')}`;
}

function timeCommands(bench: Bench, sequences: string[]): { usages: Map<string, Usage>; bytes: number } {
  const folder = join(bench.work, `growth-${sequences.length}`);
  const at = (name: string): string => join(folder, name);
  const [project, colleague, next] = ['mine', 'colleague', 'next'].map(at);
  mkdirSync(folder, { recursive: true });
  writeFileSync(at('genes.gff3'), geneModels(sequences));
  // A second run finds the shards made.
  const shards = [1, 2].map((shard) => {
    const options = ['--taxon', GENOMES[0].taxon, '--reference', bench.reference, '--shard', `${shard}/2`];
    ontoscribe(bench, 'annotate', at('genes.gff3'), ...options, '--project', at(`${shard}.shard`));
    return at(`${shard}.shard`);
  });
  const usages = new Map<string, Usage>();
  const time = (label: string, ...args: string[]): void => void usages.set(label, ontoscribe(bench, ...args));
  rmSync(project, { force: true });
  time('merge, of two shards', 'merge', ...shards, '--project', project);
  const bytes = statSync(project).size;
  for (const copy of [colleague, next]) copyFileSync(project, copy);
  time('settings, which only opens the project', 'settings', project);

  ontoscribe(bench, 'export', project, '--out', at('unreviewed.gaf'), '--force');
  const rows = rowsOf(readFileSync(at('unreviewed.gaf'), 'utf8'));
  const table = rows.map((row, i) => `${row[1]}\t${row[4]}\t${i % 5 === 0 ? 'reject' : 'accept'}\n`);
  writeFileSync(at('table.tsv'), table.join(''));
  time('decide, on every row', 'decide', project, at('table.tsv'));
  for (const format of EXPORT_FORMATS)
    time(`export --format ${format}`, 'export', project, '--format', format, '--out', at(`out.${format}`), '--force');
  time('import-decisions, of those', 'import-decisions', colleague, at('out.decisions'));
  time('add-evidence, of all its scores', 'add-evidence', project, at('out.scores'));
  time('upgrade, with both, to a project that exists', 'upgrade', project, '--project', next, '--apply');
  for (const file of [project, colleague, next, ...EXPORT_FORMATS.map((format) => at(`out.${format}`))]) rmSync(file);
  return { usages, bytes };
}

export async function benchGrowth(bench: Bench): Promise<void> {
  const count = bench.isFull ? 30_000 : 4000;
  const files = GENOMES.map(({ name }) => join(bench.data, 'dev', `${name}.fasta.gz`));
  if (bench.isFull) files.push(referencePaths(bench).sequences);
  const proteomes = await Promise.all(files.map((file) => readProteome(fileSource(file))));
  const all = proteomes.flatMap(({ proteins }) => proteins.map(({ sequence }) => sequence)).slice(0, count);
  const sizes = [all.filter((_, i) => i % FACTOR === 0), all];
  const [small, large] = sizes.map((sequences) => timeCommands(bench, sequences));
  const rows = [...small.usages].map(([label, few]) => {
    const many = large.usages.get(label) as Usage;
    const further = (1000 * (many.wall - few.wall)) / (all.length - sizes[0].length);
    return [
      label,
      few.wall,
      many.wall,
      many.wall / few.wall,
      further,
      few.cpu,
      many.cpu,
      few.megabytes,
      many.megabytes,
    ];
  });
  const [few, many] = sizes.map(({ length }) => length.toLocaleString('en'));
  printTable(
    `${FACTOR} times the proteins`,
    [
      'Command',
      `Wall s, ${few}`,
      `Wall s, ${many}`,
      'Times as long',
      'ms a further protein',
      `CPU s, ${few}`,
      `CPU s, ${many}`,
      `MB, ${few}`,
      `MB, ${many}`,
    ],
    rows,
  );
  printTable(
    'Project size, with the bases',
    ['Proteins', 'KB a protein'],
    [small, large].map(({ bytes }, i) => [`${sizes[i].length}`, bytes / 1000 / sizes[i].length]),
  );
}
