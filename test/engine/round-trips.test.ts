// Seeded properties: what a writer writes, its reader reads back; and no reader fails without naming the cause.
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { UserError } from '../../src/main/engine/base/errors.ts';
import { Tally } from '../../src/main/engine/base/task.ts';
import { readAnnotations } from '../../src/main/engine/formats/annotations/annotations.ts';
import { DECISIONS_HEADER, decisionLine, readDecisions } from '../../src/main/engine/formats/annotations/decisions.ts';
import { gafLine } from '../../src/main/engine/formats/annotations/gaf.ts';
import { checkGafLine } from '../../src/main/engine/formats/annotations/gaf-syntax.ts';
import { gpadLine } from '../../src/main/engine/formats/annotations/gpad.ts';
import { readToolResults } from '../../src/main/engine/formats/annotations/tool-results.ts';
import { fastaRecord } from '../../src/main/engine/formats/sequences/fasta.ts';
import { readProteome } from '../../src/main/engine/formats/sequences/proteome.ts';
import { readBlastTable } from '../../src/main/engine/formats/tables/blast-table.ts';
import { readFeatureTable, readInteractions, readPairs } from '../../src/main/engine/formats/tables/data-tables.ts';
import { readScores, scoreLine } from '../../src/main/engine/formats/tables/scores.ts';
import { readArrays, writeArrays } from '../../src/main/engine/formats/tensors/safetensors.ts';
import { readVectors, vectorFileContent } from '../../src/main/engine/formats/tensors/term-vectors.ts';
import { readOntology } from '../../src/main/engine/ontology/read-ontology.ts';
import { GENBANK, GENOME, GFF3, swissProtEntry } from '../support/gene-models.ts';
import {
  GO,
  OBO,
  QUERIES,
  quietTask,
  gafLine as sampleGafLine,
  scratch,
  source,
  toFasta,
  write,
} from '../support/world.ts';

const RUNS = { seed: 1, numRuns: Number(process.env.ONTOSCRIBE_FUZZ_RUNS ?? 100) };
const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), RUNS);
const folder = scratch();
const { signal } = quietTask();

const id = fc.stringMatching(/^[A-Za-z][\w.]{0,8}\d$/);
const goId = fc.integer({ min: 1, max: 9_999_999 }).map((number) => `GO:${`${number}`.padStart(7, '0')}`);
const anyText = fc.oneof(
  fc.string({ unit: 'binary' }),
  fc.string({ unit: fc.constantFrom(...'=+-@"\'#!\t\n\r|,; a') }),
);
const ending = fc.constantFrom('\n', '\r\n', '\r');
const collect = async (read, text) => {
  const rows = [];
  await read(source(text), (...row) => rows.push(row));
  return rows;
};

test('FASTA', () =>
  holds(
    fc.uniqueArray(fc.tuple(id, fc.stringMatching(/^E[A-WYZ]{0,150}$/)), { minLength: 1, selector: ([name]) => name }),
    ending,
    async (records, end) => {
      const { proteins } = await readProteome(
        source(
          records
            .map((record) => fastaRecord(...record))
            .join('')
            .replaceAll('\n', end),
        ),
      );
      expect(proteins.map((each) => [each.id, each.sequence])).toEqual(records);
    },
  ));

test('score tables', () =>
  holds(
    fc.array(fc.tuple(id, goId, fc.double({ min: 0, max: 1, noNaN: true })), { minLength: 1 }),
    ending,
    async (rows, end) => {
      const read = await collect(
        readScores,
        rows
          .map((row) => scoreLine(...row, 17))
          .join('')
          .replaceAll('\n', end),
      );
      expect(read.map(([row, score]) => [row.protein, row.goId, score])).toEqual(rows);
    },
  ));

test('GAF and GPAD keep their columns, whatever the text', () =>
  holds(id, goId, anyText, fc.boolean(), async (protein, term, name, isNegated) => {
    const fixed = {
      database: 'DB',
      id: protein,
      symbol: protein,
      relation: 'enables',
      isNegated,
      goId: term,
      reference: 'PMID:1',
      evidence: 'IEA',
    };
    const row = {
      ...fixed,
      withFrom: ['A:1', 'B:2'],
      aspect: 'F',
      synonym: '',
      taxon: 9,
      date: '2026-01-31',
      assignedBy: 'Lab',
      isoform: '',
      reviewer: '',
    };
    const line = gafLine({ ...row, name });
    expect([line, gpadLine(row)].map((text) => text.split(/[\t\n\r]/).length - 1)).toEqual([17, 12]);
    expect(checkGafLine(line.slice(0, -1), '2.2', row.date).row).toMatchObject(row);
    expect(line.split('\t')[9]).not.toMatch(/^[=+\-@]/);
  }));

test('decisions', () =>
  holds(id, goId, fc.constantFrom('accept', 'reject', 'defer'), anyText, async (protein, term, verdict, comment) => {
    const signature = { curator: 'A curator', orcid: '', time: '2026-01-31T10:00:00.000Z' };
    const provenance = { review: 'term', ...signature, id: 'd0123456789abcdef-1', supersedes: ['d0123456789abcdef-0'] };
    const isPast = verdict === 'defer';
    const written = decisionLine({ protein, goId: term, verdict, comment, provenance, checksum: 'md5:0', isPast });
    const [row] = await readDecisions(source(DECISIONS_HEADER + written));
    expect(row).toMatchObject({ protein, goId: term, verdict, provenance, isPast });
    expect(decisionLine(row)).toBe(written);
  }));

test('safetensors and term vectors', () =>
  holds(
    fc.float32Array({ noNaN: true, noDefaultInfinity: true, minLength: 2, maxLength: 2 }),
    fc.int32Array(),
    fc.uint8Array(),
    async (floats, integers, bytes) => {
      await writeArrays(join(folder, 'arrays'), { bytes, floats, integers });
      expect(await readArrays(join(folder, 'arrays'))).toEqual({ bytes, floats, integers });
      const file = write(folder, 'vectors', Buffer.concat([...vectorFileContent('vectors', Int32Array.of(5), floats)]));
      expect(await readVectors(file, signal)).toEqual([{ goId: 'GO:0000005', vector: floats }]);
    },
  ));

const streamed = (read) => (text) => read(source(text, 512), () => {}, new Tally());
const claims = (text) => readToolResults(write(folder, 'claims', text), signal, { add() {}, tally: new Tally() });

test.each([
  ['FASTA', streamed((input) => readProteome(input)), toFasta(QUERIES.slice(0, 2))],
  ['GenBank', streamed((input) => readProteome(input)), GENBANK],
  ['GFF3', streamed((input) => readProteome(input)), `${GFF3}##FASTA\n${GENOME}`],
  [
    'flat-file proteins',
    streamed((input) => readProteome(input)),
    swissProtEntry('P12345', 'MKVLE', [[GO.kinase, 'IDA']]),
  ],
  ['flat-file annotations', streamed(readAnnotations), swissProtEntry('P12345', 'MKVLE', [[GO.kinase, 'IDA']])],
  ['OBO', streamed(readOntology), OBO],
  ['GAF', streamed(readAnnotations), `!gaf-version: 2.2\n${sampleGafLine('a', GO.kinase).repeat(2)}`],
  ['scores', streamed(readScores), `protein,term,score\na,${GO.kinase},0.5\n"b",${GO.nucleus},1\n`],
  ['decisions', streamed(readDecisions), `a\t${GO.kinase}\taccept\t"x"\n`],
  ['hits', streamed(readBlastTable), 'a\tb\t50\t80\t0\t0\t1\t80\t1\t80\t1e-20\t99\n'],
  ['features', streamed(readFeatureTable), 'id\tx\ty\na\t1\t2\nb\t3\tNA\n'],
  ['links', streamed(readInteractions), 'from,to,weight\na,b,1\nb,c,2\n'],
  ['pairs', streamed(readPairs), 'a\tb\nc\td\n'],
  ['InterProScan', claims, `a\t${'a'.repeat(32)}\t9\tPfam\tPF1\tx\t1\t9\t0\tT\t-\tIPR1\tx\t${GO.kinase}(InterPro)\n`],
  ['PANNZER', claims, 'qpid\tontology\tgoid\tARGOT_PPV\na\tMF\t0016301\t0.7\n'],
  ['eggNOG-mapper', claims, `#query\tseed_ortholog\teggNOG_OGs\tGOs\na\t1.b\tCOG1@1\t${GO.kinase}\n`],
])('spoilt %s is read, or refused with a message', (_, read, sample) => {
  const edit = fc.tuple(
    fc.nat(sample.length),
    fc.nat(12),
    fc.string({ unit: fc.constantFrom(...'\t\n ,;"%=>#/.-(0A9'), maxLength: 3 }),
  );
  return holds(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
    const text = edits.reduce(
      (whole, [at, length, inserted]) => whole.slice(0, at) + inserted + whole.slice(at + length),
      sample,
    );
    const failure = await read(text).then(
      () => undefined,
      (error) => error,
    );
    expect(failure instanceof UserError ? undefined : failure).toBeUndefined();
  });
});
