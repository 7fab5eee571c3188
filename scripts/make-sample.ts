// Makes resources/sample from Debian's metastudent-data and emboss-data. Needs `blastdbcmd` (ncbi-blast+).
// Usage: npm run sample -- DIR, where DIR holds both unpacked packages ("/" if they are installed).
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { seededRandom, shuffled } from '../src/main/engine/base/random.ts';
import { fastaRecord } from '../src/main/engine/formats/sequences/fasta.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';
import { AncestorWalker } from '../src/main/engine/ontology/graph.ts';
import { readOntology } from '../src/main/engine/ontology/read-ontology.ts';
import { ROOT } from './setup.js';

const TAXON = 243273;
const ORGANISM = 'Mycoplasma genitalium G37';
/** The packages name no species, but Swiss-Prot gave this genome one run of accessions, in gene order. */
const isSampleProtein = (accession: string): boolean => accession >= 'P47250' && accession <= 'P47700';
/** These series began a decade after that genome was entered, so they hold none of it. */
const mayBeDonor = (accession: string): boolean => /^[ABC]/.test(accession);
const DONORS = 1500;
const MAX_DONOR_LENGTH = 1500;

const [root = '/'] = process.argv.slice(2);
const swissProt = join(root, 'usr/share/metastudent-data/dataset_201401');
const emboss = join(root, 'usr/share/EMBOSS/data');
const sample = join(ROOT, 'resources', 'sample');

function readSwissProt(): Map<string, { sequence: string; terms: Set<string> }> {
  const entries = new Map<string, { sequence: string; terms: Set<string> }>();
  for (const aspect of ['MFO', 'BPO', 'CCO']) {
    const options = ['-db', join(swissProt, aspect, 'goasp.fasta'), '-entry', 'all', '-outfmt', '%t %s'];
    for (const line of execFileSync('blastdbcmd', options, { encoding: 'utf8', maxBuffer: 2 ** 29 })
      .trim()
      .split('\n')) {
      const [accession, terms, sequence] = line.split(/[| ]/);
      const entry = entries.get(accession) ?? { sequence, terms: new Set() };
      entries.set(accession, entry);
      for (const term of terms.split(',')) entry.terms.add(term);
    }
  }
  return entries;
}

/** The stanzas of these terms and their ancestors, and the ids among `ids` that are live. */
async function cutOntology(ids: string[]): Promise<{ obo: string; live: Set<string> }> {
  const file = join(emboss, 'OBO', 'go.obo');
  const { ontology } = await readOntology(fileSource(file));
  const used = ids.map((id) => ontology.find(id)).filter((term) => term !== undefined);
  const kept = new Set(Array.from(new AncestorWalker(ontology.graph).closure(used), (term) => ontology.terms[term].id));
  const [header, ...stanzas] = readFileSync(file, 'utf8').split('\n\n');
  const own = stanzas.filter((stanza) => kept.has(/^id: (.*)$/m.exec(stanza)?.[1] ?? ''));
  return { obo: [header, ...own].join('\n\n'), live: new Set(ids.filter((id) => ontology.find(id) !== undefined)) };
}

function readLineage(): number[] {
  const nodes = readFileSync(join(emboss, 'TAXONOMY', 'nodes.dmp'), 'utf8');
  const parents = new Map(
    Array.from(nodes.matchAll(/^(\d+)\t\|\t(\d+)/gm), ([, id, parent]) => [Number(id), Number(parent)]),
  );
  const lineage = [TAXON];
  while (lineage[0] !== 1) lineage.unshift(parents.get(lineage[0]) as number);
  return lineage;
}

const entries = [...readSwissProt()].sort(([a], [b]) => (a < b ? -1 : 1));
const eligible = entries.filter(
  ([accession, { sequence }]) => mayBeDonor(accession) && sequence.length <= MAX_DONOR_LENGTH,
);
const donors = shuffled(eligible, seededRandom(1)).slice(0, DONORS);
const { obo, live } = await cutOntology(donors.flatMap(([, { terms }]) => [...terms]));

const work = mkdtempSync(join(tmpdir(), 'ontoscribe-sample-'));
mkdirSync(join(work, 'taxa'));
writeFileSync(join(work, 'go-cut.obo'), obo);
writeFileSync(
  join(work, 'starter.fasta'),
  donors.map(([accession, { sequence }]) => `>${accession}\n${sequence}\n`).join(''),
);
const pairs = donors.flatMap(([accession, { terms }]) =>
  [...terms.intersection(live)].map((term) => `${accession}\t${term}\n`),
);
writeFileSync(join(work, 'starter.tsv'), pairs.join(''));
writeFileSync(join(work, 'taxa', 'species.tsv'), `taxon\tname\tlineage\n${TAXON}\t${ORGANISM}\t${readLineage()}\n`);

rmSync(join(sample, 'reference'), { recursive: true, force: true });
mkdirSync(sample, { recursive: true });
const records = entries
  .filter(([accession]) => isSampleProtein(accession))
  .map(([accession, { sequence }]) => fastaRecord(`sp|${accession} OS=${ORGANISM} OX=${TAXON}`, sequence));
writeFileSync(join(sample, 'proteins.fasta'), records.join(''));
writeFileSync(join(sample, 'sample.json'), `${JSON.stringify({ taxon: TAXON })}\n`);
const inputs = [
  '--ontology',
  'go-cut.obo',
  '--sequences',
  'starter.fasta',
  '--annotations',
  'starter.tsv',
  '--taxa',
  'taxa',
];
const command = [join(ROOT, 'bin', 'ontoscribe.js'), 'reference', 'build', ...inputs, '--sample', '--backend', 'wasm'];
execFileSync(process.execPath, [...command, '--out', join(sample, 'reference')], { cwd: work, stdio: 'inherit' });
rmSync(work, { recursive: true });
