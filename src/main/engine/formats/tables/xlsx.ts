// Excel's workbook, written as a stream, since libraries hold a sheet as one string.
import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { escape as escapeXml } from 'html-escaper';
import { ZipFile } from 'yazl';

export type Cell = string | number | null;

export interface Workbook {
  title: string;
  /** Each column's heading and width. */
  columns: Record<string, number>;
  groups: AsyncIterable<Cell[][]>;
  rowsPerSheet?: number;
}

/** Excel's limit is 1,048,576. */
const ROWS_PER_SHEET = 1_000_000;
const MAX_CELL_LENGTH = 32_767;
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
/** Positions among the cell formats of `STYLES`. */
const [TEXT, HEADING] = [1, 2];
const STYLES = `<styleSheet ${MAIN}>
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>
<cellXfs count="3"><xf/><xf numFmtId="49" applyNumberFormat="1"/><xf fontId="1" applyFont="1"/></cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
/** A fixed time, so that the same content gives the same file. */
const ENTRY = { mtime: new Date(2000, 0), forceDosTimestamp: true };

/** Its cells are typed, so no id turns into a date, a number or a formula. Rows past a sheet's end go on another. */
export function workbookBytes(workbook: Workbook): AsyncIterable<Uint8Array> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  addParts(zip, workbook).catch((error) => output.destroy(error));
  return output;
}

async function addParts(
  zip: ZipFile,
  { title, columns, groups, rowsPerSheet = ROWS_PER_SHEET }: Workbook,
): Promise<void> {
  const source = groups[Symbol.asyncIterator]();
  const nextGroup = async (): Promise<Cell[][] | undefined> => (await source.next()).value;
  let waiting = await nextGroup();
  const sheet = async function* (): AsyncGenerator<string> {
    const widths = Object.values(columns).map(
      (width, i) => `<col min="${i + 1}" max="${i + 1}" width="${width}" customWidth="1"/>`,
    );
    yield `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>`;
    yield `<cols>${widths.join('')}</cols><sheetData>${rowXml(Object.keys(columns), 1, HEADING)}`;
    for (let count = 0; waiting; waiting = await nextGroup()) {
      const rows = waiting.splice(0, rowsPerSheet - count);
      yield rows.map((row) => rowXml(row, ++count + 1, TEXT)).join('');
      if (waiting.length > 0) break;
    }
    yield '</sheetData></worksheet>';
  };
  const sheets: number[] = [];
  do {
    const stream = Readable.from(sheet(), { objectMode: false });
    zip.addReadStream(stream, `xl/worksheets/sheet${sheets.push(sheets.length + 1)}.xml`, ENTRY);
    await finished(stream);
  } while (waiting);
  for (const [name, xml] of Object.entries(indexParts(title, sheets)))
    zip.addBuffer(Buffer.from(DECLARATION + xml), name, ENTRY);
  zip.end();
}

function rowXml(cells: Cell[], row: number, style: number): string {
  const xml = cells.map((cell, column) => {
    const place = `r="${String.fromCharCode(65 + column)}${row}"`;
    if (typeof cell === 'number') return `<c ${place}><v>${cell}</v></c>`;
    // Excel reads `_x0041_` as an escaped character.
    const text = cell
      ?.replace(/[\p{Cc}\uFFFE\uFFFF]+/gu, ' ')
      .slice(0, MAX_CELL_LENGTH)
      .replace(/_(?=x[0-9a-f]{4}_)/gi, '_x005F_');
    return text ? `<c ${place} s="${style}" t="inlineStr"><is><t>${escapeXml(text)}</t></is></c>` : '';
  });
  return `<row r="${row}">${xml.join('')}</row>`;
}

function indexParts(title: string, sheets: number[]): Record<string, string> {
  const each = (xml: (sheet: number) => string): string => sheets.map(xml).join('');
  const override = (part: string, type: string): string =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
  const link = (id: string, type: string, part: string): string =>
    `<Relationship Id="${id}" Type="${RELATIONS}/${type}" Target="${part}.xml"/>`;
  const links = (xml: string): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${xml}</Relationships>`;
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
${override('workbook', 'sheet.main')}${override('styles', 'styles')}${each((i) => override(`worksheets/sheet${i}`, 'worksheet'))}</Types>`,
    '_rels/.rels': links(link('workbook', 'officeDocument', 'xl/workbook')),
    'xl/_rels/workbook.xml.rels': links(
      link('styles', 'styles', 'styles') + each((i) => link(`rId${i}`, 'worksheet', `worksheets/sheet${i}`)),
    ),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets>
${each((i) => `<sheet name="${title}${i > 1 ? ` ${i}` : ''}" sheetId="${i}" r:id="rId${i}"/>`)}</sheets></workbook>`,
    'xl/styles.xml': STYLES,
  };
}
