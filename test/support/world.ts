// A small invented world: an ontology with real ids but simplified edges, protein families and their annotations.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { ROOT } from '../../scripts/setup.js';
import { seededRandom } from '../../src/main/engine/base/random.ts';

export const BIN = join(ROOT, 'bin', 'ontoscribe.js');
export const TINY_BERT = join(ROOT, 'test/fixtures/bert');
export const host = {
  workerFile: join(ROOT, 'out/main/worker.js'),
  sampleFolder: join(ROOT, 'resources/sample'),
  version: 'test',
};

/** `npm test` makes this folder and removes it afterwards. */
export function scratch() {
  const root = process.env.ONTOSCRIBE_SCRATCH ?? join(ROOT, 'test-results');
  mkdirSync(root, { recursive: true });
  return mkdtempSync(join(root, 'case-'));
}

export function quietTask(notes = []) {
  return { signal: new AbortController().signal, progress() {}, note: (message) => notes.push(message) };
}

/** Text or bytes as a reader's source, in chunks small enough to split lines and characters. */
export function source(content, chunkSize = 7) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, i) =>
    bytes.subarray(i * chunkSize, (i + 1) * chunkSize),
  );
  return { name: 'input', bytes: Readable.from(chunks) };
}

export function write(folder, name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

export function cli(cwd, ...args) {
  return spawnSync(process.execPath, [BIN, ...args], { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
}

export function succeed(cwd, ...args) {
  const run = cli(cwd, ...args);
  if (run.status !== 0) throw new Error(`ontoscribe ${args.join(' ')}: ${run.stderr}`);
  return run.stdout;
}

export const rowsOf = (text) =>
  text
    .split('\n')
    .filter((line) => line !== '' && line[0] !== '!')
    .map((line) => line.split('\t'));
export const readRows = (file) => rowsOf(readFileSync(file, 'utf8'));

export const GO = {
  function: 'GO:0003674',
  catalytic: 'GO:0003824',
  kinase: 'GO:0016301',
  proteinKinase: 'GO:0004672',
  hydrolase: 'GO:0016787',
  binding: 'GO:0005488',
  proteinBinding: 'GO:0005515',
  dimerization: 'GO:0046983',
  homodimerization: 'GO:0042803',
  atpBinding: 'GO:0005524',
  process: 'GO:0008150',
  cellular: 'GO:0009987',
  translation: 'GO:0006412',
  initiation: 'GO:0006413',
  regulation: 'GO:0006417',
  component: 'GO:0005575',
  organelle: 'GO:0043226',
  nucleus: 'GO:0005634',
  nucleolus: 'GO:0005730',
  complex: 'GO:0032991',
  ribosome: 'GO:0005840',
};

const stanza =
  (namespace) =>
  (name, ...lines) =>
    ['[Term]', `id: ${GO[name]}`, `name: ${name}`, `namespace: ${namespace}`, ...lines, ''].join('\n');
const [mf, bp, cc] = ['molecular_function', 'biological_process', 'cellular_component'].map(stanza);
const isA = (name) => `is_a: ${GO[name]} ! ${name}`;

/** Children come before some of their parents, as in real files. */
export const OBO = [
  'format-version: 1.2\ndata-version: releases/2026-01-01\n',
  mf('proteinKinase', isA('kinase'), 'def: "Adds a \\"phosphate\\" group." [GOC:x]'),
  mf('function'),
  mf('catalytic', isA('function')),
  mf('kinase', isA('catalytic')),
  mf('hydrolase', isA('catalytic')),
  mf('binding', isA('function')),
  mf('proteinBinding', isA('binding')),
  mf('dimerization', isA('proteinBinding')),
  mf('homodimerization', isA('dimerization')),
  mf('atpBinding', isA('binding')),
  bp('process'),
  bp('cellular', isA('process'), 'subset: gocheck_do_not_annotate'),
  bp('translation', isA('cellular'), 'alt_id: GO:0043037'),
  bp('initiation', isA('cellular'), `relationship: part_of ${GO.translation}`),
  bp('regulation', isA('process'), `relationship: regulates ${GO.translation}`),
  cc('component'),
  cc('organelle', isA('component')),
  cc('nucleus', isA('organelle')),
  cc('nucleolus', isA('organelle'), `relationship: part_of ${GO.nucleus}`),
  cc('complex', isA('component')),
  cc('ribosome', isA('complex')),
  `[Term]\nid: GO:0000001\nname: obsolete one\nnamespace: cellular_component\nis_obsolete: true\nreplaced_by: ${GO.organelle}\n`,
  `[Term]\nid: GO:0000002\nname: obsolete two\nnamespace: cellular_component\nis_obsolete: true\nconsider: ${GO.organelle}\n`,
  '[Typedef]\nid: part_of\nname: part of\n',
].join('\n');

export function gafLine(protein, goId, { relation = '', evidence = 'IDA', taxon = 9606, columns = 17 } = {}) {
  const cells = [
    'UniProtKB',
    protein,
    protein,
    relation,
    goId,
    'PMID:1',
    evidence,
    '',
    'F',
    '',
    '',
    'protein',
    `taxon:${taxon}`,
    '20260101',
    'Lab',
    '',
    '',
  ];
  return `${cells.slice(0, columns).join('\t')}\n`;
}

const RESIDUES = 'AAACDDEEEFFGGGHIIKKLLLLMNNPPQQRRSSSTTVVVWY';
const pick = (random) => RESIDUES[Math.floor(random() * RESIDUES.length)];

export const randomProtein = (random, length) => Array.from({ length }, () => pick(random)).join('');

/** Substitutes residues at this rate, and inserts or deletes a few at a twentieth of it. */
export function mutate(random, sequence, rate) {
  return sequence.replace(/./g, (residue) => {
    if (random() < rate / 20) return random() < 0.5 ? '' : residue + randomProtein(random, 3);
    return random() < rate ? pick(random) : residue;
  });
}

export const FAMILY_TERMS = [
  [GO.proteinKinase, GO.atpBinding, GO.nucleolus],
  [GO.hydrolase, GO.initiation, GO.ribosome],
  [GO.homodimerization, GO.cellular],
  [GO.proteinBinding, GO.regulation],
];

const random = seededRandom(11);
const founders = FAMILY_TERMS.map(() => randomProtein(random, 240));
/** q0 to q3 each belong to one family; `orphan` to none. */
export const QUERIES = [
  ...founders.map((founder, family) => [`q${family}`, mutate(random, founder, 0.25)]),
  ['orphan', randomProtein(random, 200)],
];
export const toFasta = (records) =>
  records.map(([header, sequence]) => `>${header}\n${sequence.replace(/.{60}(?=.)/g, '$&\n')}\n`).join('');

/** Writes the files of a reference and returns the arguments that build it. */
export function writeReferenceFiles(folder) {
  const own = seededRandom(12);
  const donors = founders.flatMap((founder, family) =>
    Array.from({ length: 12 }, (_, i) => ({
      id: `P${family}${1000 + i}`,
      family,
      sequence: mutate(own, founder, 0.2),
    })),
  );
  write(folder, 'go.obo', OBO);
  write(folder, 'donors.fasta', toFasta(donors.map(({ id, sequence }) => [`sp|${id}|X_HUMAN`, sequence])));
  const lines = donors.flatMap(({ id, family }) =>
    FAMILY_TERMS[family].map((goId) => gafLine(id, goId, { relation: goId === GO.hydrolase ? 'contributes_to' : '' })),
  );
  write(folder, 'donors.gaf', `!gaf-version: 2.2\n${lines.join('')}`);
  mkdirSync(join(folder, 'taxa'));
  write(
    folder,
    'taxa/only_in_taxon.tsv',
    `defined_class\tdefined_class_label\ttaxon\n${GO.nucleus}\tnucleus\tNCBITaxon:2759\n`,
  );
  write(
    folder,
    'taxa/species.tsv',
    'taxon\tname\tlineage\n9606\tHomo sapiens\t1,131567,2759,9606\n562\tEscherichia coli\t1,131567,2,562\n',
  );
  write(folder, 'genome.fasta', toFasta(QUERIES));
  return [
    'reference',
    'build',
    '--ontology',
    'go.obo',
    '--sequences',
    'donors.fasta',
    '--annotations',
    'donors.gaf',
    '--taxa',
    'taxa',
    '--backend',
    'wasm',
  ];
}

/** The arguments that annotate human proteins in the small world. */
export const annotating = (fasta, project, reference = 'reference') => [
  ...['annotate', fasta, '--taxon', '9606', '--reference', reference],
  ...['--project', project, '--backend', 'wasm'],
];

/** A folder of its own with `reference` and the project `genome.ontoscribe`. One run of the tests builds them once. */
export function makeWorld() {
  const folder = scratch();
  const kept = process.env.ONTOSCRIBE_SCRATCH && join(process.env.ONTOSCRIBE_SCRATCH, 'world');
  if (kept && existsSync(kept)) {
    cpSync(kept, folder, { recursive: true });
    return folder;
  }
  succeed(folder, ...writeReferenceFiles(folder), '--out', 'reference');
  succeed(folder, ...annotating('genome.fasta', 'genome.ontoscribe'));
  if (kept) {
    const copy = scratch();
    cpSync(folder, copy, { recursive: true });
    try {
      renameSync(copy, kept);
    } catch {
      // Another test file has kept its own meanwhile.
    }
  }
  return folder;
}
