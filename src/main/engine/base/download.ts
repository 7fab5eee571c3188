import { createWriteStream, existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { explainFileError, UserError } from './errors.ts';
import { hashFile } from './output.ts';
import { rename } from './rename.ts';
import { startStage, type Task } from './task.ts';

/** Attempts in a row that bring no new bytes. */
const MAX_FAILURES = 4;

export interface Download {
  url: string;
  file: string;
  md5?: string;
  /** Sent as a bearer token, and not passed on when another host is redirected to. */
  token?: string;
  /** The longest silence to wait through. Pauses between attempts scale with it. */
  patienceMs?: number;
}

/** Not worth another attempt. */
class Refusal extends Error {}

/** Fetches a file unless it is there, going on from `FILE.partial`. It honours HTTP_PROXY, HTTPS_PROXY and NO_PROXY. */
export async function download(request: Download, task: Task): Promise<void> {
  const { url, file, md5, patienceMs = 60_000 } = request;
  const isIntact = async (path: string): Promise<boolean> =>
    !md5 || (await hashFile(path, 'md5')) === md5.toLowerCase();
  if (existsSync(file) && (await isIntact(file))) return;
  const draft = `${file}.partial`;
  mkdirSync(dirname(file), { recursive: true });
  task.note(`Downloading ${url}`);
  for (let [failures, furthest] = [0, 0]; ;) {
    try {
      await fetchRest(request, draft, patienceMs, task);
      if (await isIntact(draft)) break;
      rmSync(draft);
      throw new Error('its MD5 sum is not the published one');
    } catch (error) {
      task.signal.throwIfAborted();
      const known = explainFileError(draft, error);
      if (known instanceof UserError) throw known;
      const { message, cause } = error as Error;
      const reason = cause instanceof Error ? cause.message : message;
      failures = sizeOf(draft) > furthest ? 0 : failures + 1;
      furthest = Math.max(furthest, sizeOf(draft));
      if (error instanceof Refusal || failures >= MAX_FAILURES)
        throw new UserError('file', `${url} could not be downloaded: ${reason}.`);
      task.note(`Trying again, because ${reason}.`);
      await sleep((patienceMs / 60) * 2 ** failures, undefined, { signal: task.signal });
    }
  }
  rename(draft, file);
  rmSync(`${draft}.version`, { force: true });
}

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

async function fetchRest({ url, token }: Download, draft: string, patienceMs: number, task: Task): Promise<void> {
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const dispatcher = new EnvHttpProxyAgent({ headersTimeout: patienceMs, bodyTimeout: patienceMs });
  // The server sends the rest only of the same version, so two releases are never joined.
  const version = existsSync(`${draft}.version`) ? readFileSync(`${draft}.version`, 'utf8') : '';
  const have = version ? sizeOf(draft) : 0;
  const headers = {
    'accept-encoding': 'identity',
    ...(token && { authorization: `Bearer ${token}` }),
    ...(have > 0 && { range: `bytes=${have}-`, 'if-range': version }),
  };
  try {
    const response = await fetch(url, { dispatcher, headers, signal: task.signal });
    const { status, body } = response;
    const header = (name: string): string => response.headers.get(name) ?? '';
    const isRest = status === 206 && header('content-range').startsWith(`bytes ${have}-`);
    if (status === 416 || (status === 206 && !isRest)) rmSync(draft, { force: true });
    if (!body || !(status === 200 || isRest))
      throw new (status >= 500 || [206, 408, 416, 429].includes(status) ? Error : Refusal)(
        `the server answered ${status}`,
      );
    // A hotel's sign-in page must not pass for the data.
    if (header('content-type').includes('html')) throw new Refusal('the server sent a web page in place of the file');
    if (!isRest) rmSync(draft, { force: true });
    writeFileSync(`${draft}.version`, /^"/.test(header('etag')) ? header('etag') : header('last-modified'));
    const advance = startStage(task, `Downloading ${basename(draft, '.partial')}`, Number(header('content-length')));
    const counted = async function* (): AsyncGenerator<Uint8Array> {
      for await (const bytes of body) {
        yield bytes;
        if (header('content-length')) advance(bytes.length);
      }
    };
    await pipeline(counted, createWriteStream(draft, { flags: 'a', flush: true }));
  } finally {
    await dispatcher.destroy();
  }
}
