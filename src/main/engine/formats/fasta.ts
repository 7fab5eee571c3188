import { inputError, quote } from '../base/errors.ts';
import { Tally } from '../base/task.ts';
import { joinKey } from './identifiers.ts';
import { detached, forEachLine, type Source } from './lines.ts';
import { type ReadSequence, SequenceText } from './sequence-text.ts';

export interface FastaProtein extends ReadSequence {
  /** The first word of the header. */
  id: string;
  description: string;
  line: number;
}

export interface Proteome {
  proteins: FastaProtein[];
  notes: string[];
}

/** Reads every record. One that cannot be scored is kept, with the reason in `setAside`. */
export async function readFasta(source: Source): Promise<Proteome> {
  const records = await readRecords(source);
  refuseUnusableFile(source.name, records);
  const tally = new Tally();
  const byKey = new Map<string, FastaProtein>();
  for (const record of records) {
    const place = `${quote(record.id)}, line ${record.line}`;
    const earlier = byKey.get(joinKey(record.id));
    if (earlier && earlier.sequence !== record.sequence) {
      const cause = `${quote(record.id)} already names a different sequence on line ${earlier.line}`;
      throw inputError(source.name, record.line, `${cause}. Give each protein its own id.`);
    }
    if (earlier) {
      tally.add('Identical repeated records, read once', `${place}, repeats line ${earlier.line}`);
      continue;
    }
    byKey.set(joinKey(record.id), record);
    if (record.setAside) tally.add('Records set aside', `${place}: ${record.setAside}`);
    for (const flag of record.flags) tally.add(`Proteins with ${flag}`, place);
  }
  return { proteins: [...byKey.values()], notes: tally.notes().map((note) => `${source.name}: ${note}`) };
}

async function readRecords(source: Source): Promise<FastaProtein[]> {
  const records: FastaProtein[] = [];
  let open: { header: string; line: number; text: SequenceText } | undefined;
  const close = (): void => {
    if (!open) return;
    const [id] = open.header.split(/\s/, 1);
    records.push({ id, description: open.header.slice(id.length).trim(), line: open.line, ...open.text.finish() });
  };
  await forEachLine(source, (raw, line) => {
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
      if (header === '') throw inputError(source.name, line, 'the header has no id');
      open = { header, line, text: new SequenceText() };
    } else if (/^[;#]/.test(text)) {
      return;
    } else if (open) {
      open.text.add(text, line);
    } else if (text !== '') {
      throw inputError(source.name, line, `expected a FASTA header starting with ">", but found ${quote(text)}`);
    }
  });
  close();
  return records;
}

function refuseUnusableFile(file: string, records: FastaProtein[]): void {
  if (records.length === 0) throw inputError(file, undefined, 'holds no FASTA records');
  const nucleotide = records.filter((record) => record.isNucleotide);
  if (nucleotide.length * 2 > records.length) {
    const cause = `${quote(nucleotide[0].id)} and most other records are nucleotide sequences (DNA or RNA), not proteins`;
    const advice = 'Use the protein FASTA from your gene caller (often .faa), or translate the coding sequences first.';
    throw inputError(file, nucleotide[0].line, `${cause}. ${advice}`);
  }
  if (records.every((record) => record.setAside)) {
    const [{ id, line, setAside }] = records;
    throw inputError(file, line, `no record is a usable protein. The first, ${quote(id)}: ${setAside}`);
  }
}
