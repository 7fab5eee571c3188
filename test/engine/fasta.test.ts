import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fastaParser } from '../../src/main/engine/formats/sequences/fasta.ts';
import { readProteome } from '../../src/main/engine/formats/sequences/proteome.ts';
import { fileSource } from '../../src/main/engine/formats/text/lines.ts';
import { exportNames } from '../../src/main/engine/genome/export-names.ts';
import { scratch, source, write } from '../support/world.ts';

const CLEAN = '>a first é\nMKVLAAGIEW\nPQRS\n>b\nMSTNPKPQRKTKRNT\n';
const essentials = ({ proteins }) =>
  proteins.map(({ id, description, sequence, setAside }) => [id, description, sequence, setAside]);
const read = (text) => readProteome(source(text));

describe('a file as people save it reads like the clean one', () => {
  test.each([
    ['Windows line ends', CLEAN.replaceAll('\n', '\r\n')],
    ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
    ['doubled carriage returns', CLEAN.replaceAll('\n', '\r\r\n')],
    ['a byte order mark', `\uFEFF${CLEAN}`],
    ['no final line break', CLEAN.trimEnd()],
    ['double spacing', CLEAN.replaceAll('\n', '\n\n')],
    ['lower case', CLEAN.replace('MKVLAAGIEW\nPQRS', 'mkvlaagiew\npqrs')],
    ['final stars', CLEAN.replace('PQRS', 'PQRS*').replace('RNT', 'RNT*')],
    ['final dots', CLEAN.replace('PQRS', 'PQRS.').replace('RNT', 'RNT.')],
    ['comments', `; made by hand\n# note\n${CLEAN.replace('>b', '# end\n>b')}`],
    ['numbered blocks', CLEAN.replace('MSTNPKPQRKTKRNT', '  1 MSTNPKPQRK TKRNT')],
    ['a space after the bracket', CLEAN.replace('>b', '> b')],
    ['files joined without a line break', CLEAN.replace('PQRS\n>b', 'PQRS>b')],
    ['files joined with their byte order marks', CLEAN.replace('>b', '\uFEFF>b')],
  ])('%s', async (_, text) => {
    const result = await read(text);
    expect(essentials(result)).toEqual(essentials(await read(CLEAN)));
    expect(result.notes).toEqual([]);
  });

  test('gzip, whatever the name', async () => {
    const file = write(scratch(), 'proteins.fasta', gzipSync(CLEAN));
    expect(essentials(await readProteome(fileSource(file)))).toEqual(essentials(await read(CLEAN)));
  });

  test('any wrapping, line end and chunking', async () => {
    const sequence = fc.stringMatching(/^ME[A-Z]{1,80}$/);
    const layout = [
      fc.integer({ min: 1, max: 70 }),
      fc.constantFrom('\n', '\r\n', '\r'),
      fc.integer({ min: 1, max: 50 }),
    ];
    const property = fc.asyncProperty(
      fc.array(sequence, { minLength: 1 }),
      ...layout,
      async (sequences, width, end, chunk) => {
        const text = sequences
          .flatMap((each, i) => [`>p${i}`, ...each.match(new RegExp(`.{1,${width}}`, 'g'))])
          .join(end);
        expect((await readProteome(source(text, chunk))).proteins.map((protein) => protein.sequence)).toEqual(
          sequences,
        );
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

test('a stray space in a line of residues is dropped, but a remark after them is not', async () => {
  const long = 'MKVLAAGIEWPQRSMSTNPKPQRKTKRNT';
  expect((await read(`>a\n${long} WEL\n`)).proteins[0].sequence).toBe(`${long}WEL`);
  expect((await read(`>a\n${long} partial\n${CLEAN.replace('>a', '>c')}`)).proteins[0].setAside).toContain('line 2');
});

test('every IUPAC letter is a residue', async () => {
  expect((await read('>a\nMBJOUXZE\n')).proteins[0]).toMatchObject({ sequence: 'MBJOUXZE', flags: [] });
});

test.each(['*', '.'])('an internal %s becomes X and is flagged', async (stop) => {
  const { proteins, notes } = await read(`>a\nMKE${stop}LW${stop}\n`);
  expect(proteins[0].sequence).toBe('MKEXLW');
  expect(notes).toEqual([expect.stringMatching(/internal stop.*"a", line 1/)]);
});

test('alignment gaps are removed, with a note', async () => {
  const { proteins, notes } = await read('>a\n--MKE-L..W-\n');
  expect(proteins[0].sequence).toBe('MKELW');
  expect(notes).toEqual([expect.stringContaining('alignment gaps')]);
});

test.each([
  ['Sequence unavailable', 'line 2 is not a protein sequence'],
  ['MKELWAAPQR\nMKE\nend of file', 'line 4 is not'],
  ['MKELWAAPQR\nMKE\n\nEND', 'line 5 is not'],
  ['MKELWAAPQR\nDone', 'line 3 is not'],
  ['MKE1LW?', 'line 2 is not'],
  ['', 'no sequence'],
  ['XXXXXX', 'unknown'],
  ['ATGGCGTACGTTAGCTAG', 'nucleotide'],
  ['ME'.repeat(50_001), 'limit of 100,000'],
])('an unusable record is set aside with its reason (%#)', async (text, reason) => {
  const { proteins, notes } = await readProteome(source(`>bad\n${text}\n${CLEAN}`, 4096));
  expect(proteins.map((protein) => protein.setAside)).toEqual([expect.stringContaining(reason), undefined, undefined]);
  expect(notes).toEqual([expect.stringContaining('"bad", line 1')]);
});

test('an identical repeat collapses, and a clash is refused with both lines', async () => {
  const { proteins, notes } = await read(`${CLEAN}>b\nMSTNPKPQRKTKRNT\n`);
  expect(proteins).toHaveLength(2);
  expect(notes).toEqual([expect.stringContaining('line 6, repeats line 4')]);
  await expect(read(`${CLEAN}>b\nMEEEW\n`)).rejects.toThrow(/line 6: "b" already names a different sequence on line 4/);
});

test.each([
  ['>a\nATGGCGTACGTTAGCTAG\n>b\naugggcuacguuagcuag\n', /nucleotide.*protein FASTA/],
  ['', /no FASTA records/],
  ['@read1\n', /line 1: expected a FASTA header/],
  ['>\nMKE\n', /line 1: the header has no id/],
  [Buffer.from(`\uFEFF${CLEAN}`, 'utf16le'), /UTF-8/],
])('a file that is not protein FASTA is refused (%#)', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('a byte that is not UTF-8 in a name costs no protein', async () => {
  const { proteins, notes } = await read(Buffer.from(CLEAN, 'latin1'));
  expect(proteins.map(({ description }) => description)).toEqual(['first \uFFFD', '']);
  expect(notes).toEqual([expect.stringMatching(/not UTF-8.*"a", line 1/)]);
});

test.each([1, 512, 300_000])('%i zero bytes between gzip members, and after them, lose nothing', async (count) => {
  const [first, second] = CLEAN.split(/(?=>b)/).map((text) => gzipSync(text));
  const file = write(scratch(), 'padded.gz', Buffer.concat([first, Buffer.alloc(count), second, Buffer.alloc(count)]));
  expect(essentials(await readProteome(fileSource(file)))).toEqual(essentials(await read(CLEAN)));
  const spoilt = write(scratch(), 'spoilt.gz', Buffer.concat([first, Buffer.alloc(count), Buffer.from(CLEAN)]));
  await expect(readProteome(fileSource(spoilt))).rejects.toThrow(/gzip data is damaged/);
});

test('a few residues are too short to be annotated', async () => {
  const { proteins } = await readProteome(source(`>short\nMKEL\n${CLEAN}`), { setsAsideShort: true });
  expect(proteins.map(({ setAside }) => setAside)).toEqual([
    expect.stringContaining('too short'),
    undefined,
    undefined,
  ]);
});

test('a truncated gzip is refused', async () => {
  const file = write(scratch(), 'cut.gz', gzipSync(CLEAN).subarray(0, 30));
  await expect(readProteome(fileSource(file))).rejects.toThrow(/cut.gz: the gzip data ends early/);
});

test('exported ids and symbols are unique and plain', () => {
  const ids = ['jgi|x|1', 'jgi_x_1', 'jgi#x#1', 'sp|P12345|ABC_HUMAN', '=SUM(A1)', 'g1', 'g2'];
  const names = exportNames(ids.map((id) => ({ id, description: id[0] === 'g' ? 'twin GN=same' : '' })));
  expect(names.map((each) => each.exportId)).toEqual([
    'jgi_x_1_2',
    'jgi_x_1',
    'jgi_x_1_3',
    'P12345',
    '_SUM_A1_',
    'g1',
    'g2',
  ]);
  expect(names.map((each) => each.symbol)).toEqual([
    'jgi_x_1_2',
    'jgi_x_1',
    'jgi_x_1_3',
    'ABC_HUMAN',
    '_SUM_A1_',
    'g1',
    'g2',
  ]);
});

test('a file past the size limit is refused as soon as it gets there', () => {
  const [parser, comment] = [fastaParser('huge.fasta'), `;${'x'.repeat(1e7 - 1)}`];
  for (let line = 1; line <= 100; line++) parser.add(comment, line);
  expect(() => parser.add('>one', 101)).toThrow(/line 101: the file is past the limit of 1 GB/);
});
