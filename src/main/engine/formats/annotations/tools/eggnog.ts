import { inputError, quote } from '../../../base/errors.ts';
import { goIdsIn, isUniProtAccession, safeLocalId } from '../../text/identifiers.ts';
import { BAD_ROWS } from '../annotations.ts';
import { forEachRow, numbersIn, type ToolLayout } from './layout.ts';

const HEADING = /^seed_(eggnog_)?ortholog$/i;
const COLUMNS = {
  query: /^#? *query/,
  seed: /^seed_.*ortholog$/,
  groups: /ogs$/,
  description: /description|desc\.$|annot$/,
  terms: /^(gos|go_terms)$/,
  ec: /^ec$/,
  ko: /^kegg_kos?$/,
};
type Positions = Record<keyof typeof COLUMNS, number>;

/** By the number of cells: versions 2.1, and 2.0, whose heading lacks the last five names. */
const USUAL: Record<number, Positions> = {
  21: { query: 0, seed: 1, groups: 4, description: 7, terms: 9, ec: 10, ko: 11 },
  22: { query: 0, seed: 1, groups: 18, description: 21, terms: 6, ec: 7, ko: 8 },
};

export const EGGNOG: ToolLayout = {
  mark: /(?:([\t,;]) *"?seed_(?:eggnog_)?ortholog"? *(?:\1|$))|^\S+\t\d+\.\S+\t[\d.e+-]+\t[\d.]+\t.*\w@/im,
  read(source, separator, { add, tally }) {
    let named: Positions | undefined;
    let width = 0;
    return forEachRow(source, separator, (cells, line, text) => {
      if (cells.some((cell) => HEADING.test(cell))) {
        const at = (pattern: RegExp): number => cells.findIndex((cell) => pattern.test(cell.toLowerCase()));
        named = Object.fromEntries(Object.entries(COLUMNS).map(([name, pattern]) => [name, at(pattern)])) as Positions;
        const isShort = cells.length === 17 && named.terms === USUAL[22].terms;
        [named, width] = isShort ? [USUAL[22], 22] : [named, cells.length];
        return;
      }
      if (cells[0].startsWith('#') || (cells.filter(Boolean).length <= 1 && !/GO:\d/i.test(text))) return;
      const at = named ?? USUAL[cells.length];
      if (!at && !/GO:\d|@/i.test(text)) return;
      if (!at || (!named && !cells[at.groups].includes('@')))
        throw inputError(
          source.name,
          line,
          "is eggNOG-mapper's, but its heading, which starts with #query, is missing",
        );
      const [protein, seed = '', groups = '', description = '', terms] = [
        at.query,
        at.seed,
        at.groups,
        at.description,
        at.terms,
      ].map((i): string | undefined => cells[i]);
      if (!protein || terms === undefined || (named && cells.slice(width).some(Boolean)))
        return tally.add(BAD_ROWS, `line ${line} lacks a query or GOs, or does not fit the headings: ${quote(text)}`);
      const [group] = groups.split(',');
      const detail = `${group ? `Group ${group}, s` : 'S'}eed ortholog ${seed}. ${description}`.trim();
      const xref = xrefOf(groups, seed);
      const claims = goIdsIn(terms).map((goId) => ({ goId, xref, detail }));
      add({ protein, line }, claims, [...numbersIn('ec', cells[at.ec] ?? ''), ...numbersIn('ko', cells[at.ko] ?? '')]);
    });
  },
};

/** GO registers no prefix for eggNOG, but does for NCBI's COGs and for UniProt. */
function xrefOf(groups: string, seed: string): string {
  const cog = /(?:^|,)(COG\d{4})@/.exec(groups)?.[1];
  const accession = seed.replace(/^\d+\./, '');
  if (cog) return `COG_Cluster:${cog}`;
  if (isUniProtAccession(accession)) return `UniProtKB:${accession}`;
  // Until version 3 a group's name ended at the @. Now its clade and number follow.
  const [group] = groups.split(',');
  return `eggNOG_${safeLocalId(/^(\w+)@\w+(\|[A-Za-z ]+)?$/.exec(group)?.[1] ?? (group || seed))}`;
}
