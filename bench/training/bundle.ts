// The command line and the check of a back end, as a folder that needs no Node and no packages, so that it can go to a computer with a GPU.
import { execFileSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { build } from 'vite';
import { assemblyScript } from '../../scripts/assemblyscript-plugin.ts';
import { ROOT } from '../../scripts/setup.js';
import { PRESET_BERTS } from '../../src/main/contract/encoders.ts';
import { findModel } from '../../src/main/engine/service/tools/pretrained-models.ts';
import { type Bench, QUIET } from '../measure.ts';

const TOKENIZER = ['tokenizer.json', 'tokenizer_config.json'];
/** These load files of their own, so they cannot be inlined. */
const COPIED = ['tinypool', 'webgpu', 'better-sqlite3'];
/** Servers often have a GPU's driver without Vulkan's loader, and Node needs the other. */
const LIBRARIES = { 'libvulkan.so.1': 'libvulkan1', 'libatomic.so.1': 'libatomic1' };

/** Where `hosts/installation.ts` expects the scripts. */
const SCRIPTS = join('out', 'main');

async function makeBundle({ data, work }: Bench): Promise<string> {
  const folder = join(work, 'training');
  const scripts = join(folder, SCRIPTS);
  rmSync(folder, { recursive: true, force: true });
  await build({
    root: ROOT,
    configFile: false,
    logLevel: 'error',
    plugins: [assemblyScript()],
    ssr: { noExternal: true, external: COPIED },
    define: { __dirname: 'import.meta.dirname' },
    build: {
      ssr: true,
      outDir: scripts,
      target: 'node26',
      rolldownOptions: {
        input: {
          main: 'bench/training/main.ts',
          cli: 'src/main/hosts/cli/index.ts',
          worker: 'src/main/hosts/worker.ts',
        },
        output: { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
  const modules = join(ROOT, 'node_modules');
  const isNeeded = (file: string): boolean =>
    !/^((darwin|linux|linuxmusl|win32)-|deps$)/.test(basename(file)) ||
    basename(file, '.node') === `${process.platform}-${process.arch}`;
  for (const name of [...COPIED, 'debug', 'ms'])
    cpSync(join(modules, name), join(folder, 'node_modules', name), { recursive: true, filter: isNeeded });
  const tokenizer = await findModel(PRESET_BERTS.laptop, TOKENIZER, QUIET);
  for (const file of [
    ...TOKENIZER.map((name) => join(tokenizer, name)),
    ...['train', 'annotation', 'encoders', 'esm'].map((name) => join(ROOT, 'bench', 'peers', `torch_${name}.py`)),
    join(modules, '@tensorflow/tfjs-backend-wasm/dist/tfjs-backend-wasm-simd.wasm'),
  ])
    cpSync(file, join(scripts, basename(file)));
  cpSync(join(data, 'go-basic.obo.gz'), join(scripts, 'go.obo.gz'));
  cpSync(join(ROOT, 'resources', 'sample'), join(folder, 'resources', 'sample'), { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  return folder;
}

export async function benchTraining(bench: Bench): Promise<void> {
  const script = join(await makeBundle(bench), SCRIPTS, 'main.js');
  execFileSync(process.execPath, [script, '--backend', 'native', '--peer', 'cpu', '--only', '^(?!commands|esm)'], {
    stdio: 'inherit',
    env: { ...process.env, NODE_PATH: join(ROOT, 'node_modules') },
  });
}

/** For Linux. */
export async function packForGpu(bench: Bench): Promise<void> {
  const folder = await makeBundle(bench);
  const installed = execFileSync('/sbin/ldconfig', ['-p'], { encoding: 'utf8' }).split(/\s+/);
  mkdirSync(join(folder, 'lib'));
  for (const [library, debianPackage] of Object.entries(LIBRARIES)) {
    const file = installed.find((word) => word.endsWith(`/${library}`));
    if (!file) throw new Error(`Install ${library} first (${debianPackage} in Debian)`);
    copyFileSync(file, join(folder, 'lib', library));
  }
  cpSync(process.execPath, join(folder, 'node'));
  for (const [name, script] of Object.entries({ run: 'main.js', ontoscribe: 'cli.js' })) {
    const start = `LD_LIBRARY_PATH="$LD_LIBRARY_PATH:$here/lib" exec "$here/node" "$here/${SCRIPTS}/${script}" "$@"`;
    writeFileSync(join(folder, name), `#!/bin/sh\nhere=$(cd "$(dirname "$0")" && pwd)\n${start}\n`, { mode: 0o755 });
  }
  execFileSync('tar', ['-cJf', 'training.tar.xz', 'training'], {
    cwd: bench.work,
    env: { ...process.env, XZ_OPT: '-T0' },
  });
  console.log(`On the computer with the GPU, unpack ${folder}.tar.xz and start training/run`);
}
