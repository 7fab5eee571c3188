// GenBank, GenPept and EMBL, which share one feature table.
import { inputError, quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { bareId, ecNumbersIn } from '../text/identifiers.ts';
import { detached } from '../text/lines.ts';
import { Bases, basesOf, readContigs } from './bases.ts';
import {
  contigCode,
  type GeneModel,
  type GeneModelOptions,
  geneSymbol,
  MAX_KEPT_BASES,
  notesWithoutTerms,
  type PartReader,
  partReader,
  proteinOf,
  withoutEmpty,
} from './gene-model.ts';
import { overlap, parseLocation } from './locations.ts';
import {
  type Contig,
  describeProtein,
  type Locus,
  type OtherGene,
  type ProteinParser,
  type ProteinRecord,
  readResidues,
} from './protein-record.ts';

export const FLAT_FILE_START = /^\s*LOCUS\s|^ID {3}.*\b(BP|AA)\.?\s*$/;

interface Feature {
  key: string;
  line: number;
  /** The location, then each qualifier, with continuation lines joined by a space. */
  fields: string[];
}

interface Entry {
  name: string;
  line: number;
  isProtein: boolean;
  isCircular: boolean;
  /** The first line, up to the last digit of the length. */
  title: string;
  section: string;
  features: Feature[];
  bases: Bases;
  residues: string[];
}

/** Gives a protein for each CDS feature, or for each record of a GenPept file. */
export function flatFileParser(file: string, options: GeneModelOptions, tally: Tally): ProteinParser {
  const records: ProteinRecord[] = [];
  const contigs: Contig[] = [];
  /** Entries without bases, which wait for those of `options.genome`. */
  const waiting = new Map<string, Entry>();
  let entry: Entry | undefined;
  let totalLength = 0;
  const refuseUnclosed = (): void => {
    if (entry)
      throw inputError(file, entry.line, `the record ${quote(entry.name)} has no closing "//", so it may be cut short`);
  };
  const close = (closed: Entry): void => {
    if (closed.isProtein) return void records.push(genPeptProtein(closed));
    const { contig, proteins } = readEntry(closed, options, tally);
    for (const protein of proteins) records.push(protein);
    totalLength += closed.bases.length;
    contigs.push(totalLength > MAX_KEPT_BASES ? { ...contig, bases: undefined } : contig);
  };
  return {
    add(raw, line) {
      const text = raw.trim();
      if (/^(LOCUS\s|ID {3})/.test(entry ? raw : text)) {
        refuseUnclosed();
        entry = openEntry(detached(text), line);
      } else if (!entry || text === '') return;
      else if (text !== '//') addLine(entry, raw, file, line);
      else {
        if (options.genome && entry.bases.length === 0 && !entry.isProtein) waiting.set(nameOf(entry), entry);
        else close(entry);
        entry = undefined;
      }
    },
    async finish() {
      refuseUnclosed();
      if (options.genome && waiting.size > 0)
        await readContigs(options.genome, (name, bases) => {
          const found = waiting.get(name);
          if (found) close({ ...found, bases });
          waiting.delete(name);
        });
      for (const each of waiting.values()) close(each);
      if (totalLength > MAX_KEPT_BASES) for (const contig of contigs) contig.bases = undefined;
      return { records: records.sort((a, b) => a.line - b.line), contigs: contigs.length > 0 ? contigs : undefined };
    },
  };
}

function openEntry(text: string, line: number): Entry {
  const [, title = text, unit = ''] = /^(.*\d) (aa|bp)\b/i.exec(text) ?? [];
  const [, name = '', version] = /^\w+\s+([^\s;]*)(?:; SV (\d+))?/.exec(text) ?? [];
  return {
    name: version ? `${name}.${version}` : name,
    line,
    title,
    isProtein: unit.toLowerCase() === 'aa',
    isCircular: /\scircular\b/.test(text),
    section: '',
    features: [],
    bases: new Bases(),
    residues: [],
  };
}

function addLine(entry: Entry, raw: string, file: string, line: number): void {
  const text = raw.trim();
  if (/^FT\s/.test(raw)) addFeatureLine(entry.features, `  ${raw.slice(2)}`, line);
  else if (/^[A-Z]/.test(raw)) {
    const [word, second = '', third] = text.split(/\s+/, 3);
    entry.section = word;
    if (word === 'VERSION' && /\.\d+$/.test(second)) entry.name = detached(second);
    // A file for ENA has no accession yet, and names its contig on this line.
    if (word === 'AC' && second === '*' && third) entry.name = detached(third.replace(/^_/, ''));
  } else if (entry.section === 'FEATURES') addFeatureLine(entry.features, raw, line);
  else if (entry.section !== 'ORIGIN' && entry.section !== 'SQ') return;
  else if (entry.isProtein) entry.residues.push(text.replace(/[\d\s]/g, ''));
  else entry.bases.add(basesOf(text, file, line));
}

function addFeatureLine(features: Feature[], raw: string, line: number): void {
  const text = raw.trim();
  const start = /^ {1,10}([^\s/]+)\s+(\S.*)$/.exec(raw);
  const fields = features.at(-1)?.fields;
  const last = fields?.at(-1) ?? '';
  // Within quotation marks a line may start with a slash. A lone mark inside a note must not swallow what follows.
  const isQuoted = last.split('"').length % 2 === 0 && !(last.endsWith('"') && /^\/\w+(=|$)/.test(text));
  if (start) features.push({ key: start[1], line, fields: [start[2]] });
  else if (text[0] === '/' && !isQuoted) fields?.push(text);
  // A long name is wrapped after a hyphen, where it has no space. "Mono- and diacyl" has one.
  else if (fields) fields[fields.length - 1] += /\S-$/.test(last) && !/^(and|or|to) /.test(text) ? text : ` ${text}`;
}

class Qualifiers {
  private readonly values: Map<string, string[][]>;

  constructor(feature: Feature | undefined) {
    const pairs = (feature?.fields ?? []).slice(1).map((field) => {
      const [, name, value] = /^\/([^=]*)=?(.*)$/s.exec(field) as string[];
      return [name.toLowerCase(), detached(value.replace(/^"|"$/g, '').replaceAll('""', '"'))];
    });
    this.values = Map.groupBy(pairs, ([name]) => name);
  }

  all(name: string): string[] {
    return (this.values.get(name) ?? []).map(([, value]) => value);
  }

  /** A line break after a hyphen stands for no space. */
  text(name: string): string | undefined {
    return this.all(name)[0]?.replace(/(?<=\w-) (?!(and|or|to) )/g, '') || undefined;
  }

  word(name: string): string | undefined {
    return this.all(name)[0]?.replace(/\s+/g, '') || undefined;
  }

  get notes(): string[] {
    return notesWithoutTerms(this.all('note'));
  }

  get isPseudo(): boolean {
    return (this.values.has('pseudo') || this.values.has('pseudogene')) && !this.word('translation');
  }
}

const firstOf = ({ features }: Entry, key: string): Qualifiers =>
  new Qualifiers(features.find((feature) => feature.key === key));

function organismOf(entry: Entry): Record<string, string | undefined> {
  const source = firstOf(entry, 'source');
  return { OS: source.text('organism'), OX: /taxon:(\d+)/.exec(`${source.all('db_xref')}`)?.[1] };
}

function genPeptProtein(entry: Entry): ProteinRecord {
  const coding = firstOf(entry, 'CDS');
  const locusTag = coding.word('locus_tag');
  return {
    id: entry.name,
    description: describeProtein(firstOf(entry, 'Protein').text('product'), {
      ...organismOf(entry),
      GN: coding.word('gene'),
    }),
    line: entry.line,
    ...withoutEmpty({ gene: locusTag, locusTag }),
    ...readResidues(entry.residues.join(''), entry.line),
  };
}

/** As the first line gives it. A long name may run into it, and then the bases or the source feature tell. */
function lengthOf(entry: Entry): number {
  const source = parseLocation(entry.features.find(({ key }) => key === 'source')?.fields[0] ?? '');
  return Number(
    /^\w+\s+\S+\s(?:.*\s)?(\d+)$/.exec(entry.title)?.[1] ?? (entry.bases.length || source.at(-1)?.end) ?? 0,
  );
}

function nameOf(entry: Entry): string {
  const length = `${lengthOf(entry)}`;
  const isRunTogether = entry.title.endsWith(` ${entry.name}`) && entry.name.endsWith(length);
  return (isRunTogether && entry.name.slice(0, -length.length)) || entry.name;
}

function readEntry(
  entry: Entry,
  options: GeneModelOptions,
  tally: Tally,
): { contig: Contig; proteins: ProteinRecord[] } {
  const { bases, isCircular } = entry;
  const [name, length] = [nameOf(entry), lengthOf(entry)];
  const hasBases = bases.length > 0 && bases.length === (length || bases.length);
  const problem =
    bases.length === 0
      ? `it has no /translation, and the record lacks its bases. Give the genome's FASTA with --genome`
      : `it has no /translation, and ${quote(name)} has ${bases.length} bases where its first line says ${length}`;
  const read: PartReader = hasBases ? partReader({ name, isCircular }, bases) : () => ({ problem });
  const { code } = contigCode([name, ...firstOf(entry, 'source').all('organelle')], options);
  const features = entry.features.map((feature) => ({
    ...feature,
    qualifiers: new Qualifiers(feature),
    locus: locusOf(name, feature),
  }));
  const byGene = Map.groupBy(features, ({ qualifiers }) => qualifiers.word('locus_tag') ?? qualifiers.word('gene'));
  const organism = organismOf(entry);
  const proteins: ProteinRecord[] = [];
  const otherGenes: OtherGene[] = [];
  for (const feature of features) {
    const { key, line, qualifiers, locus } = feature;
    const gene = qualifiers.word('locus_tag') ?? qualifiers.word('gene');
    const kin = (gene && byGene.get(gene)) || [];
    const isPseudo =
      qualifiers.isPseudo ||
      (!qualifiers.word('translation') && kin.some((each) => each.key === 'gene' && each.qualifiers.isPseudo));
    if (key === 'CDS' && !isPseudo) proteins.push(proteinOf(modelOf(feature, kin, organism), read, code, tally));
    else if (key === 'CDS') tally.add('Pseudogenes, which have no protein', `line ${line}`);
    const isListed = isPseudo
      ? key === 'gene' || (key === 'CDS' && !kin.some((each) => each.key === 'gene' && each.qualifiers.isPseudo))
      : /^(?!mRNA).+RNA$/.test(key);
    // Without locus tags, copies at other places share a gene's name.
    const ownKin = qualifiers.word('locus_tag') ? kin : [];
    if (isListed && locus.parts.length > 0)
      otherGenes.push(
        withoutEmpty({
          type: isPseudo ? 'pseudogene' : key,
          gene,
          symbol: qualifiers.word('gene'),
          product: qualifiers.text('product'),
          subtype: qualifiers.word(isPseudo ? 'pseudogene' : 'ncrna_class'),
          notes: [...new Set([feature, ...ownKin].flatMap((each) => each.qualifiers.notes))],
          locus: withoutEmpty(locus),
        }),
      );
  }
  return {
    contig: { name, length: length || bases.length, isCircular, otherGenes, bases: hasBases ? bases : undefined },
    proteins,
  };
}

type PlacedFeature = Feature & { qualifiers: Qualifiers; locus: Locus };

function locusOf(contig: string, { fields }: Feature): Locus {
  const location = fields[0].replace(/\s+/g, '');
  const parts = parseLocation(location);
  const isOpen = (part = parts[0], isLow = true): boolean =>
    part !== undefined && new RegExp(isLow ? `<${part.start}\\b` : `>${part.end}\\b`).test(location);
  return {
    contig,
    parts,
    phase: 0,
    lacksStart: isOpen(parts[0], !parts[0]?.isReverse),
    lacksStop: isOpen(parts.at(-1), parts.at(-1)?.isReverse),
  };
}

/** `kin` are the features with the same locus tag. */
function modelOf(
  { line, fields, qualifiers, locus }: PlacedFeature,
  kin: PlacedFeature[],
  organism: Record<string, string | undefined>,
): GeneModel {
  const [locusTag, symbol, frame = '1', table, translation] = [
    'locus_tag',
    'gene',
    'codon_start',
    'transl_table',
    'translation',
  ].map((name) => qualifiers.word(name));
  const accession = qualifiers.all('protein_id').map((id) => bareId(id.replace(/\s/g, '')))[0] || undefined;
  const gene = kin.find(({ key }) => key === 'gene')?.qualifiers;
  // An mRNA is this protein's if it is the only one to hold all its parts.
  const holders = kin.filter(
    (each) =>
      each.key === 'mRNA' &&
      locus.parts.every((part) => each.locus.parts.some((exon) => overlap(exon, part) > part.end - part.start)),
  );
  const transcript = holders.length === 1 ? holders[0] : undefined;
  const isUnplaced = locus.parts.length === 0 || locus.parts.some(({ start, end }) => start < 1 || end < start);
  const problems = [
    !/^[123]$/.test(frame) && `its /codon_start must be 1, 2 or 3, but is ${quote(frame)}`,
    isUnplaced && !translation && `it has no /translation, and ${quote(fields[0])} is no place in this record`,
  ];
  return {
    id: accession ?? locusTag ?? symbol ?? `${locus.contig}_${locus.parts[0]?.start ?? line}`,
    description: describeProtein(qualifiers.text('product'), {
      ...organism,
      GN: geneSymbol(symbol ?? gene?.word('gene')),
    }),
    line,
    gene: locusTag ?? symbol,
    locusTag,
    geneAliases: qualifiers.all('old_locus_tag'),
    transcript: transcript?.qualifiers.word('transcript_id'),
    accession,
    xrefs: qualifiers.all('db_xref').filter((xref) => !xref.startsWith('GO:')),
    geneXrefs: gene?.all('db_xref'),
    ec: ecNumbersIn(qualifiers.all('ec_number')),
    notes: [...new Set([...qualifiers.notes, ...(transcript?.qualifiers.notes ?? [])])],
    geneNotes: gene?.notes,
    translation,
    problem: problems.find(Boolean) || undefined,
    locus: {
      ...locus,
      parts: isUnplaced ? [] : locus.parts,
      phase: Number(frame) - 1,
      exons: transcript?.locus.parts,
      code: table === undefined ? undefined : Number(table),
      recodings: qualifiers.all('transl_except').map((text) => text.replace(/\s/g, '')),
      exception: qualifiers.text('exception') ?? EXCEPTIONS.find(([flag]) => qualifiers.all(flag).length > 0)?.[1],
    },
  };
}

const EXCEPTIONS = [
  ['ribosomal_slippage', 'ribosomal slippage'],
  ['trans_splicing', 'trans-splicing'],
];
