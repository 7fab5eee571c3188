// The world's proteins as genes on two contigs, in GFF3 and GenBank.
import { QUERIES, toFasta } from './world.ts';

const CODONS = Object.fromEntries(
  'A:GCT C:TGT D:GAT E:GAA F:TTT G:GGT H:CAT I:ATT K:AAA L:CTG M:ATG N:AAT P:CCT Q:CAA R:CGT S:TCT T:ACT V:GTT W:TGG Y:TAT *:TAA'
    .split(' ')
    .map((each) => each.split(':')),
);
export const encode = (protein, changes = {}) =>
  [...`${protein}*`].map((residue) => changes[residue] ?? CODONS[residue]).join('');
export const reverse = (bases) =>
  [...bases]
    .reverse()
    .map((base) => ({ A: 'T', C: 'G', G: 'C', T: 'A' })[base])
    .join('');
export const gffRow = (contig, type, start, end, strand, phase, attributes) =>
  `${[contig, 'lab', type, start, end, '.', strand, phase, attributes].join('\t')}\n`;

const [q0, q1, q2] = QUERIES.map(([, sequence]) => `M${sequence}`);
const INTRON = 'GTAAGTCCCCCCCCCCCCAG';
const spliced = (protein) => encode(protein).replace(/^.{100}/, `$&${INTRON}`);
const [first, second] = [spliced(q0), reverse(spliced(q1))];
const [end0, end1] = [first.length, second.length];

/** g0 has two isoforms, of which the second starts at residue 41; g1 is on the reverse strand. */
export const PROTEINS = { p0a: q0, p0b: `${q0.slice(40)}`, p1: q1, p2: q2 };
export const CONTIGS = { chr1: first + encode(q2), chr2: second };
export const GENOME = toFasta(Object.entries(CONTIGS));
const end2 = CONTIGS.chr1.length;

export const GFF3 = [
  '##gff-version 3\n',
  gffRow('chr1', 'gene', 1, end0, '+', '.', 'ID=gene-g0;Name=SEPT1'),
  gffRow(
    'chr1',
    'mRNA',
    1,
    end0,
    '+',
    '.',
    'ID=p0a;Parent=gene-g0;product=kinase%2C long;Ontology_term=SO:0000234,GO:0000009',
  ),
  gffRow('chr1', 'CDS', 1, 100, '+', 0, 'ID=a1;Parent=p0a'),
  gffRow('chr1', 'CDS', 121, end0, '+', 2, 'ID=a2;Parent=p0a'),
  gffRow('chr1', 'mRNA', 141, end0, '+', '.', 'ID=p0b;Parent=gene-g0'),
  gffRow('chr1', 'CDS', 141, end0, '+', 0, 'ID=b;Parent=p0b;start_range=.,141'),
  gffRow('chr2', 'gene', 1, end1, '-', '.', 'ID=gene-g1'),
  gffRow('chr2', 'mRNA', 1, end1, '-', '.', 'ID=rna-r1;Parent=gene-g1;product=%3D1+1'),
  gffRow('chr2', 'CDS', 1, end1 - 120, '-', 2, 'ID=cds-p1;Parent=rna-r1;protein_id=p1'),
  gffRow('chr2', 'CDS', end1 - 99, end1, '-', 0, 'ID=cds-p1;Parent=rna-r1;protein_id=p1'),
  gffRow('chr1', 'gene', end0 + 1, end2, '+', '.', 'ID=gene-g2'),
  gffRow('chr1', 'CDS', end0 + 1, end2, '+', 0, 'ID=cds-p2;Parent=gene-g2'),
].join('');

const feature = (key, location, ...qualifiers) =>
  [
    `     ${key.padEnd(16)}${location}`,
    ...qualifiers.flatMap((each) => `/${each}`.match(/.{1,58}/g)).map((line) => ' '.repeat(21) + line),
    '',
  ].join('\n');
const record = (name, ...features) =>
  `LOCUS       ${name}  ${CONTIGS[name].length} bp    DNA\nFEATURES             Location/Qualifiers\n${feature('source', '1..9', 'organism="Homo sapiens"', 'db_xref="taxon:9606"')}${features.join('')}ORIGIN\n${CONTIGS[name].toLowerCase().replace(/.{1,60}/g, (bases, at) => `${`${at + 1}`.padStart(9)} ${bases.match(/.{1,10}/g).join(' ')}\n`)}//\n`;

export const GENBANK =
  record(
    'chr1',
    feature(
      'CDS',
      `join(1..100,121..${end0})`,
      'locus_tag="g0"',
      'gene="SEPT1"',
      'product="kinase, long"',
      'protein_id="p0a"',
      `translation="${q0}"`,
    ),
    feature('CDS', `<141..${end0}`, 'locus_tag="g0"', 'gene="SEPT1"', 'protein_id="p0b"'),
    feature('CDS', '3..50', 'locus_tag="broken"', 'pseudo'),
    feature('CDS', `${end0 + 1}..${end2}`, 'locus_tag="g2"', 'protein_id="gnl|Lab|p2"'),
  ) +
  record(
    'chr2',
    feature('CDS', `complement(join(1..${end1 - 120},${end1 - 99}..${end1}))`, 'locus_tag="g1"', 'protein_id="p1"'),
  );

export function swissProtEntry(accession, sequence, terms, taxon = 9606) {
  return [
    `ID   X_HUMAN                 Reviewed;         ${sequence.length} AA.`,
    `AC   ${accession}; Q00000;`,
    'DE   RecName: Full=Some kinase {ECO:0000305};',
    'DE   AltName: Full=Another name;',
    'GN   Name=abc1 {ECO:0000303|PubMed:1}; Synonyms=x;',
    'OS   Homo sapiens',
    'OS   (Human).',
    `OX   NCBI_TaxID=${taxon} {ECO:0000312|EMBL:A};`,
    ...terms.map(([goId, code]) => `DR   GO; ${goId}; F:a name; with a semicolon; ${code}:UniProtKB.`),
    `SQ   SEQUENCE   ${sequence.length} AA;  1 MW;  0 CRC64;`,
    ...sequence.match(/.{1,60}/g).map((line) => `     ${line.match(/.{1,10}/g).join(' ')}`),
    '//\n',
  ].join('\n');
}
