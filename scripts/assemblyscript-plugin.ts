import { dirname, relative, resolve } from 'node:path';
import type { Plugin } from 'vite';

const SUFFIX = /\?assemblyscript(-guest)?$/;
const OPTIONS = ['-O3', '--noAssert', '--runtime', 'stub', '--use', 'abort=', '--enable', 'simd,relaxed-simd'];

/** Makes `import base64 from './file.ts?assemblyscript'` yield that file, compiled to WebAssembly. A `-guest` imports its memory. */
export function assemblyScript(): Plugin {
  return {
    name: 'assemblyscript',
    enforce: 'pre',
    resolveId(id, importer) {
      return id.startsWith('.') && SUFFIX.test(id) && importer ? resolve(dirname(importer), id) : undefined;
    },
    async load(id) {
      if (!SUFFIX.test(id)) return undefined;
      const { main } = await import('assemblyscript/asc');
      const entry = relative(process.cwd(), id.replace(SUFFIX, ''));
      let binary = '';
      const { error, stderr } = await main(
        [entry, '--outFile', 'kernels.wasm', ...OPTIONS, ...(id.endsWith('-guest') ? ['--importMemory'] : [])],
        {
          writeFile(_name, contents) {
            binary = Buffer.from(contents).toString('base64');
          },
        },
      );
      if (error) throw new Error(`${error.message}\n${stderr}`);
      return `export default ${JSON.stringify(binary)};`;
    },
  };
}
