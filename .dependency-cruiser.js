// The import rules of docs/architecture.md. Type-only imports count too.

/** A layer may import only those after it. */
const LAYERS = [
  'shell',
  'hosts',
  'engine/service',
  'engine/workers',
  'engine/store',
  'engine/curation',
  'engine/learn',
  'engine/predict',
  'engine/genome',
  'engine/evaluate',
  'engine/reconcile',
  'engine/encode',
  'engine/similarity',
  'engine/search',
  'engine/compute',
  'engine/ontology',
  'engine/formats',
  'engine/base',
  'contract',
].map((folder) => `^src/main/${folder}/`);

const SHELL = '^src/main/(index\\.ts|shell/)';
const CONTRACT = '^src/main/contract/';
const PAGE = '^src/(renderer|preload)/';
const STORE = '^src/main/engine/store/';
const npm = (name) => `node_modules/${name}/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

export default {
  forbidden: [
    ...LAYERS.slice(1).map((layer, i) => forbid('upward-import', { path: layer }, { path: LAYERS.slice(0, i + 1) })),
    forbid('folder-in-no-layer', {}, { path: '^src/main/', pathNot: LAYERS }),
    forbid('cycle', {}, { circular: true }),
    forbid('unresolved-import', {}, { couldNotResolve: true }),
    forbid('electron-only-in-shell', { pathNot: [SHELL, '^src/preload/'] }, { path: npm('electron') }),
    forbid('shell-imports-no-engine', { path: SHELL }, { path: '^src/main/engine/' }),
    forbid('database-only-in-store', { pathNot: STORE }, { path: [npm('better-sqlite3'), `${STORE}database\\.ts`] }),
    forbid('main-imports-no-page', { path: '^src/main/' }, { path: PAGE }),
    forbid('page-imports-only-contract', { path: PAGE }, { path: '^src/', pathNot: ['^src/$1/', CONTRACT] }),
    forbid('no-node-in-page', { path: [PAGE, CONTRACT] }, { dependencyTypes: ['core'] }),
    forbid('cytoscape-only-in-graph', { pathNot: '^src/renderer/graph/' }, { path: npm('cytoscape') }),
  ],
  options: {
    parser: 'tsc',
    tsPreCompilationDeps: true,
    doNotFollow: 'node_modules',
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
