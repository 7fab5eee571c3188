import { z } from 'zod';
import { inputError, quote } from '../../../base/errors.ts';
import { parseGoId } from '../../text/identifiers.ts';
import { forEachJsonItem } from '../../text/json.ts';
import { BAD_ROWS } from '../annotations.ts';
import { type Claim, type Finding, forEachRow, numbersIn, type ToolLayout } from './layout.ts';

/** One signature's match. `entry` is empty where InterPro has not taken the signature in. */
interface Match {
  analysis: string;
  signature: string;
  about: string;
  entry: string;
  entryName: string;
  terms: { goId: string; isOfEntry: boolean }[];
  places: { start: number; end: number }[];
  pathways: string;
}

const MD5 = /^[0-9a-f]{32}$/i;
/** Prefixes as GO registers them, for the analyses that give terms of their own. */
const PREFIXES: Record<string, string> = { PFAM: 'Pfam', NCBIFAM: 'NCBIfam', Hamap: 'HAMAP' };

function resultsOf({
  analysis,
  signature,
  about,
  entry,
  entryName,
  terms,
  places,
  pathways,
}: Match): [Claim[], Finding[]] {
  const id = `${Object.hasOwn(PREFIXES, analysis) ? PREFIXES[analysis] : analysis}:${signature}`;
  const claims = terms.map(({ goId, isOfEntry }) => {
    const [xref, name] = isOfEntry && entry ? [`InterPro:${entry}`, entryName] : [id, about];
    return { goId, xref, detail: `${xref} ${name}`.trim() };
  });
  const domains = places.map((place): Finding => ({ kind: 'domain', id, name: entryName || about, entry, ...place }));
  // KEGG's pathways come as `KEGG: 00230+2.7.7.7`.
  return [claims, [...domains, ...numbersIn('ec', `${pathways.match(/KEGG: ?\d+\+[\d.+-]+/g) ?? ''}`)]];
}

function requireTerms(file: string, terms: number): void {
  if (terms === 0)
    throw inputError(file, undefined, "is InterProScan's, but has no GO terms. Run InterProScan again with --goterms");
}

export const INTERPROSCAN_TSV: ToolLayout = {
  mark: /^[^\n\r\t,;]+([\t,;]) *"?[0-9a-f]{32}"? *\1/im,
  async read(source, separator, { add, tally }) {
    let [count, hasStarted] = [0, false];
    await forEachRow(source, separator, (cells, line, text) => {
      const [protein, checksum = '', , analysis, signature, about = '', start, end] = cells;
      const [entry = '', entryName = '', listed = '', pathways = ''] = cells.slice(11);
      const place = { start: Number(start), end: Number(end) };
      if (!MD5.test(checksum) || protein === '' || !(place.start > 0 && place.end >= place.start)) {
        if ((hasStarted && !text.startsWith('#')) || /GO:\d/i.test(text))
          tally.add(BAD_ROWS, `line ${line} lacks InterProScan's columns: ${quote(text)}`);
        return;
      }
      const terms = [...listed.matchAll(/(GO:\d{7})(?:\((\w+)\))?/gi)].map(([, id, origin]) => ({
        goId: parseGoId(id) as string,
        isOfEntry: origin !== 'PANTHER',
      }));
      [count, hasStarted] = [count + terms.length, true];
      add(
        { protein, checksum, line },
        ...resultsOf({ analysis, signature, about, entry, entryName, terms, places: [place], pathways }),
      );
    });
    if (hasStarted) requireTerms(source.name, count);
  },
};

const text = z.string().nullish();
const Terms = z.array(z.object({ id: z.string() })).nullish();
const Result = z.object({
  md5: text,
  xref: z.array(z.object({ id: z.string() })),
  matches: z.array(
    z.object({
      signature: z.object({
        accession: z.string(),
        name: text,
        description: text,
        signatureLibraryRelease: z.object({ library: z.string() }),
        entry: z.object({ accession: z.string(), description: text, goXRefs: Terms }).nullish(),
      }),
      locations: z.array(z.object({ start: z.number().int(), end: z.number().int() })),
      goXRefs: Terms,
    }),
  ),
});

export const INTERPROSCAN_JSON: ToolLayout = {
  mark: /^\s*\{/,
  async read(source, _, { add, tally }) {
    let [count, line, read] = [0, 0, 0];
    await forEachJsonItem(source, /^results\.\d+$/, "InterProScan's JSON", (value) => {
      line++;
      const { data } = Result.safeParse(value);
      if (!data) return tally.add(BAD_ROWS, `result ${line} is not that of a protein`);
      read++;
      for (const { signature, locations, goXRefs } of data.matches) {
        const { accession, name, description, entry, signatureLibraryRelease } = signature;
        const termsOf = (listed: z.infer<typeof Terms>, isOfEntry: boolean): Match['terms'] =>
          (listed ?? []).map(({ id }) => ({ goId: id, isOfEntry }));
        const terms = [...termsOf(entry?.goXRefs, true), ...termsOf(goXRefs, false)];
        count += terms.length;
        const results = resultsOf({
          analysis: signatureLibraryRelease.library,
          signature: accession,
          about: description ?? name ?? '',
          entry: entry?.accession ?? '',
          entryName: entry?.description ?? '',
          terms,
          places: locations,
          pathways: '',
        });
        for (const { id } of data.xref) add({ protein: id, checksum: data.md5 ?? undefined, line }, ...results);
      }
    });
    if (read === 0) throw inputError(source.name, undefined, "is JSON, but not InterProScan's results for proteins");
    requireTerms(source.name, count);
  },
};
