// Gene models as predictors and converters really write them.
import { Readable } from 'node:stream';
import { describe, expect, test } from 'vitest';
import { readProteome } from '../../src/main/engine/formats/sequences/proteome.ts';
import { encode, reverse } from '../support/gene-models.ts';
import { source } from '../support/world.ts';

const A = 'MKWLEAEDFGHIKLSTVPQR';
const B = 'MSTNPKPQRKTKRNTEWYDE';
const INTRON = 'GTAAGTCCAG';
/** A is at 1..63 and B at 64..126. A comes again, spliced, at 127..156 and 167..199. */
const CONTIG = encode(A) + encode(B) + encode(A).replace(/^.{30}/, `$&${INTRON}`);

/** Rows are `type start end strand phase attributes`, on contig `c` unless they start with `@name`. */
const gff = (...rows) =>
  rows
    .map((row) => {
      const [, contig = 'c', type, start, end, strand, phase, rest] =
        /^(?:@(\S+) )?(\S+) (\S+) (\S+) (\S) (\S) (.*)$/.exec(row);
      return `${[contig, 'lab', type, start, end, '.', strand, phase, rest].join('\t')}\n`;
    })
    .join('');
const read = (text, contigs = { c: CONTIG }, options = {}) =>
  readProteome(source(text, 61), {
    ...options,
    genome:
      contigs &&
      source(
        Object.entries(contigs)
          .map(([name, bases]) => `>${name}\n${bases}\n`)
          .join(''),
        61,
      ),
  });
const summary = ({ proteins }) => proteins.map(({ id, gene, sequence, setAside }) => [id, gene, setAside ?? sequence]);
const spliced = (attributes, second = attributes) => [`CDS 127 156 + 0 ${attributes}`, `CDS 167 199 + 0 ${second}`];
const [gene, mRna] = ['gene 1 199 + . ID=g', 'mRNA 1 199 + . ID=t;Parent=g'];

test.each([
  [
    'a protein as second parent',
    [gene, mRna, 'protein 1 199 + . ID=p;Derives_from=t', ...spliced('Parent=t,p;')],
    [['t', 'g', A]],
  ],
  ['gene and transcript as parents', [gene, 'mRNA 1 199 + . ID=t', ...spliced('Parent=g,t')], [['t', 'g', A]]],
  [
    'a transcript with the id of its gene',
    [gene, 'mRNA 1 199 + . ID=g;Parent=g', ...spliced('Parent=g')],
    [['g', 'g', A]],
  ],
  ['an id for each exon under a gene', [gene, ...spliced('ID=x1;Parent=g', 'ID=x2;Parent=g')], [['g', 'g', A]]],
  [
    'only a name',
    ['CDS 1 63 + 0 Name=a b', ...spliced('Name=a b')],
    [
      ['c_1', undefined, A],
      ['c_127', undefined, A],
    ],
  ],
  ['a quoted last column', [gene, mRna, ...spliced('"Parent=t;Note=a, b"')], [['t', 'g', A]]],
  ['names in another case', [gene, mRna, ...spliced('parent=t; constructor=x')], [['t', 'g', A]]],
  ["gffread's geneID", ['transcript 1 199 + . ID=t;geneID=g', ...spliced('Parent=t')], [['t', 'g', A]]],
  [
    'two cistrons',
    [gene, mRna, 'CDS 1 63 + 0 ID=a;Parent=t;protein_id=P1', 'CDS 64 126 + 0 ID=b;Parent=t;protein_id=P2'],
    [
      ['P1', 'g', A],
      ['P2', 'g', B],
    ],
  ],
  [
    'two whole proteins under a gene',
    [gene, 'CDS 1 63 + 0 ID=a;Parent=g', 'CDS 64 126 + 0 ID=b;Parent=g'],
    [
      ['a', 'g', A],
      ['b', 'g', B],
    ],
  ],
  [
    'a CDS of two transcripts',
    [gene, mRna, 'mRNA 1 199 + . ID=u;Parent=g', ...spliced('Parent=t,u')],
    [
      ['t', 'g', A],
      ['u', 'g', A],
    ],
  ],
  ["Prodigal's counted ids", ['CDS 1 63 + 0 ID=7_2;partial=00'], [['c_2', undefined, A]]],
  [
    'trans-splicing that only the gene declares',
    [`${gene};exception=trans-splicing`, 'CDS 127 156 + 0 ID=a;Parent=g', 'CDS 31 63 + 0 ID=a;Parent=g'],
    [['a', 'g', A]],
  ],
  ['an RNA before the first base', ['tmRNA -12 9 - . ID=r', 'CDS 1 63 + 0 ID=a'], [['a', undefined, A]]],
  [
    'GTF',
    ['gene 1 199 + . g', 'transcript 1 199 + . t', ...spliced('transcript_id "t"; gene_id "g";')],
    [['t', 'g', A]],
  ],
  [
    'GTF of a bacterium',
    [1, 64].map(
      (start, i) =>
        `CDS ${start} ${start + 59} + 0 gene_id "L${i}"; transcript_id "unassigned_transcript_1"; protein_id "P${i}";`,
    ),
    [
      ['P0', 'L0', A],
      ['P1', 'L1', B],
    ],
  ],
  [
    'trans-splicing against the order of the contig',
    ['CDS 127 156 + 0 ID=a;exception=trans-splicing', 'CDS 31 63 + 0 ID=a;exception=trans-splicing'],
    [['a', undefined, A]],
  ],
])('%s', async (_, rows, expected) => {
  const result = await read(gff(...rows));
  expect([summary(result), result.notes]).toEqual([expected, []]);
});

test.each([
  [
    'a repeated row',
    [...spliced('Parent=t'), 'CDS 127 156 + 0 Parent=t'],
    [['t', 't', A]],
    /Repeated CDS rows.*line 3/,
  ],
  [
    'pseudogenes',
    ['CDS 1 63 + 0 ID=a;pseudogene=unitary', 'CDS 1 63 + 0 ID=b;pseudo=True', 'CDS 64 126 + 0 ID=d;pseudo=false'],
    [['d', undefined, B]],
    /Pseudogenes.*: 2/,
  ],
  ['a missing phase', ['CDS 66 126 + . ID=a'], [['a', undefined, B.slice(1)]], /no phase.*"a"/],
  [
    'one protein at two loci',
    [
      'CDS 1 63 + 0 ID=cds-W;Parent=gene-L1;locus_tag=L1;protein_id=W',
      ...spliced('ID=cds-W-2;Parent=gene-L2;locus_tag=L2;protein_id=W'),
    ],
    [
      ['W', 'L1', A],
      ['W-2', 'L2', A],
    ],
    /further locus/,
  ],
  [
    'one accession on two proteins',
    ['CDS 1 63 + 0 ID=cds-X;protein_id=X', 'CDS 64 126 + 0 ID=cds-X-2;protein_id=X'],
    [
      ['X', undefined, A],
      ['X-2', undefined, B],
    ],
    /Different proteins under one id/,
  ],
  [
    'a bad row',
    ['CDS 1 63 + 0 ID=a', 'CDS 99 x + 0 ID=b'],
    [
      ['a', undefined, A],
      ['b', undefined, expect.stringMatching(/columns 4 and 5 of line 2/)],
    ],
    /set aside/,
  ],
  [
    'a contig without bases',
    ['CDS 1 63 + 0 ID=a', '@d CDS 1 63 + 0 ID=b'],
    [
      ['a', undefined, A],
      ['b', undefined, expect.stringMatching(/no contig "d"/)],
    ],
    /set aside/,
  ],
])('%s gets a note', async (_, rows, expected, note) => {
  const result = await read(gff(...rows));
  expect([summary(result), result.notes]).toEqual([expected, [expect.stringMatching(note)]]);
});

test('joined files keep their features, their contigs and their genes apart', async () => {
  const part = (name, protein) =>
    `##gff-version 3\n${gff(...[gene, mRna, 'CDS 1 63 + 0 Parent=t'].map((row) => `@${name} ${row}`))}##FASTA\n>${name}\n${encode(protein)}\n`;
  expect(summary(await read(part('c', A) + part('d', B), null))).toEqual([
    ['t', 'g', A],
    ['g_2', 'g_2', B],
  ]);
});

test('trans-splicing may join two contigs, and slippage read a base twice', async () => {
  const piece = (number) => `ID=a;exception=trans-splicing;part=${number}`;
  expect(
    summary(await read(gff(`CDS 31 63 + 0 ${piece(2)}`, `@d CDS 1 30 + 0 ${piece(1)}`), { c: CONTIG, d: CONTIG })),
  ).toEqual([['a', undefined, A]]);
  const slipped = await read(gff('CDS 1 5 + 0 ID=a', 'CDS 5 62 + 1 ID=a'), { c: encode(A).replace('AAA', 'AA') });
  expect(summary(slipped)).toEqual([['a', undefined, A]]);
});

test.each(['+', '-'])('two rows may cross the origin of a circle, on strand %s', async (strand) => {
  const bases = strand === '+' ? encode(A) : reverse(encode(A));
  const rows = ['region 1 73 + . Is_circular=true', `CDS 1 33 ${strand} 0 ID=a`, `CDS 44 73 ${strand} 0 ID=a`];
  expect(summary(await read(gff(...rows), { c: bases.slice(30) + INTRON + bases.slice(0, 30) }))).toEqual([
    ['a', undefined, A],
  ]);
});

test('selenocysteine is read on either strand', async () => {
  const bases = encode(A, { W: 'TGA' });
  const rows = [
    'CDS 1 63 + 0 ID=a;transl_except=(pos:7..9%2Caa:Sec)',
    '@d CDS 1 63 - 0 ID=b;transl_except=(pos:complement(55..57)%2Caa:Sec)',
  ];
  const { proteins, notes } = await read(gff(...rows), { c: bases, d: reverse(bases) });
  expect([proteins.map(({ sequence }) => sequence), notes]).toEqual([Array(2).fill(A.replace('W', 'U')), []]);
});

test("a mitochondrion has its organism's mitochondrial code, and another odd contig is named", async () => {
  const rows = (name) => gff('CDS 1 63 + 0 ID=a', `@${name} CDS 1 63 + 0 ID=b`);
  const bases = encode(A, { W: 'TGA', S: 'AGA' });
  expect(summary(await read(rows('chrM'), { c: CONTIG, chrM: bases }, { lineage: [33213] }))[1][2]).toBe(A);
  expect((await read(rows('d'), { c: CONTIG, d: bases })).notes[0]).toMatch(/genetic code.*"d"/);
});

test("a predictor's remark is no gene symbol", async () => {
  const { proteins } = await read(gff(`${gene};Name=EVM%20prediction%20c.1`, mRna, 'CDS 1 63 + 0 Parent=t'));
  expect(proteins[0].description).toBe('');
});

test('the stop codon joins a CDS that leaves it out', async () => {
  const ids = 'gene_id "g"; transcript_id "t";';
  for (const rows of [[`CDS 1 60 + 0 ${ids}`, `stop_codon 61 63 + 0 ${ids}`], ['CDS 1 60 + 0 ID=a']])
    expect((await read(gff(...rows))).proteins[0].loci).toEqual([
      { contig: 'c', parts: [{ start: 1, end: 63, isReverse: false }], phase: 0, code: 1 },
    ]);
});

test('a chromosome may be longer than a string, and on one line', async () => {
  const [block, blocks] = [Buffer.alloc(1 << 20, 'N'), 520];
  const start = block.length * blocks + 1;
  const bytes = Readable.from([Buffer.from('>c\n'), ...Array(blocks).fill(block), Buffer.from(encode(A))]);
  const result = await readProteome(source(gff(`CDS ${start} ${start + 62} + 0 ID=a`)), {
    genome: { name: 'wheat', bytes },
  });
  expect([summary(result), result.contigs[0].length]).toEqual([[['a', undefined, A]], start + 62]);
});

describe('flat files', () => {
  const table = (...lines) => lines.map((line) => (line[0] === '/' ? ' '.repeat(21) : '     ') + line).join('\n');
  const genBank = (title, ...lines) =>
    `LOCUS       ${title} bp    DNA\nFEATURES             Location/Qualifiers\n${table(...lines)}\nORIGIN\n        1 ${CONTIG}\n//\n`;
  const FEATURES = [
    'CDS  1..63',
    '/locus_tag="L1"',
    '/protein_id="W.1"',
    '/EC_number="2.7.7.7"',
    'CDS  64..126',
    '/locus_tag="L2"',
  ];

  test('EMBL reads as GenBank does', async () => {
    const embl = `ID   c; ; linear; DNA; ; UNC; 199 BP.\nXX\nFH   Key\n${table(...FEATURES).replace(/^ {2}/gm, 'FT')}\nSQ   Sequence 199 BP;\n     ${CONTIG.toLowerCase()}  199\n//\n`;
    const [first, second] = await Promise.all([embl, genBank('c 199', ...FEATURES)].map((text) => read(text, null)));
    expect(summary(first)).toEqual([
      ['W.1', 'L1', A],
      ['L2', 'L2', B],
    ]);
    expect(first.proteins.map(({ line, ...rest }) => rest)).toEqual(second.proteins.map(({ line, ...rest }) => rest));
    expect(first.proteins[0].ec).toEqual(['2.7.7.7']);
  });

  test('a name may run into the length, and a note hold any byte', async () => {
    const { contigs, notes } = await read(
      Buffer.from(genBank('NODE_1_cov_1.25199', ...FEATURES, '/note="37°C, 5" end"'), 'latin1'),
      null,
    );
    expect([contigs[0].name, notes]).toEqual(['NODE_1_cov_1.25', []]);
  });

  test('an odd CDS is set aside with its line', async () => {
    const { notes } = await read(genBank('c 199', ...FEATURES, '/codon_start=4'), null);
    expect(notes).toEqual([expect.stringMatching(/"L2", line 7: its \/codon_start must be 1, 2 or 3/)]);
  });

  test('a name at two places is two genes', async () => {
    const result = await read(genBank('c 199', 'CDS  1..63', '/gene="tnpA"', 'CDS  64..126', '/gene="tnpA"'), null);
    expect(summary(result)).toEqual([
      ['tnpA', 'tnpA', A],
      ['tnpA_2', 'tnpA_2', B],
    ]);
  });
});
