import type { AnnotatedContig } from './annotated-gene.ts';
import type { Bases } from './bases.ts';
import { TERM_QUALIFIERS } from './gff-terms.ts';
import { type Dialect, type InsdcFeature, insdcFeatures, plainValue, type Qualifier } from './insdc-features.ts';
import { formatLocation } from './locations.ts';

export interface GenBankSource {
  organism: string;
  taxon: number;
  hasTranscripts: boolean;
  date: Date;
}

const INDENT = ' '.repeat(21);
const WIDTH = 58;
const BASES_PER_LINE = 60;
const BASES_PER_WRITE = 10_000 * BASES_PER_LINE;
const UNQUOTED = /^(codon_start|transl_table|transl_except)$/;
const FLAGS: Record<string, string> = {
  'ribosomal slippage': 'ribosomal_slippage',
  'trans-splicing': 'trans_splicing',
};

/** One record, in groups of lines. */
export function* genBankLines(contig: AnnotatedContig, bases: Bases, source: GenBankSource): Generator<string[]> {
  const { name, isCircular } = contig;
  const { taxon, hasTranscripts, date } = source;
  const organism = plainValue(source.organism) || `taxon ${taxon}`;
  const day = date.toUTCString().slice(5, 16).toUpperCase().replaceAll(' ', '-');
  const bare = /^[A-Z]{1,6}_?[A-Z]*\d+\.\d+$/.test(name) ? name.replace(/\.\d+$/, '') : name;
  const dialect: Dialect = {
    hasTranscripts,
    repeatsGene: true,
    termOf: ({ aspect, goId, name: term, evidence }) => [
      TERM_QUALIFIERS[aspect].replace('go', 'GO'),
      `${goId} - ${term} [Evidence ${evidence}]`,
    ],
    idsOf: ({ id, accession = id, sequence }, _, key) =>
      key === 'CDS'
        ? [
            ['protein_id', accession],
            ['translation', sequence],
          ]
        : [],
  };
  const whole: InsdcFeature = {
    key: 'source',
    parts: [{ start: 1, end: bases.length, isReverse: false }],
    qualifiers: [
      ['organism', organism],
      ['mol_type', 'genomic DNA'],
      ['db_xref', `taxon:${taxon}`],
    ],
  };
  yield [
    `LOCUS       ${bare} ${`${bases.length}`.padStart(27 - bare.length)} bp    DNA     ${isCircular ? 'circular' : 'linear  '} UNK ${day}`,
    `DEFINITION  ${organism} ${name}.`,
    `ACCESSION   ${bare}`,
    `VERSION     ${name}`,
    'KEYWORDS    .',
    `SOURCE      ${organism}`,
    `  ORGANISM  ${organism}`,
    '            Unclassified.',
    'FEATURES             Location/Qualifiers',
    ...[whole, ...insdcFeatures({ ...contig, length: bases.length }, dialect)].flatMap(featureLines),
    'ORIGIN',
  ].map((line) => `${line}\n`);
  for (let at = 0; at < bases.length; at += BASES_PER_WRITE) {
    const lines =
      bases
        .slice(at, at + BASES_PER_WRITE)
        .toLowerCase()
        .match(/.{1,60}/g) ?? [];
    yield lines.map((line, i) => `${`${at + i * BASES_PER_LINE + 1}`.padStart(9)}${line.replace(/.{1,10}/g, ' $&')}\n`);
  }
  yield ['//\n'];
}

function featureLines(feature: InsdcFeature): string[] {
  const [first, ...rest] = formatLocation(feature.parts, feature).match(/.{1,58}$|.{1,57},/g) ?? [];
  return [
    `     ${feature.key.padEnd(16)}${first}`,
    ...[...rest, ...feature.qualifiers.flatMap(qualifierLines)].map((line) => INDENT + line),
  ];
}

/** A line breaks at a space, since readers put one back. Only a translation is cut anywhere. */
function qualifierLines([name, value]: Qualifier): string[] {
  if (name === 'exception' && Object.hasOwn(FLAGS, `${value}`)) return [`/${FLAGS[`${value}`]}`];
  if (value === true) return [`/${name}`];
  const text = plainValue(`${value}`);
  const whole = UNQUOTED.test(name) ? `/${name}=${text}` : `/${name}="${text.replaceAll('"', '""')}"`;
  const pattern =
    name === 'translation' ? `.{1,${WIDTH}}` : `\\S.{0,${WIDTH - 1}}(?=$|(?<![-"]) [^/])|\\S.*?(?=$|(?<![-"]) [^/])`;
  return whole.match(new RegExp(pattern, 'g')) ?? [];
}
