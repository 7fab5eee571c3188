import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir } from 'node:os';
import { join } from 'node:path';

const PACKAGE = '@tensorflow/tfjs-node-gpu';
/** An installed app cannot be written to, so the user adds the library here. */
const USER_FOLDER = join(homedir(), '.ontoscribe');

/** npm 12 runs the script that fetches the library only if allowed, and takes that option only with --global. */
export const ADDING_TENSORFLOW = `npm install --global --prefix "${USER_FOLDER}" --allow-scripts=${PACKAGE} ${PACKAGE}@4.22`;

/** The folder of a copy of the package that has its library: the user's, or else our own. */
export function findTensorFlow(): string | undefined {
  const ours = createRequire(import.meta.url).resolve.paths(PACKAGE) ?? [];
  return [join(USER_FOLDER, 'lib/node_modules'), join(USER_FOLDER, 'node_modules'), ...ours]
    .map((modules) => join(modules, PACKAGE))
    .find((folder) => existsSync(join(folder, 'lib')));
}
