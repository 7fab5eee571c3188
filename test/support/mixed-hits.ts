// The small world as genes on a contig, where q0's best hits disagree with the rest of its family.
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { encode, gffRow, reverse } from './gene-models.ts';
import { GO, gafLine, mutate, QUERIES, scratch, succeed, toFasta, write, writeReferenceFiles } from './world.ts';

const random = seededRandom(5);
const q0 = QUERIES[0][1];
const UNSTUDIED = ['P90011', 'P90012', 'P90013', 'P90014'];
const DONORS = [
  ['P90001', 'Closest hydrolase OS=Escherichia coli (strain K12) OX=562 GN=cloA', `M${q0}`],
  ['P90002', 'Dead kinase OS=Homo sapiens OX=9606 GN=DEAD1', mutate(random, q0, 0.04)],
  // It lacks residues 101 to 130.
  ['P90003', 'Located only OS=Homo sapiens OX=9606 GN=LOC1', q0.slice(0, 99) + q0.slice(129)],
  ...UNSTUDIED.map((id, i) => [id, 'Unstudied fragment', q0.slice(40 * i, 40 * i + 80)]),
];
const RECORDS = [
  gafLine('P90001', GO.hydrolase, { taxon: 562 }),
  gafLine('P90001', GO.regulation, { taxon: 562, evidence: 'IEA' }),
  gafLine('P90002', GO.kinase, { relation: 'NOT|enables', evidence: 'IMP' }),
  gafLine('P90002', GO.atpBinding),
  gafLine('P90003', GO.nucleus, { evidence: 'ISS' }),
  gafLine(UNSTUDIED[0], GO.initiation, { evidence: 'IEA' }),
  ...UNSTUDIED.map((id) => gafLine(id, GO.nucleus, { evidence: 'IEA' })),
];
const domain = (signature, start, end, entry, name) =>
  `q0\t${'a'.repeat(32)}\t${q0.length + 1}\tPfam\t${signature}\tx\t${start}\t${end}\t0\tT\t-\t${entry}\t${name}\t${GO.catalytic}\n`;

/** q3 lies on the reverse strand, and a tRNA gene comes after q1. */
function genes() {
  let bases = '';
  const rows = QUERIES.flatMap(([id, sequence]) => {
    const [start, coding] = [bases.length + 1, encode(`M${sequence}`)];
    bases += `${id === 'q3' ? reverse(coding) : coding}${'ACGT'.repeat(25)}`;
    const end = start + coding.length - 1;
    return [
      gffRow('chr', 'CDS', start, end, id === 'q3' ? '-' : '+', 0, `ID=${id}`),
      id === 'q1' ? gffRow('chr', 'tRNA', end + 10, end + 85, '+', '.', 'ID=trna1;product=tRNA-Ala') : '',
    ];
  });
  return `##gff-version 3\n${rows.join('')}##FASTA\n${toFasta([['chr', bases]])}`;
}

/** Returns the project's file. */
export function makeMixedProject() {
  const folder = scratch();
  const build = writeReferenceFiles(folder);
  appendFileSync(
    join(folder, 'donors.fasta'),
    toFasta(DONORS.map(([id, description, sequence]) => [`sp|${id}|X ${description}`, sequence])),
  );
  appendFileSync(join(folder, 'donors.gaf'), RECORDS.join(''));
  succeed(folder, ...build, '--out', 'reference');
  write(folder, 'genes.gff3', genes());
  const options = ['--taxon', '9606', '--reference', 'reference', '--backend', 'wasm'];
  succeed(folder, 'annotate', 'genes.gff3', ...options, '--project', 'mixed.ontoscribe');
  const domains = [
    domain('PF00001', 1, 100, 'IPR000719', 'Kinase domain'),
    domain('PF00002', 61, 120, 'IPR000719', 'Kinase domain'),
    domain('PF00003', 181, 230, 'IPR000001', 'Kringle'),
  ];
  succeed(folder, 'add-evidence', 'mixed.ontoscribe', write(folder, 'domains.tsv', domains.join('')));
  return join(folder, 'mixed.ontoscribe');
}
