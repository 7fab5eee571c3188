import { Duplex, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { TextDecoderStream } from 'node:stream/web';
import pick from 'stream-json/filters/pick.js';
import streamValues from 'stream-json/streamers/stream-values.js';
import { errorCode, inputError, UserError } from '../../base/errors.ts';
import type { Source } from './lines.ts';

/** Streams the values at the paths that match `filter`, such as `results.0`. `kind` names the file in a refusal. */
export async function forEachJsonItem(
  source: Source,
  filter: RegExp,
  kind: string,
  visit: (value: unknown) => void,
): Promise<void> {
  const collect = async (items: AsyncIterable<{ value: unknown }>): Promise<void> => {
    for await (const { value } of items) visit(value);
  };
  try {
    await pipeline(
      Readable.from(source.bytes),
      Duplex.fromWeb(new TextDecoderStream(), { objectMode: true }),
      pick.withParserAsStream({ filter }),
      streamValues.asStream(),
      collect,
      { signal: source.signal },
    );
  } catch (error) {
    source.signal?.throwIfAborted();
    throw error instanceof UserError || errorCode(error)?.startsWith('SQLITE')
      ? error
      : inputError(source.name, undefined, `is cut short, or is not ${kind}`);
  }
}
