import { spawnSync } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/setup.js';
import { GENOME, GFF3 } from '../support/gene-models.ts';
import { BIN, GO, makeWorld, readRows, rowsOf, succeed, write } from '../support/world.ts';

test('Snakemake annotates a sheet of genomes in shards, and never discards a reviewed project', () => {
  const folder = makeWorld();
  write(folder, "my genes; it's.gff3", GFF3);
  write(folder, 'contigs.fna', GENOME);
  write(
    folder,
    'sheet.csv',
    `\uFEFFName,Proteins,Taxon,Genome\r\nhuman,genome.fasta,9606,\r\ngenes,my genes; it's.gff3,562,contigs.fna\r\n`,
  );
  const config = ['sheet=sheet.csv', 'reference=reference', 'shards=2', `ontoscribe=${process.execPath} ${BIN}`];
  const snakemake = () =>
    spawnSync(
      join(ROOT, '.tools/python/bin/snakemake'),
      ['--snakefile', join(ROOT, 'workflow/Snakefile'), '--cores', '2', '--config', ...config],
      { cwd: folder, encoding: 'utf8' },
    );
  const first = snakemake();
  expect(first.status, first.stderr).toBe(0);
  expect(readRows(join(folder, 'results/human.gaf'))).toEqual(
    rowsOf(succeed(folder, 'export', 'genome.ontoscribe', '--out', '-')),
  );
  expect(new Set(readRows(join(folder, 'results/genes.gaf')).map((row) => row[1]))).toEqual(
    new Set(['g0', 'g1', 'g2']),
  );

  succeed(folder, 'decide', 'results/human.ontoscribe', write(folder, 'no.tsv', `q0\t${GO.atpBinding}\treject\n`));
  appendFileSync(join(folder, 'genome.fasta'), '>late\nMKVLAAGIVGLLLAQE\n');
  expect(snakemake().stderr).toMatch(/already holds a different run/);
  expect(succeed(folder, 'export', 'results/human.ontoscribe', '--format', 'decisions', '--out', '-')).toMatch(
    /reject/,
  );
});
