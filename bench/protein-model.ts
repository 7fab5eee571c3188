// What ESM-2 adds. It is too slow for the whole reference on a CPU, so this takes every tenth protein unless `--full`.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import type { Manifest } from '../src/main/engine/store/reference/manifest.ts';
import { type Bench, ontoscribe, printTable, referenceFiles, referencePaths, writeFasta } from './measure.ts';

const VARIANTS = { default: [], 'ESM-2': ['--protein-model', 'facebook/esm2_t6_8M_UR50D'] };

export async function benchProteinModel(bench: Bench): Promise<void> {
  const stride = bench.isFull ? 1 : 10;
  const { proteins } = await readProteome(fileSource(referencePaths(bench).sequences));
  const chosen = proteins.filter((_, i) => i % stride === 0);
  const fasta = join(bench.work, 'chosen.fasta');
  writeFasta(fasta, chosen);
  const inputs = [...referenceFiles(bench), '--sequences', fasta, '--taxa', referencePaths(bench).taxa];
  const rows = Object.entries(VARIANTS).map(([name, options]) => {
    const out = join(bench.work, `reference-${stride}-${name}`);
    const wall = existsSync(out)
      ? ''
      : ontoscribe(bench, 'reference', 'build', ...inputs, ...options, '--out', out).wall;
    const { leftOut }: Manifest = JSON.parse(readFileSync(join(out, 'manifest.json'), 'utf8'));
    const figures = (['fmax', 'aupr'] as const).map((measure) =>
      Object.values(leftOut.accuracy ?? {})
        .map((each) => each[measure].toFixed(3))
        .join(' / '),
    );
    return [name, `${leftOut.proteins}`, ...figures, wall];
  });
  printTable(
    `Left-out species of ${chosen.length} proteins (MF / BP / CC)`,
    ['Reference', 'Tested proteins', 'Fmax', 'AUPR', 'Build, wall s'],
    rows,
  );
}
