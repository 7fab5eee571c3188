import { inputError, quote } from '../../base/errors.ts';
import { detached } from '../text/lines.ts';
import type { ProteinParser, ProteinRecord } from './protein-record.ts';
import { SequenceText } from './sequence-text.ts';

/** Proteins are held in memory. This is about five times Swiss-Prot. */
const MAX_CHARACTERS = 1e9;

export function fastaParser(file: string): ProteinParser {
  const records: ProteinRecord[] = [];
  let open: { header: string; line: number; text: SequenceText } | undefined;
  let characters = 0;
  const close = (): void => {
    if (!open) return;
    const [id] = open.header.split(/\s/, 1);
    records.push({ id, description: open.header.slice(id.length).trim(), line: open.line, ...open.text.finish() });
  };
  const add: ProteinParser['add'] = (raw, line) => {
    characters += raw.length;
    if (characters > MAX_CHARACTERS)
      throw inputError(file, line, 'the file is past the limit of 1 GB for protein FASTA. Split it into parts');
    let text = raw.trim();
    // Joining files that lack a final line break leaves a header at the end of a sequence line.
    const joined = open && text.indexOf('>') > 0 ? /^([A-Za-z*.]+)\s*(>[^\s>].*)$/.exec(text) : null;
    if (joined) {
      open?.text.add(joined[1], line);
      text = joined[2];
    }
    if (text.startsWith('>')) {
      close();
      const header = detached(
        text
          .slice(1)
          .replace(/(?!\t)\p{Cc}/gu, ' ')
          .trim(),
      );
      if (header === '') throw inputError(file, line, 'the header has no id');
      open = { header, line, text: new SequenceText() };
    } else if (/^[;#]/.test(text)) {
      return;
    } else if (open) {
      open.text.add(text, line);
    } else if (text !== '') {
      throw inputError(file, line, `expected a FASTA header starting with ">", but found ${quote(text)}`);
    }
  };
  return {
    add,
    finish() {
      close();
      return { records };
    },
  };
}

export function fastaRecord(header: string, sequence: string): string {
  return `>${header}\n${sequence.replace(/.{60}(?=.)/g, '$&\n')}\n`;
}
