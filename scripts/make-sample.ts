// Makes resources/sample. Its README names the inputs, and where to get them.
// Usage: npm run sample -- PACKAGES GO NAMES

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempDisposableSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { seededRandom, shuffled } from '../src/main/engine/base/random.ts';
import { fastaRecord } from '../src/main/engine/formats/sequences/fasta.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { findActivityLinks } from '../src/main/engine/ontology/activity-links.ts';
import { AncestorWalker } from '../src/main/engine/ontology/graph.ts';
import { type ReadOntology, readOntology } from '../src/main/engine/ontology/read-ontology.ts';
import { ROOT } from './setup.js';

const TAXON = 243273;
const ORGANISM = 'Mycoplasma genitalium G37';
/** The packages name no species, but Swiss-Prot gave this genome one run of accessions, in gene order. */
const isSampleProtein = (accession: string): boolean => accession >= 'P47250' && accession <= 'P47700';
const HOMOLOGS_PER_PROTEIN = 4;
const OTHER_DONORS = 300;
/** A closer donor may be the protein itself, under another accession. */
const MAX_IDENTITY = 80;
const MAX_DONOR_LENGTH = 1500;

/** A few plain facts, beside the few in go.obo: the term, the taxon that it is limited to, and its name. */
const ONLY_IN = [
  ['GO:0005634', 2759, 'nucleus'],
  ['GO:0005739', 2759, 'mitochondrion'],
  ['GO:0009536', 2759, 'plastid'],
  ['GO:0012505', 2759, 'endomembrane system'],
  ['GO:0005773', 2759, 'vacuole'],
  ['GO:0042579', 2759, 'microbody'],
  ['GO:0043231', 2759, 'intracellular membrane-bounded organelle'],
];
/** Mollicutes, 31969, have no wall and no outer membrane, and make no spores. */
const NEVER_IN = [
  ['GO:0005618', 31969, 'cell wall'],
  ['GO:0071554', 31969, 'cell wall organization or biogenesis'],
  ['GO:0009252', 31969, 'peptidoglycan biosynthetic process'],
  ['GO:0019867', 31969, 'outer membrane'],
  ['GO:0042597', 31969, 'periplasmic space'],
  ['GO:0043934', 31969, 'sporulation'],
];

const [packages, goFile, namesFile] = process.argv.slice(2);
const swissProt = join(packages, 'usr/share/metastudent-data/dataset_201401');
const sample = join(ROOT, 'resources', 'sample');
using work = mkdtempDisposableSync(join(tmpdir(), 'ontoscribe-sample-'));

const run = (program: string, ...args: string[]): string[] =>
  execFileSync(program, args, { cwd: work.path, encoding: 'utf8', maxBuffer: 2 ** 29 })
    .trim()
    .split('\n');
const write = (name: string, lines: string[]): void => writeFileSync(join(work.path, name), lines.join(''));

function readSwissProt(): Map<string, { sequence: string; terms: Set<string> }> {
  const entries = new Map<string, { sequence: string; terms: Set<string> }>();
  for (const aspect of ['MFO', 'BPO', 'CCO']) {
    for (const line of run(
      'blastdbcmd',
      '-db',
      join(resolve(swissProt), aspect, 'goasp.fasta'),
      '-entry',
      'all',
      '-outfmt',
      '%t %s',
    )) {
      const [accession, terms, sequence] = line.split(/[| ]/);
      const entry = entries.get(accession) ?? { sequence, terms: new Set() };
      entries.set(accession, entry);
      for (const term of terms.split(',')) entry.terms.add(term);
    }
  }
  return entries;
}

/** The stanzas of these terms, of the processes that they are part of, and of all their ancestors. */
async function cutOntology(read: ReadOntology, used: number[]): Promise<string> {
  const { ontology } = read;
  const walker = new AncestorWalker(ontology.graph);
  const own = new Set(walker.visit(used));
  const { activities, processes } = findActivityLinks(read);
  const terms = walker.closure([...own, ...processes.filter((_, link) => own.has(activities[link]))]);
  const kept = new Set(Array.from(terms, (term) => ontology.terms[term].id));
  const [header, ...stanzas] = (await text(fileSource(goFile).bytes)).split('\n\n');
  return [header, ...stanzas.filter((stanza) => kept.has(/^id: (.*)$/m.exec(stanza)?.[1] ?? ''))].join('\n\n');
}

function readLineage(): number[] {
  const nodes = readFileSync(join(packages, 'usr/share/EMBOSS/data/TAXONOMY/nodes.dmp'), 'utf8');
  const parents = new Map(
    Array.from(nodes.matchAll(/^(\d+)\t\|\t(\d+)/gm), ([, id, parent]) => [Number(id), Number(parent)]),
  );
  const lineage = [TAXON];
  while (lineage[0] !== 1) lineage.unshift(parents.get(lineage[0]) as number);
  return lineage;
}

const entries = readSwissProt();
const sequenceOf = (accession: string): string => entries.get(accession)?.sequence ?? '';
const rows = (await text(fileSource(namesFile).bytes))
  .trim()
  .split('\n')
  .map((line) => line.split('\t'));
const names = new Map(rows.map(([accession, product, gene, ec]) => [accession, { product, gene, ec }]));
const proteins = [...entries.keys()].filter(isSampleProtein).sort();
const named = [...names.keys()]
  .filter((each) => entries.has(each) && !isSampleProtein(each) && sequenceOf(each).length <= MAX_DONOR_LENGTH)
  .sort();

for (const [file, members] of Object.entries({ 'queries.fasta': proteins, 'named.fasta': named }))
  write(
    file,
    members.map((accession) => fastaRecord(accession, sequenceOf(accession))),
  );
run('diamond', 'makedb', '--quiet', '--in', 'named.fasta', '--db', 'named');
const hits = run('diamond', 'blastp', '--quiet', '--sensitive', '-q', 'queries.fasta', '-d', 'named').map((line) =>
  line.split('\t'),
);
const tooClose = new Set(hits.filter(([, , identity]) => Number(identity) >= MAX_IDENTITY).map(([, target]) => target));
const homologs = [
  ...Map.groupBy(
    hits.filter(([, target]) => !tooClose.has(target)),
    ([query]) => query,
  ).values(),
].flatMap((own) => own.slice(0, HOMOLOGS_PER_PROTEIN).map(([, target]) => target));
const others = shuffled(
  named.filter((each) => !tooClose.has(each)),
  seededRandom(1),
).slice(0, OTHER_DONORS);
const donors = [...new Set([...homologs, ...others])].sort();

const read = await readOntology(fileSource(goFile));
const termsOf = (accession: string): number[] =>
  [...(entries.get(accession)?.terms ?? [])].flatMap((id) => read.ontology.find(id) ?? []);
// UniProt's flat file, since only that form gives EC numbers. The source has no evidence codes, so none is claimed but IEA.
const flatEntry = (accession: string): string => {
  const { product, gene, ec } = names.get(accession) ?? {};
  const lines = [
    `ID   ${accession} Reviewed;`,
    `AC   ${accession};`,
    `DE   RecName: Full=${product};`,
    ...(ec ? [`DE            EC=${ec};`] : []),
    ...(gene ? [`GN   Name=${gene};`] : []),
    ...[...new Set(termsOf(accession))].map((term) => `DR   GO; ${read.ontology.terms[term].id}; -; IEA.`),
    `     ${sequenceOf(accession)}`,
  ];
  return `${lines.join('\n')}\n//\n`;
};
write('starter.dat', donors.map(flatEntry));
const obo = await cutOntology(read, donors.flatMap(termsOf));
write('go-cut.obo', [obo]);
mkdirSync(join(work.path, 'taxa'));
write('taxa/species.tsv', [`taxon\tname\tlineage\n${TAXON}\t${ORGANISM}\t${readLineage()}\n`]);
for (const [kind, constraints] of Object.entries({ only: ONLY_IN, never: NEVER_IN })) {
  const lines = constraints.filter(([id]) => obo.includes(`\nid: ${id}\n`)).map((cells) => `${cells.join('\t')}\n`);
  write(`taxa/${kind}_in_taxon.tsv`, ['defined_class\ttaxon\tlabel\n', ...lines]);
}

rmSync(join(sample, 'reference'), { recursive: true, force: true });
const records = proteins.map((accession) =>
  fastaRecord(`sp|${accession} OS=${ORGANISM} OX=${TAXON}`, sequenceOf(accession)),
);
writeFileSync(join(sample, 'proteins.fasta'), records.join(''));
writeFileSync(join(sample, 'sample.json'), `${JSON.stringify({ taxon: TAXON })}\n`);
const inputs = [
  '--ontology',
  'go-cut.obo',
  '--sequences',
  'starter.dat',
  '--taxa',
  'taxa',
  '--sample',
  '--backend',
  'wasm',
];
run(
  process.execPath,
  join(ROOT, 'bin', 'ontoscribe.js'),
  'reference',
  'build',
  ...inputs,
  '--out',
  join(sample, 'reference'),
);
