import stubbornFs from 'stubborn-fs';

/** On Windows, a virus scanner or the indexer holds a new file open for a moment, and it cannot be renamed until then. */
export function rename(from: string, to: string): void {
  stubbornFs.retry.renameSync({ timeout: 2000 })(from, to);
}
