import { expect, test } from 'vitest';
import { exportNames } from '../../src/main/engine/genome/export-names.ts';
import { Genome } from '../../src/main/engine/genome/genome.ts';
import { joinModels } from '../../src/main/engine/genome/join-models.ts';
import { Resolver } from '../../src/main/engine/genome/resolver.ts';

function model(records) {
  const whole = records.map((record) => ({ description: '', sequence: 'MKV', ...record }));
  const genome = new Genome(whole, exportNames(whole));
  return [genome, new Resolver(genome)];
}

const [, resolver] = model([
  { id: 'sp|P47384|CKI2_SCHPO', description: 'Kinase GN=katG' },
  { id: 'WP_000001.1', accession: 'WP_000001.1', gene: 'L_01', geneAliases: ['OLD1'], description: 'GN=tnpA' },
  { id: 'WP_000001.1-2', accession: 'WP_000001.1', gene: 'L_02', description: 'GN=tnpA' },
  { id: 'g1.t1', gene: 'g1' },
  { id: 'g1.t2', gene: 'g1', transcript: 'XM_000007.2' },
  { id: 'EXP01', description: 'pep gene:EXG01.3 transcript:EXT01.2' },
  { id: 'AT1G01010.1' },
  {
    id: 'lcl|NC_1.1_prot_NP_5.1_1',
    description: '[gene=thrL] [locus_tag=b0001] [protein=thr leader] [protein_id=NP_5.1]',
  },
]);

test.each([
  ...['P47384', 'p47384', 'UniProtKB:P47384', 'tr|P47384|X', 'CKI2_SCHPO', 'katG', 'KATG'].map((id) => [id, [0]]),
  ...['WP_000001.1', 'WP_000001', 'cds-WP_000001.1', 'lcl|NC_1.1_prot_WP_000001.1_7'].map((id) => [id, [1, 2]]),
  ...['L_01', 'gene-L_01', 'OLD1', 'gnl|Lab|L_01'].map((id) => [id, [1]]),
  ['L_02', [2]],
  ['g1', [3, 4]],
  ...['>g1.t1 a kinase', 'g1.t1.p', 'g1.t1.2'].map((id) => [id, [3]]),
  ['AT1G01010', [6]],
  ['rna-XM_000007.1', [4]],
  ...['EXP01.2', 'transcript:EXT01', 'EXG01'].map((id) => [id, [5]]),
  ...['b0001', 'NP_5.1', 'thrL'].map((id) => [id, [7]]),
  ...['AT1G01010.2', 'g1.t3', 'g1.t1_1', 'tnpA', ''].map((id) => [id, []]),
])('%s names %j', (id, proteins) => expect(resolver.resolve(id).proteins).toEqual(proteins));

test('an id of two genes says so, and a protein is always found by its own id', () => {
  expect(resolver.resolve('tnpA').problem).toMatch(/2 genes.*"L_01" and "L_02"/);
  expect(['WP_000001.1', 'g1'].map((id) => resolver.findProtein(id))).toEqual([1, undefined]);
});

const at = (contig, start, codons) => [
  { contig, parts: [{ start, end: start + 3 * codons + 2, isReverse: false }], phase: 0 },
];
const placed = (id, contig, codons) => ({ id, sequence: '', loci: at(contig, 1, codons) });

test("Prodigal's files join by place, since its ids count contigs", () => {
  const headers = ['2', '3'].map((contig, i) => ({
    id: `${contig}_1`,
    description: `# 1 # 12 # 1 # ID=${i + 1}_1;partial=00`,
  }));
  expect(joinModels(...model(headers), [placed('1_1', '2', 3), placed('2_1', '3', 3)]).proteins).toEqual([0, 1]);
  expect(exportNames(headers).map(({ name }) => name)).toEqual(['', '']);
});

test('renumbered ids are not believed, but sequences are', () => {
  const lengths = [10, 20, 30, 30];
  const proteins = lengths.map((length, i) => ({ id: `g${i}`, sequence: 'ACDE'[i].repeat(length) }));
  const shifted = [1, 2, 3].map((i) => placed(`g${i - 1}`, `c${i}`, lengths[i]));
  expect(joinModels(...model(proteins), shifted)).toMatchObject({
    proteins: Array(3).fill(undefined),
    isRenumbered: true,
  });
  const translated = shifted.map((each, i) => ({ ...each, sequence: proteins[i + 1].sequence }));
  expect(joinModels(...model(proteins), translated).proteins).toEqual([1, 2, 3]);
});
