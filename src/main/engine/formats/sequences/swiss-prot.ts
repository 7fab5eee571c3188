// UniProt's flat file, which holds both sequences and annotations.
import { inputError, quote } from '../../base/errors.ts';
import { detached } from '../text/lines.ts';
import { describeProtein, type ProteinParser, type ProteinRecord, readResidues } from './protein-record.ts';

export const SWISS_PROT_START = /^ID {3}\S+\s+(Reviewed|Unreviewed);/;

export interface SwissProtEntry {
  line: number;
  entryName: string;
  isReviewed: boolean;
  accession?: string;
  name?: string;
  gene?: string;
  ec: string[];
  organism: string;
  taxon?: string;
  terms: { goId: string; evidence: string; line: number }[];
  residues: string;
}

export function swissProtEntries(
  file: string,
  visit: (entry: SwissProtEntry) => void,
): { add: ProteinParser['add']; finish(): void } {
  let entry: SwissProtEntry | undefined;
  const finish = (): void => {
    if (entry)
      throw inputError(
        file,
        entry.line,
        `the entry ${quote(entry.entryName)} has no closing "//", so it may be cut short`,
      );
  };
  const add: ProteinParser['add'] = (text, line) => {
    const code = text.slice(0, 2);
    if (code === 'ID') {
      finish();
      entry = {
        line,
        entryName: text.split(/\s+/)[1],
        isReviewed: text.includes(' Reviewed;'),
        ec: [],
        organism: '',
        terms: [],
        residues: '',
      };
    }
    if (!entry) return;
    if (code === '  ') entry.residues += text.replaceAll(' ', '');
    else if (code === 'DR' && text.startsWith('GO; ', 5)) {
      const [, goId, evidence] = /(GO:\d{7});.*; ([A-Z]{2,3})(?::[^;]*)?\.?(?: \[.*)?\s*$/.exec(text) ?? [];
      if (!goId) throw inputError(file, line, `expected a GO id and an evidence code, but found ${quote(text)}`);
      entry.terms.push({ goId, evidence, line });
    } else if (code === 'AC') entry.accession ??= /\w+/.exec(text.slice(5))?.[0];
    else if (code === 'DE') {
      entry.name ??= /Full=(.*?)(?: \{.*)?;?\s*$/.exec(text)?.[1];
      const ec = /\bEC=([\d.n-]+)/.exec(text)?.[1];
      if (ec && !entry.ec.includes(ec)) entry.ec.push(detached(ec));
    } else if (code === 'GN') entry.gene ??= /\bName=([^;{]+)/.exec(text)?.[1].trim();
    else if (code === 'OS') entry.organism += text.slice(4).trimEnd();
    else if (code === 'OX') entry.taxon ??= /NCBI_TaxID=(\d+)/.exec(text)?.[1];
    else if (code === '//') {
      if (!entry.accession) throw inputError(file, entry.line, `the entry ${quote(entry.entryName)} has no AC line`);
      visit(entry);
      entry = undefined;
    }
  };
  return { add, finish };
}

export function swissProtParser(file: string): ProteinParser {
  const records: ProteinRecord[] = [];
  const entries = swissProtEntries(
    file,
    ({ line, entryName, isReviewed, accession, name, gene, ec, organism, taxon, residues }) => {
      records.push({
        id: detached(`${isReviewed ? 'sp' : 'tr'}|${accession}|${entryName}`),
        description: detached(describeProtein(name, { OS: organism.trim().replace(/\.$/, ''), OX: taxon, GN: gene })),
        line,
        ec,
        ...readResidues(residues, line),
      });
    },
  );
  return {
    add: entries.add,
    finish() {
      entries.finish();
      return { records };
    },
  };
}
