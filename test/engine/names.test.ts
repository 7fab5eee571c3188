import { expect, test } from 'vitest';
import { alike, domainName, transferableName } from '../../src/main/engine/genome/names/product-name.ts';
import { clearOrthologs, proposeNames, proposeSymbol } from '../../src/main/engine/genome/names/propose.ts';

test.each([
  ['Chromosomal replication initiator protein DnaA', 'chromosomal replication initiator protein DnaA'],
  ['DNA gyrase subunit B', 'DNA gyrase subunit B'],
  ['Holliday junction resolvase', 'Holliday junction resolvase'],
  ['Probable haem transporter Rv1234, mitochondrial (Fragment)', 'putative heme transporter'],
  ['60 kDa chaperonin 2', 'chaperonin', 'groL2'],
  ['NADH-quinone oxidoreductase subunit 2', 'NADH-quinone oxidoreductase subunit 2', 'nqo2'],
  ['Archaemetzincin', 'archaemetzincin'],
  ['GMP synthase [glutamine-hydrolyzing]', 'GMP synthase (glutamine-hydrolyzing)'],
  ['Cytochrome P450 130', 'cytochrome P450 130'],
  ['Uncharacterized oxidoreductase YdgJ', 'putative oxidoreductase'],
  ['UPF0102 protein YraN', 'UPF0102 family protein'],
  ['Protein translocase subunit SecA homolog', 'protein translocase subunit SecA'],
  ['Uncharacterized protein MJ0001', undefined],
  ["Uncharacterized 12.5 kDa protein in abc 3'region", undefined],
  ['Uncharacterized protein YbeY', undefined],
  ...['', 'Q9IFX3', 'ENO_ECOLI'].map((name) => [name, undefined]),
])('%s is passed on as %s', (name, expected, gene) => expect(transferableName(name, gene)).toBe(expected));

test('a partial match and a domain are named as such', () => {
  expect(['DNA ligase LigA', 'protein RecA'].map(alike)).toEqual(['DNA ligase-like protein', 'RecA-like protein']);
  expect(
    ['Protein kinase domain', 'Enolase, C-terminal', 'Domain of unknown function DUF1234'].map(domainName),
  ).toEqual(['protein kinase', 'enolase', 'DUF1234'].map((name) => `${name} domain-containing protein`));
});

const homolog = (changes) => ({
  xref: 'UniProtKB:P1',
  name: 'Enolase',
  gene: 'eno',
  ec: ['4.2.1.11'],
  bits: 400,
  expect: 1e-90,
  identity: 0.7,
  queryCover: 0.95,
  donorCover: 0.95,
  ...changes,
});
const NOTHING = { homologs: [], activities: [], rejectedEc: [], toolEc: [], domains: [] };
const kinase = {
  goId: 'GO:0004072',
  name: 'aspartate kinase activity',
  ec: ['2.7.2.4'],
  ecBelow: [],
  isExported: true,
  score: 0.95,
};

test.each([
  [
    "an ancestor's number is not the protein's",
    [{ ec: ['1.2.1.59'], isExported: false }, { ec: ['1.2.1.12'] }],
    ['1.2.1.12'],
  ],
  ["nor is an ancestor's class", [{ ec: ['3.6.1.-'], isExported: false }], []],
  ['a parent of other enzymes gives its class', [{ ec: ['1.2.1.59'], ecBelow: ['1.2.1.12', '1.2.1.13'] }], ['1.2.1.-']],
  ['a parent of its own kind keeps its number', [{ ec: ['2.7.7.6'], ecBelow: ['2.7.7.6', '2.7.7.-'] }], ['2.7.7.6']],
  ['a class that holds its descendants stays', [{ ec: ['2.1.1.-'], ecBelow: ['2.1.1.33', '2.1.1.72'] }], ['2.1.1.-']],
  ['a class that does not gives nothing', [{ ec: ['7.2.2.-'], ecBelow: ['7.2.2.10', '7.6.2.11'] }], []],
  ['two activities give two numbers', [{ ec: ['2.7.1.26'] }, { ec: ['2.7.7.2'] }], ['2.7.1.26', '2.7.7.2']],
])('%s', (_, terms, expected) => {
  const { ec } = proposeNames({ ...NOTHING, activities: terms.map((term) => ({ ...kinase, ...term })) });
  expect(ec.map(({ value }) => value)).toEqual(expected);
});

test.each([
  [{ homologs: [homolog()] }, 'enolase', 'high', ['4.2.1.11']],
  [
    { homologs: [homolog({ name: 'Uncharacterized protein' }), homolog({ identity: 0.45 })] },
    'enolase',
    'medium',
    ['4.2.1.11'],
  ],
  [{ homologs: [homolog({ identity: 0.3 })] }, 'putative enolase', 'low', []],
  [{ homologs: [homolog({ donorCover: 0.3 })] }, 'enolase-like protein', 'low', []],
  [{ homologs: [homolog({ donorCover: 0.2, queryCover: 0.2 })] }, 'hypothetical protein', undefined, []],
  [{ homologs: [homolog()], rejectedEc: ['4.2.1.11'] }, 'hypothetical protein', undefined, []],
  [
    {
      activities: [
        { ...kinase, ec: ['2.7.2.-'], name: 'phosphotransferase activity, carboxyl group as acceptor' },
        kinase,
      ],
    },
    'putative aspartate kinase',
    'low',
    ['2.7.2.4'],
  ],
])('a name is as sure as its evidence (%#)', (evidence, name, confidence, ec) => {
  const names = proposeNames({ ...NOTHING, ...evidence });
  expect([names.product.value, names.product.confidence, names.ec.map(({ value }) => value)]).toEqual([
    name,
    confidence,
    ec,
  ]);
});

test('a symbol needs a clear ortholog', () => {
  const symbol = (...homologs) => proposeSymbol(homologs, true);
  expect(symbol(homolog(), homolog({ gene: 'abcD', name: 'Racemase', bits: 200 })).value).toBe('eno');
  for (const homologs of [
    [homolog(), homolog({ gene: 'abcD', name: 'Racemase', bits: 390 })],
    [homolog({ identity: 0.3 })],
    [homolog({ gene: 'ENO1' })],
  ])
    expect(symbol(...homologs)).toBeUndefined();
  const inGenome = (...bits) =>
    clearOrthologs(bits.map((each) => symbol(homolog({ bits: each })))).map((each) => each?.value);
  expect([inGenome(400, 250), inGenome(400, 395)]).toEqual([
    ['eno', undefined],
    [undefined, undefined],
  ]);
});

test('a distant homolog far behind an unnamed ortholog gives only a likeness', () => {
  const homologs = [homolog({ name: '', bits: 700 }), homolog({ identity: 0.3, bits: 150 })];
  const evidence = { activities: [], rejectedEc: [], toolEc: [], domains: [] };
  expect(proposeNames({ ...evidence, homologs }).product.value).toBe('enolase-like protein');
  expect(proposeNames({ ...evidence, homologs: homologs.slice(1) }).product.value).toBe('putative enolase');
});
