// The text of a new project's files.
const FILM = `import { film, sphere, text, trail, variable } from 'kinora';

export default film({ background: '#101418' }, (stage) => {
  // Try: npm start -- --set distance=3
  const distance = stage.param('distance', 2);
  const angle = variable(0);

  stage.camera({ at: [0, 4.5, 6], lookAt: [0, 0, 0], fov: 35 });
  stage.add(text('One orbit').pin('top-left'));
  stage.add(sphere({ radius: 0.6 }).color('gold').named('star'));

  // Whatever can vary takes a value, a signal, or a function of time.
  const planet = stage.add(
    sphere({ radius: 0.25 })
      .move([distance, 0, 0])
      .rotate([0, 1, 0], angle)
      .color('deepskyblue')
      .named('planet'),
  );
  stage.add(trail(planet.position).color('deepskyblue'));

  // Each call of play starts when the one before has ended.
  stage.play(angle.to(2 * Math.PI, { lasts: 3 }));
  stage.play(planet.to({ color: 'tomato' }));
  stage.wait(0.5);
});
`;

const TSCONFIG = {
  compilerOptions: {
    target: 'ES2023',
    module: 'Preserve',
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    skipLibCheck: true,
  },
};

const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;

/** By file name. `kinora` is where npm finds that package. */
export function starterFiles({ name, kinora }: { name: string; kinora: string }): Record<string, string> {
  const manifest = {
    name:
      name
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, '-')
        .replace(/^-|-$/g, '') || 'film',
    private: true,
    type: 'module',
    scripts: {
      start: 'kinora render film.ts -o film.mp4',
      picture: 'kinora render film.ts -o film.png',
      check: 'kinora check film.ts',
    },
    dependencies: { kinora },
  };
  return {
    'film.ts': FILM,
    'package.json': json(manifest),
    'tsconfig.json': json(TSCONFIG),
    '.gitignore': 'node_modules\nfilm.mp4\nfilm.png\n',
  };
}
