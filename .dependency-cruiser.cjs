// Folders of src/, lowest first. A folder imports only from those before it.
const LAYERS = [
  'math',
  'time',
  'constraints',
  'geometry',
  'scene',
  'formats',
  'shading',
  'rib',
  'plot',
  'physics',
  'morph',
  'human',
  'story',
  'render',
  'output',
  'jobs',
  'player',
  'studio',
  'server',
  'cli',
];
const PORTABLE = LAYERS.slice(0, LAYERS.indexOf('render') + 1);
const folders = (names) => `^src/(${names.join('|')})/`;

module.exports = {
  forbidden: [
    ...LAYERS.slice(0, -1).map((layer, index) => ({
      name: `${layer}-imports-a-later-layer`,
      severity: 'error',
      from: { path: folders([layer]) },
      to: { path: folders(LAYERS.slice(index + 1)) },
    })),
    {
      name: 'portable-code-imports-node',
      comment: 'Down to render/, code runs in a browser as it is.',
      severity: 'error',
      from: { path: folders(PORTABLE) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'layer-imports-an-entry-point',
      severity: 'error',
      from: { path: folders(LAYERS) },
      to: { path: '^src/[^/]+\\.ts$' },
    },
    {
      name: 'folder-is-in-no-layer',
      severity: 'error',
      from: {},
      to: { path: '^src/[^/]+/', pathNot: folders(LAYERS) },
    },
    {
      name: 'cycle',
      comment: 'Cycles that go through a type-only import vanish at run time, and are allowed.',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
