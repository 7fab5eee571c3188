// Other tools' files in, and out.
import { copyFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, test } from 'vitest';
import { Project } from '../../src/main/engine/store/project/project.ts';
import { engineHandlers } from '../../src/main/hosts/engine-calls.ts';
import { GENBANK, GENOME, GFF3, PROTEINS } from '../support/gene-models.ts';
import { openCopy } from '../support/workbench.ts';
import { cli, GO, gafLine, host, makeWorld, rowsOf, scratch, succeed, toFasta, write } from '../support/world.ts';

const folder = makeWorld();
const run = (...args) => succeed(folder, ...args);
const annotate = (input, project, ...more) =>
  run(
    'annotate',
    input,
    '--taxon',
    '9606',
    '--reference',
    'reference',
    '--backend',
    'wasm',
    '--project',
    project,
    ...more,
  );
const exported = (project, format, ...more) => run('export', project, '--format', format, '--out', '-', ...more);
const termsOf = (project, protein) =>
  rowsOf(exported(project, 'gaf'))
    .filter((row) => row[1] === protein)
    .map((row) => `${row[4]} ${row[6]} ${row[7]}`);
const copy = (name) => {
  copyFileSync(join(folder, 'genome.ontoscribe'), join(folder, name));
  return name;
};

beforeAll(() => {
  write(folder, 'genes.gff3', GFF3);
  write(folder, 'contigs.fna', GENOME);
  annotate('genes.gff3', 'genes.ontoscribe', '--genome', 'contigs.fna');
});

describe('gene models', () => {
  test('isoforms are grouped into genes, and named only where they differ', () => {
    const subjects = (project) =>
      rowsOf(exported(project, 'gaf'))
        .filter((row) => row[1] === 'g0')
        .map((row) => `${row[2]} ${row[4]} ${row[16]}`)
        .sort();
    expect(subjects('genes.ontoscribe')).toEqual(
      [GO.proteinKinase, GO.atpBinding, GO.nucleolus].map((goId) => `SEPT1 ${goId} `),
    );
    annotate(write(folder, 'genes.gbk', GENBANK), 'bank.ontoscribe');
    expect(subjects('bank.ontoscribe')).toEqual(subjects('genes.ontoscribe'));
    run('decide', 'bank.ontoscribe', write(folder, 'no.tsv', `p0b\t${GO.atpBinding}\treject\n`));
    expect(subjects('bank.ontoscribe')).toContain(`SEPT1 ${GO.atpBinding} Ontoscribe:p0a`);
    const listed = rowsOf(exported('bank.ontoscribe', 'gpi')).map(([id]) => id);
    expect(listed).toEqual(expect.arrayContaining(rowsOf(exported('bank.ontoscribe', 'gpad')).map(([id]) => id)));
  });

  test('the exported GFF3 gives the same proteins again', () => {
    annotate(
      write(folder, 'again.gff3', exported('genes.ontoscribe', 'gff3')),
      'again.ontoscribe',
      '--genome',
      'contigs.fna',
    );
    const [again, first] = ['again', 'genes'].map((name) => rowsOf(exported(`${name}.ontoscribe`, 'scores')).sort());
    expect(again).toEqual(first);
  });

  test("the user's own GFF3 changes only in its GO terms", () => {
    const text = exported('genes.ontoscribe', 'gff3', '--gff', 'genes.gff3');
    const bare = (gff) => gff.replace(/;Ontology_term=.*/g, '');
    expect(bare(text)).toBe(bare(GFF3));
    expect(/ID=p0a;.*Ontology_term=(.*)/.exec(text)[1].split(',').sort()).toEqual([
      'GO:0000009',
      GO.proteinKinase,
      GO.atpBinding,
      GO.nucleolus,
      'SO:0000234',
    ]);
  });

  test('its own terms stay until they are rejected, in every place where RefSeq lists them', () => {
    const own = `Ontology_term=${GO.translation},${GO.nucleolus};go_component=nucleolus|0005730||IEA;go_process=translation|0006412||IEA`;
    write(
      folder,
      'refseq.gff3',
      GFF3.replace('ID=gene-g2', `$&;Dbxref=GeneID:1,${GO.nucleolus}`).replace('Parent=gene-g2', `$&;${own}`),
    );
    copyFileSync(join(folder, 'genes.ontoscribe'), join(folder, 'refseq.ontoscribe'));
    run('decide', 'refseq.ontoscribe', write(folder, 'own.tsv', `p2\t${GO.nucleus}\treject\n`));
    const { stdout, stderr } = cli(
      folder,
      'export',
      'refseq.ontoscribe',
      '--format',
      'gff3',
      '--gff',
      'refseq.gff3',
      '--out',
      '-',
    );
    expect(
      rowsOf(stdout)
        .slice(-2)
        .map((row) => row[8].replace(/\|\d*\|IEA/g, '')),
    ).toEqual([
      `ID=gene-g2;Dbxref=GeneID:1;Ontology_term=${GO.dimerization}`,
      `ID=cds-p2;Parent=gene-g2;Ontology_term=${GO.translation},${GO.dimerization};go_process=translation|0006412;go_function=dimerization|0046983`,
    ]);
    expect(stderr).toMatch(/rejected, and removed: 2 \(GO:0005730, line 13/);
  });

  test("the input's notes are carried over, without the GO terms that NCBI lists in them", () => {
    const noted = GFF3.replace('ID=gene-g2', '$&;Note=near the telomere').replace(
      'ID=cds-p2',
      `$&;Note=frameshift%2C corrected%3B GO_function: ${GO.kinase} - kinase [Evidence IEA]`,
    );
    const gff = ['--gff', write(folder, 'noted.gff3', noted), '--genome', 'contigs.fna'];
    const notes = ['near the telomere', 'frameshift, corrected'];
    const notesIn = (table) => [...table.matchAll(/\tnote\t(.*)/g)].map(([, note]) => note);
    expect(notesIn(exported('genes.ontoscribe', 'tbl', ...gff))).toEqual(notes);
    annotate(write(folder, 'noted.gbk', exported('genes.ontoscribe', 'genbank', ...gff)), 'noted');
    expect(notesIn(exported('noted', 'tbl'))).toEqual(notes);
  });

  test("a known GAF that is keyed by gene, such as the project's own, marks each isoform", async () => {
    using app = openCopy(join(folder, 'genes.ontoscribe'));
    expect((await app.gaf()).map((row) => row[1])).toContain('g0');
    await app.loadKnown({ file: await app.save('gaf') });
    for (const id of ['p0a', 'p0b', 'p1']) {
      const rows = app.nodes(app.session.review.findProtein(id)).filter(({ isExported }) => isExported);
      expect(new Set(rows.map(({ isKnown }) => isKnown))).toEqual(new Set([true]));
    }
  });

  test('locus tags name the genes, and a bacterium has no mRNA', () => {
    run(
      'annotate',
      write(folder, 'tags.gbk', GENBANK),
      '--taxon',
      '562',
      '--reference',
      'reference',
      '--backend',
      'wasm',
      '--project',
      'tags',
    );
    const [heading, ...genes] = rowsOf(exported('tags', 'genes'));
    expect([heading, ...genes].map((row) => row.slice(0, 3))).toEqual([
      ['gene', 'product', 'symbol'],
      ['g0', 'kinase, long', 'SEPT1'],
      ['g2', expect.any(String), ''],
      ['g1', expect.any(String), ''],
    ]);
    const features = rowsOf(exported('tags', 'gff3')).filter((row) => row[8]?.includes('locus_tag=g1'));
    expect(features.map((row) => row[2])).toEqual(['gene', 'CDS', 'CDS']);
    expect(exported('tags', 'tbl')).toMatch(/locus_tag\tbroken\n\t+pseudo\n/);
    expect(cli(folder, 'export', 'genome.ontoscribe', '--format', 'tbl', '--out', '-').stderr).toMatch(
      /does not know where its genes lie/,
    );
  });

  test("proteins from FASTA are grouped by the user's gene models", () => {
    annotate(write(folder, 'isoforms.faa', toFasta(Object.entries(PROTEINS))), 'isoforms');
    const genes = rowsOf(exported('isoforms', 'genes', '--gff', 'genes.gff3'));
    expect(genes.map((row) => `${row[0]} ${row[12]}`)).toEqual(['gene proteins', 'g0 p0a;p0b', 'g1 p1', 'g2 p2']);
  });

  test('enrichment files list genes, and clusterProfiler gets the ancestors too', () => {
    const [topGo, goatools, profiler] = ['topgo', 'goatools', 'clusterprofiler'].map((format) =>
      rowsOf(exported('genes.ontoscribe', format)),
    );
    expect(topGo[0][1].split(', ').sort()).toEqual([GO.proteinKinase, GO.atpBinding, GO.nucleolus]);
    expect(goatools).toEqual(topGo.map(([gene, terms]) => [gene, terms.replaceAll(', ', ';')]));
    expect(profiler).toContainEqual([GO.nucleus, 'g0', 'nucleus']);
    expect(rowsOf(exported('genes.ontoscribe', 'slim', '--slim', 'gocheck_do_not_annotate'))[1]).toEqual([
      GO.cellular,
      'BP',
      'cellular',
      '1',
    ]);
    expect(cli(folder, 'export', 'genes.ontoscribe', '--format', 'slim', '--out', '-').stderr).toMatch(
      /no subset "goslim_generic"/,
    );
  });
});

test('the log keeps what was undone, and the report keeps markup as text', () => {
  annotate(write(folder, '<b>&.fasta', readFileSync(join(folder, 'genome.fasta'))), 'odd.ontoscribe');
  run('decide', 'odd.ontoscribe', write(folder, 'one.tsv', `q0\t${GO.atpBinding}\treject\t=1+1\n`));
  run('undo', 'odd.ontoscribe');
  expect(
    rowsOf(exported('odd.ontoscribe', 'log'))
      .slice(1)
      .map((row) => [row[1], row[5], row[8]]),
  ).toEqual([
    ['decide', 'q0', "'=1+1"],
    ['undo', 'q0', "'=1+1"],
  ]);
  const report = exported('odd.ontoscribe', 'report');
  expect(report).toMatch(/&lt;b&gt;&amp;\.fasta.*<svg.*Methods.*Obozinski/s);
  expect(report).not.toMatch(/<b>|<script|src=|href=/);
});

test("another tool's hits stand in for the search, however the table is saved", () => {
  const hits = run('search', 'genome.fasta', '--reference', 'reference', '--out', '-');
  const fractions = hits.replace(
    /^(\S+)\tsp\|(\w+)\|\S+\t(\S+)/gm,
    (_, query, target, identity) => `${query}\t${target}\t${identity / 100}`,
  );
  for (const [i, text] of [hits, `# BLASTP\r\n${fractions.replaceAll('\t', ',').replaceAll('\n', '\r\n')}`].entries()) {
    annotate('genome.fasta', `hits${i}.ontoscribe`, '--hits', write(folder, 'hits.tsv', text));
    expect(exported(`hits${i}.ontoscribe`, 'scores')).toBe(exported('genome.ontoscribe', 'scores'));
  }
  const refusal = (text) =>
    cli(
      folder,
      'annotate',
      'genome.fasta',
      '--taxon',
      '9606',
      '--reference',
      'reference',
      '--project',
      'x',
      '--hits',
      write(folder, 'bad.tsv', text),
    ).stderr;
  expect(refusal(hits.replaceAll('sp|P', 'sp|Q'))).toMatch(/is not in the reference.*reference sequences/);
  expect(refusal('q0\tP01000\t1e-9\n')).toMatch(/line 1: expected the 12 default columns/);
  expect(run('reference', 'sequences', 'reference', '--out', '-')).toBe(
    readFileSync(join(folder, 'donors.fasta'), 'utf8'),
  );
});

test.each([
  [
    'interpro.tsv',
    `orphan\t${'a'.repeat(32)}\t200\tPfam\tPF1\tKinase\t1\t99\t1e-9\tT\t01-01-2026\tIPR000719\tKinase domain\t${GO.regulation}(InterPro,PANTHER)\t-\n`,
    'InterPro:IPR000719',
  ],
  [
    'x.emapper.annotations',
    `## emapper\n#query\tseed_ortholog\tevalue\teggNOG_OGs\tDescription\tGOs\norphan\t9606.E1\t0\tCOG0515@1|root\tkinase\t${GO.process},${GO.regulation}\nq1\t1.a\t0\t-\t-\t-\n## done\n`,
    'COG_Cluster:COG0515',
  ],
  [
    'old.gaf',
    `!gaf-version: 2.2\n${gafLine('orphan', GO.regulation)}${gafLine('orphan', GO.kinase, { relation: 'NOT|enables' })}`,
    'Ontoscribe:old.gaf',
  ],
  [
    'other.csv',
    `protein,term,score\r\norphan,${GO.regulation.toLowerCase()},0.9\r\norphan,${GO.kinase},0.2\r\n`,
    'Ontoscribe:other.csv',
  ],
])('%s becomes evidence to review, and changes no export until it is accepted', (name, content, withFrom) => {
  const project = copy(`${name}.ontoscribe`);
  write(folder, name, content);
  run('add-evidence', project, name, name);
  run('method', project, 'max');
  run('method', project, 'isotonic');
  for (const format of ['gaf', 'scores']) expect(exported(project, format)).toBe(exported('genome.ontoscribe', format));
  const engine = engineHandlers(host, () => {});
  engine.open({ project: join(folder, project) });
  const filter = { source: name };
  const { rows } = engine.queue({ mode: 'confidence', filter, stamp: 0, offset: 0, limit: 9 });
  expect(rows.map(({ protein, term }) => [protein.id, term.goId])).toEqual([['orphan', GO.regulation]]);
  expect(engine.evidence({ protein: 4, term: rows[0].term.term }).claims).toMatchObject([{ source: name }]);
  engine.decideInBulk({ filter, verdict: 'accept', comment: '' });
  expect(termsOf(project, 'orphan')).toEqual([`${GO.regulation} IEA ${withFrom}`]);
});

test("a trusted source's terms and EC numbers are exported until they are rejected", () => {
  const project = copy('trusting.ontoscribe');
  const heading = '#query\tseed_ortholog\teggNOG_OGs\tGOs\tEC\tKEGG_ko\n';
  run(
    'add-evidence',
    project,
    write(
      folder,
      'trusted.tsv',
      `${heading}orphan\t1.a\tCOG0515@1\t${GO.regulation},${GO.hydrolase}\t3.1.1.1\tko:K01044\n`,
    ),
    '--trust',
  );
  run('decide', project, write(folder, 'doubt.tsv', `orphan\t${GO.regulation}\treject\n`));
  expect(termsOf(project, 'orphan')).toEqual([`${GO.hydrolase} IEA COG_Cluster:COG0515`]);
  const numbers = () => {
    const [names, ...rows] = rowsOf(exported(project, 'genes'));
    return ['ec', 'other_ec', 'ko'].map((name) => rows.at(-1)[names.indexOf(name)]);
  };
  expect(numbers()).toEqual(['3.1.1.1', '3.1.1.1', 'K01044']);
  const namesake = write(scratch(), 'trusted.tsv', `orphan\t${GO.ribosome}\n`);
  run('add-evidence', project, namesake);
  expect(termsOf(project, 'orphan')).toHaveLength(1);
  run('evidence', project, '--remove', 'trusted.tsv (2)');
  run('evidence', project, '--distrust', 'trusted.tsv');
  expect([termsOf(project, 'orphan'), numbers()]).toEqual([[], ['', '3.1.1.1', 'K01044']]);
  run('evidence', project, '--remove', 'trusted.tsv');
  expect(numbers()).toEqual(['', '', '']);
});

test('an edit of names is a decision, which is merged and undone', () => {
  const [mine, theirs] = ['mine', 'theirs'].map((name) => copy(`${name}-names.ontoscribe`));
  const namesIn = (project) => rowsOf(exported(project, 'genes'))[1].slice(0, 4);
  const before = namesIn(mine);
  run('name', theirs, 'Q0', '--product', '=kinase "A"', '--symbol', 'kinA', '--ec', 'EC 2.7.11.1, 2.7.-.-');
  run('import-decisions', mine, write(folder, 'named.tsv', exported(theirs, 'decisions')));
  expect(namesIn(mine)).toEqual(['q0', `'=kinase "A"`, 'kinA', '2.7.11.1;2.7.-.-']);
  expect(cli(folder, 'name', mine, 'q0', '--ec', '2.7').stderr).toMatch(/not an EC number/);
  run('undo', mine);
  expect(namesIn(mine)).toEqual(before);
});

test('a score table alone opens as a project, reconciled as `reconcile` would', () => {
  const table = write(
    folder,
    'theirs.tsv',
    `a\t${GO.proteinKinase}\t0.9\na\t${GO.catalytic}\t0.3\nb\t${GO.nucleolus}\t0.8\nb\t${GO.ribosome}\t0.4\n`,
  );
  run('import-scores', table, '--ontology', 'go.obo', '--taxon', '9606', '--project', 'theirs.ontoscribe');
  expect(exported('theirs.ontoscribe', 'scores')).toBe(run('reconcile', table, '--ontology', 'go.obo', '--out', '-'));
  expect(rowsOf(exported('theirs.ontoscribe', 'predicted'))).toHaveLength(4);
  expect(termsOf('theirs.ontoscribe', 'b')).toEqual([`${GO.nucleolus} IEA Ontoscribe:theirs.tsv`]);
  run('import-scores', table, '--reference', 'reference', '--taxon', '562', '--project', 'bacterium.ontoscribe');
  expect(termsOf('bacterium.ontoscribe', 'b')).toEqual([]);
});

test('validate names each broken rule, and fails only where GO would drop a row', () => {
  const validate = (text) =>
    cli(folder, 'validate', write(folder, 'check.gaf', text), '--reference', 'reference', '--json');
  const broken = ({ stdout }) =>
    JSON.parse(stdout)
      .rules.filter(({ failures }) => failures > 0)
      .map(({ rule }) => rule);
  const own = validate(exported('genome.ontoscribe', 'gaf'));
  expect([own.status, broken(own)]).toEqual([0, ['27']]);
  const rows = [
    'not a row\n',
    gafLine('a', GO.proteinBinding, { relation: 'NOT|enables' }),
    gafLine('a', GO.binding, { relation: 'enables', evidence: 'RCA' }),
    gafLine('a', GO.function, { relation: 'enables' }),
    gafLine('a', GO.nucleus, { relation: 'enables', taxon: 562 }),
    gafLine('a', 'GO:0000002', { relation: 'enables' }),
  ];
  const bad = validate(`!gaf-version: 2.2\n${rows.join('')}`);
  expect(validate(readFileSync(join(folder, 'genome.fasta'))).stderr).toMatch(/is not a GAF/);
  expect(
    cli(folder, 'validate', write(folder, 'one.gaf', `!gaf-version: 2.2\n${rows[1]}`), '--ontology', 'go.obo').stdout,
  ).toMatch(/13\s+not checked/);
  expect([bad.status, broken(bad)]).toEqual([1, ['01', '02', '05', '11', '13', '20', '28', '61']]);
});

test('shards merge into the project of one run, and only if they are all there', () => {
  const shards = [1, 2, 3].map((i) => `${i}.shard`);
  for (const [i, file] of shards.entries()) annotate('genome.fasta', file, '--shard', `${i + 1}/3`);
  expect(cli(folder, 'export', '1.shard', '--out', '-').stderr).toMatch(/is shard 1 of 3/);
  expect(cli(folder, 'merge', '1.shard', '3.shard', '--project', 'whole').stderr).toMatch(/Shard 2 of 3 is missing/);
  annotate('genes.gff3', 'stranger', '--genome', 'contigs.fna', '--shard', '2/3');
  expect(cli(folder, 'merge', '1.shard', 'stranger', '3.shard', '--project', 'whole').stderr).toMatch(/different runs/);
  expect(existsSync(join(folder, 'whole'))).toBe(false);
  run('merge', ...shards.toReversed(), '--project', 'whole');
  const tables = (file) => {
    const db = new Database(join(folder, file));
    const names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
    // `state` holds a mark that is random on purpose, and donors lie in the order in which they were first cited.
    return names
      .filter((name) => !/^(state|donor(_block|_stretch)?)$/.test(name))
      .map((name) => db.prepare(`SELECT * FROM ${name} ORDER BY 1, 2`).all());
  };
  expect(tables('whole')).toEqual(tables('genome.ontoscribe'));
  const donors = (file) => {
    using project = new Project(join(folder, file), 'read');
    const ids = project.donors.ids();
    return ids.sort().map((id) => [project.donors.donor(id), project.donors.sequence(id)]);
  };
  expect(donors('whole')).toEqual(donors('genome.ontoscribe'));
});
