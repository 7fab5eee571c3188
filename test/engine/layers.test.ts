import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../support/world.ts';

const SOURCES = {
  'main/contract/views.ts': 'export type View = string;',
  'main/engine/store/database.ts': "import 'better-sqlite3'; export type Row = string;",
  'main/engine/store/good.ts': "import './database.ts'; import '../base/a.ts';",
  'main/engine/base/upward.ts': "import type { Row } from '../store/good.ts';",
  'main/engine/base/a.ts': "import type { B } from './b.ts'; export type A = B[];",
  'main/engine/base/b.ts': "import type { A } from './a.ts'; export type B = { a: A };",
  'main/engine/service/handle.ts': "import 'better-sqlite3';",
  'main/hosts/window.ts': "import { app } from 'electron';",
  'renderer/graph/good.tsx': "import 'cytoscape'; import '../../main/contract/views.ts'; export const g = <p />;",
  'renderer/app/engine.tsx': "import type { A } from '../../main/engine/base/a.ts'; export const e = <p />;",
  'renderer/app/graph.tsx': "import 'cytoscape'; import '../graph/good.tsx';",
};

test('the lint fails on an upward import, a cycle or a misplaced library, in type-only imports and JSX too', () => {
  const root = scratch();
  symlinkSync(resolve('node_modules'), join(root, 'node_modules'), 'junction');
  for (const [name, text] of Object.entries(SOURCES)) {
    mkdirSync(dirname(join(root, 'src', name)), { recursive: true });
    writeFileSync(join(root, 'src', name), text);
  }
  const cruiser = resolve('node_modules/dependency-cruiser/bin/dependency-cruiser.mjs');
  const { status, stdout } = spawnSync(process.execPath, [cruiser, '-c', resolve('.dependency-cruiser.js'), 'src'], {
    cwd: root,
    encoding: 'utf8',
    env: { ...process.env, NO_COLOR: '1' },
  });
  expect([...stdout.matchAll(/error (\S+: \S+)/g)].map(([, fault]) => fault).sort()).toEqual([
    'cycle: src/main/engine/base/a.ts',
    'cytoscape-only-in-graph: src/renderer/app/graph.tsx',
    'database-only-in-store: src/main/engine/service/handle.ts',
    'electron-only-in-shell: src/main/hosts/window.ts',
    'page-imports-only-contract: src/renderer/app/engine.tsx',
    'upward-import: src/main/engine/base/upward.ts',
  ]);
  expect(status).toBeGreaterThan(0);
});
