// Gene models in and out, against the programs that make and take them.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { chunks, range } from '../../src/main/engine/base/arrays.ts';
import { seededRandom } from '../../src/main/engine/base/random.ts';
import { translate } from '../../src/main/engine/formats/sequences/genetic-codes.ts';
import { readProteome } from '../../src/main/engine/formats/sequences/proteome.ts';
import { fileSource } from '../../src/main/engine/formats/text/lines.ts';
import { gffRow, reverse } from '../support/gene-models.ts';
import { readBy } from '../support/python-readers.ts';
import { host, readRows, scratch, succeed, toFasta, write } from '../support/world.ts';

const folder = scratch();
const path = (name) => join(folder, name);
const tool = (name, ...args) => execFileSync(name, args, { cwd: folder, stdio: 'pipe' });
const proteinsIn = async (file, genome) =>
  Object.fromEntries(
    (await readProteome(fileSource(file), { genome: genome && fileSource(genome) })).proteins.map(
      ({ id, sequence }) => [id, sequence],
    ),
  );
const annotate = (input, project, lineage, ...more) =>
  succeed(
    folder,
    'annotate',
    input,
    '--taxon',
    lineage.split(',').at(-1),
    '--lineage',
    lineage,
    '--reference',
    join(host.sampleFolder, 'reference'),
    '--project',
    project,
    ...more,
  );
function exported(project, format, name, ...more) {
  succeed(folder, 'export', project, '--format', format, '--out', name, ...more);
  return path(name);
}

const random = seededRandom(3);
const pick = (items) => items[Math.floor(random() * items.length)];
const CODONS = Object.groupBy(
  range(64).map((i) => [4, 2, 0].map((shift) => 'TCAG'[(i >> shift) & 3]).join('')),
  (codon) => translate(codon, 11),
);
const coding = (protein) => [...`${protein}*`].map((residue) => pick(CODONS[residue])).join('');
const filler = (length) =>
  range(length)
    .map(() => pick('AATTCG'))
    .join('');
const SAMPLE = Object.values(await proteinsIn(join(host.sampleFolder, 'proteins.fasta')))
  .filter((each) => /^M[^XU]{90,}$/.test(each))
  .slice(0, 90);

/** What NCBI's validator says of the features. The contigs lack what only a submitter can give. */
function validatorErrors(name, organism) {
  tool('tbl2asn', '-i', `${name}.fsa`, '-f', `${name}.tbl`, '-a', 's', '-V', 'vb', '-j', organism);
  const errors = readFileSync(path(`${name}.val`), 'utf8')
    .split('\n')
    .filter((line) => /^(ERROR|REJECT|FATAL)/.test(line));
  return errors.filter((line) => !/SEQ_DESCR\.(NoPubFound|NoTaxonID|NoOrgFound)|GENERIC\.MissingPubInfo/.test(line));
}

describe('a bacterium, from Prodigal', () => {
  beforeAll(() => {
    const gene = (protein) => `${filler(40)}AGGAGGTAATTAA${coding(protein)}`;
    const contigs = chunks(SAMPLE, 30).map((some) =>
      some.map((each) => (random() < 0.5 ? gene(each) : reverse(gene(each)))).join(''),
    );
    // Prodigal's ids count the contigs, so with these names they point at other proteins. Genes are cut at both ends.
    write(folder, 'bacterium.fsa', toFasta(contigs.map((bases, i) => ['231'[i], bases.slice(200 + i, -200)])));
    tool('prodigal', '-i', 'bacterium.fsa', '-a', 'prodigal.faa', '-f', 'gff', '-o', 'prodigal.gff');
    annotate('prodigal.faa', 'bacterium', '1,2,562');
    succeed(
      folder,
      'name',
      'bacterium',
      '2_2',
      '--product',
      'serine--tRNA ligase',
      '--symbol',
      'serS',
      '--ec',
      '6.1.1.11',
    );
  });

  test('every term comes back on its own gene', async () => {
    const proteins = await proteinsIn(path('prodigal.faa'));
    const termsOf = Map.groupBy(readRows(exported('bacterium', 'gaf', 'bacterium.gaf')), (row) =>
      proteins[row[1]].slice(1),
    );
    const copy = exported('bacterium', 'gff3', 'back.gff', '--gff', 'prodigal.gff');
    tool('gffread', 'back.gff', '-g', 'bacterium.fsa', '-y', 'back.faa');
    const encoded = await proteinsIn(path('back.faa'));
    const rows = readRows(copy).filter((row) => row[2] === 'CDS');
    expect(rows.map((row) => row[8].match(/GO:\d+/g) ?? [])).toEqual(
      rows.map((row) => (termsOf.get(encoded[/ID=(\w+)/.exec(row[8])[1]].slice(1)) ?? []).map((each) => each[4])),
    );
    expect(termsOf.size).toBeGreaterThan(40);
    const ours = await readProteome(fileSource(path('prodigal.gff')), {
      genome: fileSource(path('bacterium.fsa')),
      defaultCode: 11,
    });
    expect(ours.proteins.map(({ sequence }) => sequence)).toEqual(Object.values(proteins));
  });

  test('tbl2asn takes the feature table, and keeps its names and terms', () => {
    const table = readFileSync(
      exported('bacterium', 'tbl', 'bacterium.tbl', '--genome', 'bacterium.fsa', '--locus-prefix', 'ABC'),
      'utf8',
    );
    expect(validatorErrors('bacterium', '[organism=Escherichia coli] [gcode=11]')).toEqual([]);
    const flat = readFileSync(path('bacterium.gbf'), 'utf8');
    for (const name of ['product', 'EC_number', 'inference'])
      expect([name, flat.split(`/${name}=`).length]).toEqual([name, table.split(`\t${name}\t`).length]);
    expect(table).toMatch(
      /locus_tag\tABC_00005.*EC_number\t6.1.1.11.*inference\tsimilar to AA sequence:UniProtKB:.*go_function\t[^|]+\|\d{7}\|/s,
    );
    expect(new Set(flat.match(/GO:\d{7}/g))).toEqual(
      new Set(table.match(/(?<=\|)\d{7}(?=\|)/g).map((id) => `GO:${id}`)),
    );
  });
});

describe('a eukaryote, with introns, UTRs and isoforms', () => {
  const expected = {};
  beforeAll(() => {
    let [contig, gff] = [filler(50), '##gff-version 3\n'];
    for (const [i, protein] of SAMPLE.slice(0, 40).entries()) {
      // The second exon holds whole codons, and the second isoform skips it.
      const [bases, cut, utr] = [coding(protein), 30 + i, i % 3 === 0 ? 0 : 25];
      const pieces = [bases.slice(0, cut), bases.slice(cut, cut + 60), bases.slice(cut + 60)];
      const gene = filler(utr) + pieces.join(`GT${filler(56)}AG`) + filler(utr);
      const [strand, offset] = ['+-'[i % 2], contig.length];
      const row = (type, from, to, phase, attributes) =>
        gffRow(
          'chr',
          type,
          ...(strand === '+' ? [from + 1, to] : [gene.length - to + 1, gene.length - from]).map((at) => at + offset),
          strand,
          phase,
          attributes,
        );
      const spans = [
        [0, cut],
        [cut + 60, cut + 120],
        [cut + 180, bases.length + 120],
      ].map((span) => span.map((at) => at + utr));
      gff += row('gene', 0, gene.length, '.', `ID=g${i}`);
      for (const used of cut % 3 === 0
        ? [
            [0, 1, 2],
            [0, 2],
          ]
        : [[0, 1, 2]]) {
        const id = `g${i}.t${used.length}`;
        expected[id] = translate(used.map((exon) => pieces[exon]).join(''), 1).slice(0, -1);
        gff += row('mRNA', 0, gene.length, '.', `ID=${id};Parent=g${i}`);
        for (const exon of used) {
          const [from, to] = spans[exon];
          gff += row('exon', exon === 0 ? 0 : from, exon === 2 ? gene.length : to, '.', `Parent=${id}`);
          gff += row('CDS', from, to, exon === 0 ? 0 : (3 - (cut % 3)) % 3, `Parent=${id}`);
        }
      }
      contig += (strand === '+' ? gene : reverse(gene)) + filler(80);
    }
    gff += gffRow('chr', 'tRNA', contig.length - 75, contig.length - 3, '+', '.', 'ID=trna1;product=tRNA-Ala(tgc)');
    write(folder, 'eukaryote.fsa', toFasta([['chr', contig + filler(50)]]));
    write(folder, 'eukaryote.gff3', gff);
    annotate('eukaryote.gff3', 'eukaryote', '1,2759,4896', '--genome', 'eukaryote.fsa');
  });

  test("our proteins are gffread's, from GFF3, from its conversions and from our export", async () => {
    exported('eukaryote', 'gff3', 'ours.gff3');
    tool('gffread', 'eukaryote.gff3', '-T', '-o', 'converted.gtf');
    tool('gffread', 'converted.gtf', '-o', 'converted.gff3');
    for (const file of ['eukaryote.gff3', 'converted.gtf', 'converted.gff3', 'ours.gff3']) {
      tool('gffread', file, '-g', 'eukaryote.fsa', '-y', 'theirs.faa');
      expect(Object.values(await proteinsIn(path('theirs.faa'))).sort()).toEqual(Object.values(expected).sort());
      expect(await proteinsIn(path(file), path('eukaryote.fsa'))).toEqual(expected);
    }
  });

  test('Biopython reads the same proteins in our GenBank file, and we in its EMBL', async () => {
    const file = exported('eukaryote', 'genbank', 'eukaryote.gbk');
    const features = readBy('genbank', file);
    for (const field of ['read', 'translation'])
      expect(Object.fromEntries(features.map((each) => [each.protein_id[0], `${each[field]}`]))).toEqual(expected);
    readBy('embl', file, path('eukaryote.embl'));
    const untranslated = readFileSync(path('eukaryote.embl'), 'utf8').replace(/FT +\/translation="[^"]*"\n/g, '');
    for (const each of [file, write(folder, 'bare.embl', untranslated)])
      expect(await proteinsIn(each)).toEqual(expected);
  });

  test('tbl2asn takes the feature table', () => {
    expect(readFileSync(exported('eukaryote', 'tbl', 'eukaryote.tbl', '--locus-prefix', 'ABC'), 'utf8')).toMatch(
      /mRNA.*transcript_id.*tRNA-Ala\n/s,
    );
    expect(validatorErrors('eukaryote', '[organism=Schizosaccharomyces pombe]')).toEqual([]);
  });
});
