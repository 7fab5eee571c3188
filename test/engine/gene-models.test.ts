import { describe, expect, test } from 'vitest';
import { Tally } from '../../src/main/engine/base/task.ts';
import { readAnnotations } from '../../src/main/engine/formats/annotations/annotations.ts';
import { readProteome } from '../../src/main/engine/formats/sequences/proteome.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { CONTIGS, encode, GENBANK, GENOME, GFF3, gffRow, PROTEINS, swissProtEntry } from '../support/gene-models.ts';
import { ontologyJson } from '../support/ontology-json.ts';
import { GO, OBO, source, toFasta } from '../support/world.ts';

const read = async (text, { genome, ...options } = {}) =>
  (await readProteome(source(text, 97), { ...options, genome: genome && source(genome, 97) })).proteins;
const sequences = (proteins) => Object.fromEntries(proteins.map(({ id, sequence }) => [id, sequence]));
const models = (proteins) =>
  proteins.map(({ id, gene, loci: [{ contig, parts, phase }] }) => [id, gene, contig, parts, phase]).sort();

describe.each(['\n', '\r\n', '\r'])('with lines that end in %j', (ending) => {
  const saved = (text) => `\uFEFF${text.replaceAll('\n', ending)}`;

  test('GFF3 and GenBank give the same proteins, genes and places', async () => {
    const fromGff = await read(saved(GFF3), { genome: saved(GENOME.toLowerCase()) });
    expect(sequences(fromGff)).toEqual(PROTEINS);
    expect(fromGff.map(({ gene }) => gene)).toEqual(['g0', 'g0', 'g1', 'g2']);
    expect(fromGff[0].description).toBe('kinase, long GN=SEPT1');
    for (const other of [GENBANK, `${GFF3}##FASTA\n${GENOME}`]) {
      const proteins = await read(saved(other));
      expect([sequences(proteins), models(proteins)]).toEqual([PROTEINS, models(fromGff)]);
    }
  });
});

test('a bare percent sign in GFF3 is text', async () => {
  const [{ description }] = await read(GFF3.replace('long', '50% because'), { genome: GENOME });
  expect(description).toMatch(/^kinase, 50% because/);
});

test('text among the bases is refused, since it would shift the genes', async () => {
  await expect(read(GFF3, { genome: GENOME.replace('\n', '\npage one\n') })).rejects.toThrow(/line 2: expected bases/);
});

describe('genetic codes', () => {
  const protein = 'MKWLWAEDFGHIKLSTV';
  const genes = (attributes = '') =>
    [1, 2, 3].map((i) => gffRow(`c${i}`, 'CDS', 1, 54, '+', 0, `ID=p${i}${attributes}`)).join('');
  const genomeOf = (changes) => toFasta([1, 2, 3].map((i) => [`c${i}`, encode(protein, changes)]));
  const genome = genomeOf({ W: 'TGA', M: 'GTG' });

  test("the CDS's own code outranks the user's, which outranks the organism's", async () => {
    const choices = [
      [genes(';transl_table=4'), { geneticCode: 11 }],
      [genes(), { geneticCode: 4, defaultCode: 11 }],
      [genes(), { defaultCode: 4 }],
    ];
    for (const [text, options] of choices) expect((await read(text, { ...options, genome }))[0].sequence).toBe(protein);
    expect((await read(genes(), { genome: genomeOf({}), geneticCode: 12 }))[0].sequence).toBe(
      protein.replaceAll('L', 'S'),
    );
  });

  test('a wrong code is refused with its cause', () =>
    expect(read(genes(), { genome })).rejects.toThrow(/3 of 3 .* stop inside.*--genetic-code/));

  test('a gene may run over the origin of a circular contig, and of no other', async () => {
    const circle = `>c\n${encode(protein).replace(/(.{20})(.*)/, '$2$1')}\n`;
    const gene = gffRow('c', 'CDS', 35, 88, '+', 0, 'ID=p');
    expect(
      (await read(gffRow('c', 'region', 1, 54, '+', '.', 'Is_circular=true') + gene, { genome: circle }))[0].sequence,
    ).toBe(protein);
    await expect(read(gene, { genome: circle })).rejects.toThrow(/runs past the end/);
  });
});

test.each([
  [GFF3, undefined, /line 4: .*the bases of "chr1" are missing.*--genome/],
  [GFF3, `>other\n${CONTIGS.chr1}\n`, /has no contig "chr1"/],
  [GENBANK.slice(0, -200), undefined, /"chr2" has no closing/],
  [swissProtEntry('P12345', 'MKV', []).slice(0, -3), undefined, /has no closing/],
])('broken gene models are refused with their cause (%#)', (text, genome, message) =>
  expect(read(text, { genome })).rejects.toThrow(message),
);

test("UniProt's flat file gives both proteins and annotations", async () => {
  const text = swissProtEntry('P12345', PROTEINS.p1, [
    [GO.kinase, 'IDA'],
    [GO.nucleus, 'IEA'],
  ]);
  expect(await read(text)).toMatchObject([
    {
      id: 'sp|P12345|X_HUMAN',
      sequence: PROTEINS.p1,
      description: 'Some kinase OS=Homo sapiens (Human) OX=9606 GN=abc1',
    },
  ]);
  const rows = [];
  await readAnnotations(
    source(text),
    (row) => rows.push([row.protein, row.goId, row.evidence, row.taxon]),
    new Tally(),
  );
  expect(rows).toEqual([
    ['P12345', GO.kinase, 'IDA', 9606],
    ['P12345', GO.nucleus, 'IEA', 9606],
  ]);
});

test("GO's JSON gives the same ontology as its OBO", async () => {
  const fromObo = await readOntology(source(OBO));
  const json = ontologyJson(fromObo);
  const fromJson = await readOntology({ ...source(`\uFEFF${json}`), name: 'go.json' });
  expect([fromJson.ontology, fromJson.proposed]).toEqual([fromObo.ontology, fromObo.proposed]);
  expect(fromJson.texts.map(({ definition }) => definition)).toEqual(fromObo.texts.map(({ definition }) => definition));
  await expect(readOntology({ ...source(json.slice(0, -9)), name: 'go.json' })).rejects.toThrow(/cut short/);
});

test('a product name that is wrapped after a hyphen gains no space', async () => {
  const indent = ' '.repeat(21);
  const wrapped = (...lines) => {
    const fields = ['/locus_tag="a"', `/product="${lines.join(`\n${indent}`)}"`, '/translation="MKLVNAGTREEW"'];
    const feature = `     CDS             1..39\n${fields.map((field) => `${indent}${field}\n`).join('')}`;
    return read(`LOCUS       c  39 bp    DNA\nFEATURES             Location/Qualifiers\n${feature}//\n`);
  };
  expect((await wrapped('rRNA (adenine-N(6))-', 'dimethyltransferase'))[0].description).toContain('N(6))-dimethyl');
  expect((await wrapped('mono-', 'and diacylglycerol', 'lipase'))[0].description).toContain(
    'mono- and diacylglycerol lipase',
  );
});
