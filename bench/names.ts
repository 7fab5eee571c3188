// Usage: node bench/names.ts GENES FASTA
// Scores the proposed names in a `genes` export, made with --replace-names, against the UniProt headers of FASTA.
import { readProteome } from '../src/main/engine/formats/sequences/proteome.ts';
import { readSheet } from '../src/main/engine/formats/tables/sheet.ts';
import { joinKey, parseDescription } from '../src/main/engine/formats/text/identifiers.ts';
import { fileSource } from '../src/main/engine/formats/text/lines.ts';

const [genes, fasta] = process.argv.slice(2);
const FILLER =
  /^(probable|putative|possible|uncharacterized|conserved|hypothetical|protein|like|family|domain|containing|subunit|rv\d+\w?)$/;

const wordsOf = (name: string): Set<string> =>
  new Set(
    name
      .toLowerCase()
      .split(/[^a-z0-9]+/)
      .filter((word) => word !== '' && !FILLER.test(word)),
  );

/** The share of the shorter name's words that the other has too. */
function agreement(a: string, b: string): number {
  const [first, second] = [a, b].map(wordsOf);
  return first.intersection(second).size / Math.min(first.size, second.size);
}

const { proteins } = await readProteome(fileSource(fasta));
const truth = new Map(proteins.map(({ id, description }) => [joinKey(id), parseDescription(description)]));
const [heading, ...cells] = (await readSheet(fileSource(genes))).map((row) => row.cells);
const rows = cells.map((row) => {
  const cell = (name: string): string => row[heading.indexOf(name)] ?? '';
  return { cell, header: truth.get(cell('gene')) ?? { name: '' } };
});
const percent = (part: unknown[], whole: unknown[]): string =>
  whole.length > 0 ? `${((100 * part.length) / whole.length).toFixed(0)}%` : '';

const named = rows.filter(({ header }) => wordsOf(header.name).size > 0);
const symbolled = rows.filter(({ header }) => /^[a-z]{3}[A-Z\d]*$/.test(header.gene ?? ''));
console.log(`${rows.length} genes, of which the headers name ${named.length} and give ${symbolled.length} a symbol`);
console.table(
  ['high', 'medium', 'low', 'any'].map((confidence) => {
    const has =
      (column: string) =>
      ({ cell }: (typeof rows)[number]): boolean =>
        cell(column) !== '' && [cell(column), 'any'].includes(confidence);
    const [products, symbols] = [named.filter(has('product_confidence')), symbolled.filter(has('symbol_confidence'))];
    const agreeing = (least: number): unknown[] =>
      products.filter(({ cell, header }) => agreement(cell('product'), header.name) >= least);
    const same = (tidy: (symbol: string) => string): unknown[] =>
      symbols.filter(({ cell, header }) => tidy(cell('symbol')) === tidy(header.gene ?? ''));
    return {
      confidence,
      products: rows.filter(has('product_confidence')).length,
      compared: products.length,
      'all words': percent(agreeing(1), products),
      'half the words': percent(agreeing(0.5), products),
      symbols: rows.filter(has('symbol_confidence')).length,
      'symbols compared': symbols.length,
      same: percent(
        same((symbol) => symbol),
        symbols,
      ),
      'but for a number': percent(
        same((symbol) => symbol.replace(/\d+$/, '')),
        symbols,
      ),
    };
  }),
);
