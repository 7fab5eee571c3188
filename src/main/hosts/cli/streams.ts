import { errorCode, explainFileError, toFailure } from '../../engine/base/errors.ts';

const outputFailures = new Set<unknown>();

/** Results that cannot be written fail the command, unless a reader such as `head` has seen enough. Messages never do. */
export function watchStandardStreams(): void {
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error) => {
    if (errorCode(error) === 'EPIPE') return;
    if (outputFailures.size === 0)
      console.error(`ontoscribe: ${toFailure(explainFileError('standard output', error)).message}`);
    outputFailures.add(error);
    process.exitCode = 1;
  });
}

/** Such an error has been reported already. */
export const isOutputFailure = (error: unknown): boolean => outputFailures.has(error);
