// What other tools say about the same proteins. Each tool's layout has a name; any other table follows one rule.
import { inputError } from '../../base/errors.ts';
import { readBytes } from '../text/lines.ts';
import { EGGNOG } from './tools/eggnog.ts';
import { GFF3, GPAD, readGeneral } from './tools/general.ts';
import { INTERPROSCAN_JSON, INTERPROSCAN_TSV } from './tools/interproscan.ts';
import type { ResultSink } from './tools/layout.ts';
import { PANNZER } from './tools/pannzer.ts';

const LAYOUTS = [INTERPROSCAN_JSON, EGGNOG, GFF3, GPAD, INTERPROSCAN_TSV, PANNZER];

export async function readToolResults(file: string, signal: AbortSignal, sink: ResultSink): Promise<void> {
  const chunks = readBytes(file, signal);
  const first = await chunks.next();
  const start = new TextDecoder().decode(first.value ?? undefined);
  const whole = async function* (): AsyncGenerator<Buffer> {
    if (first.value) yield first.value;
    yield* chunks;
  };
  const source = { name: file, bytes: whole(), signal };
  if (/^\s*</.test(start)) {
    const cause = /<(protein|nucleotide-sequence)-matches/.test(start)
      ? "is InterProScan's XML; give its TSV or JSON"
      : 'is XML or HTML; give a table';
    throw inputError(file, undefined, cause);
  }
  for (const { mark, read } of LAYOUTS) {
    const match = mark.exec(start);
    if (match) return read(source, match[1] ?? '\t', sink);
  }
  return readGeneral(source, sink);
}
