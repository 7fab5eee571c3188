// A reference as one tar file, for a computer with no network.

import { createReadStream, createWriteStream, mkdirSync, mkdtempDisposableSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import tar from 'tar-stream';
import { errorCode, explainFileError, inputError, UserError } from '../../base/errors.ts';
import { type Output, writeOutput } from '../../base/output.ts';
import { startStage, type Task } from '../../base/task.ts';
import { fileSource } from '../../formats/text/lines.ts';
import { FILE_NAME, MANIFEST } from '../../store/reference/manifest.ts';
import { Reference } from '../../store/reference/reference.ts';
import { moveIntoPlace, refuseOccupied } from './build.ts';
import { nextDefaultFolder } from './default-place.ts';

export async function packReference(folder: string, out: Output, task: Task): Promise<void> {
  using reference = new Reference(folder);
  startStage(task, 'Checking the reference');
  await reference.verify();
  const names = [MANIFEST, ...Object.keys(reference.manifest.files)];
  const advance = startStage(task, 'Packing', names.length);
  const archive = tar.pack();
  const fill = async (): Promise<void> => {
    for (const name of names) {
      const file = join(folder, name);
      await pipeline(createReadStream(file), archive.entry({ name, size: statSync(file).size, mtime: new Date(0) }));
      advance();
    }
    archive.finalize();
  };
  fill().catch((error) => archive.destroy(error));
  await writeOutput(out, archive as AsyncIterable<Buffer>, task.signal);
}

/** The folder appears only once every file has the hash in the manifest. Returns where it is. */
export async function unpackReference(file: string, out: string | undefined, task: Task): Promise<string> {
  const folder = resolve(out ?? nextDefaultFolder());
  refuseOccupied(folder);
  mkdirSync(dirname(folder), { recursive: true });
  using temporary = mkdtempDisposableSync(`${folder}.unpacking-`);
  const draft = join(temporary.path, 'reference');
  mkdirSync(draft);
  const damaged = inputError(
    file,
    undefined,
    'is damaged, or was not made by "ontoscribe reference pack". Copy it again',
  );
  startStage(task, 'Unpacking');
  const archive = tar.extract();
  const writeEntries = async (): Promise<void> => {
    for await (const entry of archive) {
      const { name, type } = entry.header;
      if (type !== 'file' || !FILE_NAME.test(name)) throw damaged;
      await pipeline(entry, createWriteStream(join(draft, name), { flush: true }));
    }
  };
  try {
    await Promise.all([pipeline(fileSource(file, task.signal).bytes, archive), writeEntries()]);
  } catch (error) {
    task.signal.throwIfAborted();
    const known = explainFileError(errorCode(error) === 'ENOSPC' ? folder : file, error);
    throw known instanceof UserError ? known : damaged;
  }
  try {
    using reference = new Reference(draft);
    await reference.verify();
  } catch (error) {
    throw error instanceof UserError && error.code === 'file' ? damaged : error;
  }
  moveIntoPlace(draft, folder);
  return folder;
}
