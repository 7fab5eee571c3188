import { inputError, quote } from '../../base/errors.ts';
import type { Tally } from '../../base/task.ts';
import { detached } from '../text/lines.ts';
import { basesOf, isGeneticCode, translate } from './genetic-codes.ts';
import type { GeneModelOptions } from './gff3.ts';
import { describeProtein, type Locus, type ProteinParser, type ProteinRecord, readResidues } from './protein-record.ts';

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
  /** As the LOCUS line gives it. */
  length: number;
  section: string;
  features: Feature[];
  residues: string[];
}

/** Gives a protein for each CDS feature, or for each record of a GenPept file. */
export function genBankParser(file: string, options: GeneModelOptions, tally: Tally): ProteinParser {
  const records: ProteinRecord[] = [];
  let entry: Entry | undefined;
  const refuseUnclosed = (): void => {
    if (entry)
      throw inputError(file, entry.line, `the record ${quote(entry.name)} has no closing "//", so it may be cut short`);
  };
  return {
    add(raw, line) {
      const text = raw.trim();
      const [word, second = ''] = text.split(/\s+/, 2);
      if (word === 'LOCUS' && entry?.section !== 'FEATURES') {
        refuseUnclosed();
        const [, length, unit] = /\s(\d+) (aa|bp)\b/.exec(text) ?? [];
        entry = {
          name: second,
          line,
          length: Number(length),
          isProtein: unit === 'aa',
          section: word,
          features: [],
          residues: [],
        };
      } else if (!entry || text === '') {
        return;
      } else if (text === '//') {
        for (const record of proteinsOf(entry, file, options, tally)) records.push(record);
        entry = undefined;
      } else if (/^[A-Z]/.test(raw)) {
        if (word === 'LOCUS') refuseUnclosed();
        entry.section = word;
        if (word === 'VERSION' && /\.\d+$/.test(second)) entry.name = second;
      } else if (entry.section === 'ORIGIN') {
        entry.residues.push(entry.isProtein ? text.replace(/[\d\s]/g, '') : basesOf(text, file, line));
      } else if (entry.section === 'FEATURES') {
        addFeatureLine(entry.features, raw, text, line);
      }
    },
    finish() {
      refuseUnclosed();
      return records;
    },
  };
}

function addFeatureLine(features: Feature[], raw: string, text: string, line: number): void {
  const start = /^ {1,10}(\S+)\s+(\S.*)$/.exec(raw);
  const fields = features.at(-1)?.fields;
  if (start) features.push({ key: start[1], line, fields: [start[2]] });
  else if (text[0] === '/' && (fields?.at(-1)?.split('"').length ?? 1) % 2 === 1) fields?.push(text);
  else if (fields) fields[fields.length - 1] += ` ${text}`;
}

function qualifiersOf(feature: Feature | undefined): Map<string, string> {
  const pairs = (feature?.fields ?? []).slice(1).map((field): [string, string] => {
    const [, name, value] = /^\/([^=]*)=?(.*)$/s.exec(field) as string[];
    return [name, detached(value.replace(/^"|"$/g, '').replaceAll('""', '"'))];
  });
  return new Map(pairs.reverse());
}

function proteinsOf(
  entry: Entry,
  file: string,
  { geneticCode, defaultCode = 1 }: GeneModelOptions,
  tally: Tally,
): ProteinRecord[] {
  const first = (key: string): Map<string, string> =>
    qualifiersOf(entry.features.find((feature) => feature.key === key));
  const source = first('source');
  const organism = { OS: source.get('organism'), OX: /taxon:(\d+)/.exec(`${entry.features[0]?.fields}`)?.[1] };
  const [contig, residues] = [detached(entry.name), entry.residues.join('')];
  if (entry.isProtein) {
    const description = describeProtein(first('Protein').get('product'), { ...organism, GN: first('CDS').get('gene') });
    return [{ id: contig, description, line: entry.line, ...readResidues(residues, entry.line) }];
  }
  return entry.features.flatMap((feature) => {
    if (feature.key !== 'CDS') return [];
    const { line, fields } = feature;
    const qualifiers = qualifiersOf(feature);
    const word = (name: string): string | undefined => qualifiers.get(name)?.replace(/\s+/g, '') || undefined;
    if ((qualifiers.has('pseudo') || qualifiers.has('pseudogene')) && !word('translation')) {
      tally.add('Pseudogenes, which have no protein', `line ${line}`);
      return [];
    }
    const location = fields[0].replace(/\s+/g, '');
    const locus = { contig, parts: parseLocation(location), phase: Number(word('codon_start') ?? 1) - 1 };
    const code = Number(word('transl_table') ?? geneticCode ?? defaultCode);
    const fromBases = (): string => {
      if (locus.parts.length === 0 || locus.parts.some(({ end }) => end > residues.length) || !isGeneticCode(code))
        throw inputError(
          file,
          line,
          `the CDS at ${quote(location)} has no /translation, and the record lacks its bases or a known genetic code`,
        );
      if (entry.length > 0 && entry.length !== residues.length)
        throw inputError(
          file,
          entry.line,
          `${quote(contig)} has ${residues.length} bases, but its LOCUS line says ${entry.length}`,
        );
      return translate(residues, locus, code, !location.includes(locus.parts[0].isReverse ? '>' : '<'));
    };
    const gene = word('locus_tag') ?? word('gene');
    return {
      id: word('protein_id')?.replace(/^gnl\|[^|]*\|/, '') ?? gene ?? `${contig}_${locus.parts[0]?.start ?? line}`,
      description: describeProtein(qualifiers.get('product'), { ...organism, GN: word('gene') }),
      line,
      gene,
      loci: locus.parts.length > 0 ? [locus] : [],
      ...readResidues(word('translation') ?? fromBases(), line),
    };
  });
}

/** Empty for a location that reaches into another record. */
function parseLocation(location: string): Locus['parts'] {
  if (location.includes(':')) return [];
  const open: { operator: string; parts: Locus['parts'] }[] = [{ operator: '', parts: [] }];
  for (const [token, operator, start, end] of location.matchAll(/(\w+)\(|\)|(\d+)(?:\.\.>?(\d+))?/g)) {
    if (operator) open.push({ operator, parts: [] });
    else if (token !== ')')
      open.at(-1)?.parts.push({ start: Number(start), end: Number(end ?? start), isReverse: false });
    else if (open.length > 1) {
      const [{ operator: closed, parts }] = open.splice(-1);
      open
        .at(-1)
        ?.parts.push(
          ...(closed === 'complement'
            ? parts.reverse().map((part) => ({ ...part, isReverse: !part.isReverse }))
            : parts),
        );
    }
  }
  return open[0].parts;
}
