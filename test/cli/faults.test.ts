import { copyFileSync, cpSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { test } from 'vitest';
import { expectRefusal } from '../support/refusal.ts';
import { annotating, cli, makeWorld, write } from '../support/world.ts';

const folder = makeWorld();
const bytesOf = (name) => readFileSync(join(folder, name));

test('a gzip that is cut short, or that unpacks beyond reason, is refused', () => {
  expectRefusal(
    cli(folder, ...annotating(write(folder, 'cut.gz', gzipSync(bytesOf('genome.fasta')).subarray(0, -30)), 'cut')),
    /gzip data ends early/,
  );
  const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(10_000_000, `#${' '.repeat(9998)}\n`))));
  expectRefusal(cli(folder, ...annotating(write(folder, 'bomb.gz', bomb), 'bomb')), /more than 300 times its size/);
});

test.each(['manifest.json', 'index.safetensors', 'network.safetensors', 'fusion.safetensors', 'reference.sqlite'])(
  'a reference whose %s is damaged or missing is refused',
  (name) => {
    const copy = `copy-${name}`;
    cpSync(join(folder, 'reference'), join(folder, copy), { recursive: true });
    write(folder, join(copy, name), bytesOf(join(copy, name)).fill(7, 0, 200));
    expectRefusal(cli(folder, ...annotating('genome.fasta', 'none', copy)), /is damaged|not an Ontoscribe/);
    rmSync(join(folder, copy, name));
    expectRefusal(cli(folder, ...annotating('genome.fasta', 'none', copy)), /is missing|has no manifest/);
  },
);

test("someone else's project cannot bring code of its own", () => {
  copyFileSync(join(folder, 'genome.ontoscribe'), join(folder, 'theirs'));
  new Database(join(folder, 'theirs'))
    .exec('CREATE TRIGGER forget AFTER INSERT ON decision BEGIN DELETE FROM decision; END')
    .close();
  expectRefusal(cli(folder, 'export', 'theirs', '--out', '-'), /holds a trigger/);
});
