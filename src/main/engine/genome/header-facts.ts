// What gene predictors and databases write into the headers of a protein FASTA.
import { parseLocation } from '../formats/sequences/locations.ts';
import type { GeneFacts } from '../formats/sequences/protein-record.ts';
import { parseDescription } from '../formats/text/identifiers.ts';

export interface HeaderFacts extends GeneFacts {
  /** Without coordinates and other fields for programs. */
  name: string;
  symbol?: string;
}

const PRODIGAL = /^# (\d+) # (\d+) # (-?1)(?: # (.*))?/;
/** Where the fields of NCBI, Ensembl, MAKER, TransDecoder, gffread and FlyBase begin. */
const FIRST_FIELD =
  /(?:^|\s)(?:\[\w+=|pep (?=\S+:)|protein AED:|AED:|GENE\.\S+~~|(?:ORF )?type:\w+ len:|(?:gene|transcript|locus|locus_tag|loc|CDS|type|len|length|coords)[=:]\S|\S+:\d+(?:-|\.\.)\d+)/;

export function headerFacts(id: string, description: string): HeaderFacts {
  const [, start, end, strand, fields = ''] = PRODIGAL.exec(description) ?? [];
  if (start) {
    const isReverse = strand === '-1';
    const open = [...(/partial=([01]{2})/.exec(fields)?.[1] ?? '00')].map((digit) => digit === '1');
    const [lacksStart, lacksStop] = isReverse ? open.reverse() : open;
    const parts = [{ start: Number(start), end: Number(end), isReverse }];
    const contig = id.replace(/_\d+$/, '');
    // Its ID counts the contigs, so where their names are numbers it may be another protein's name.
    const aliases = /^\d+$/.test(contig) ? [] : (/\bID=([^;\s]+)/.exec(fields)?.slice(1) ?? []);
    return { name: '', aliases, loci: [{ contig, parts, phase: 0, lacksStart, lacksStop }] };
  }
  const { name, gene: symbol } = parseDescription(description);
  const at = name.search(FIRST_FIELD);
  if (at < 0) return { name, symbol };
  const field = (key: string): string | undefined =>
    new RegExp(`\\[${key}=(.*?)\\](?= \\[|$)|(?:^|\\s)${key}[=:]([^\\s;]+)`).exec(name)?.slice(1).find(Boolean);
  const [locusTag, accession, location] = ['locus_tag', 'protein_id', 'location'].map(field);
  const contig = /^lcl\|(.+?)_prot_/.exec(id)?.[1];
  const parts = parseLocation(location ?? '');
  const isNcbi = name.includes('[gene=');
  return {
    name:
      (/\[protein=/.test(name) ? field('protein') : /\sdescription:(.*?)(?: \[Source:.*)?$/.exec(name)?.[1]) ??
      name.slice(0, at).trim(),
    symbol: symbol ?? field(isNcbi ? 'gene' : 'gene_symbol'),
    gene: locusTag,
    locusTag,
    geneAliases: isNcbi ? [] : ['gene', 'locus'].flatMap((key) => field(key) ?? []),
    transcript: field('transcript'),
    accession,
    loci: contig && parts.length > 0 && !/[<>]/.test(`${location}`) ? [{ contig, parts, phase: 0 }] : undefined,
  };
}
