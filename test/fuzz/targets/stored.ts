import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { decodeText } from '../../../src/formats/text-file.ts';
import { readProcedure } from '../../../src/jobs/procedures/read.ts';
import { runProcedure } from '../../../src/jobs/procedures/run.ts';
import { checkFit, settingsOf } from '../../../src/jobs/recorded-input.ts';
import { film } from '../../../src/scene/film.ts';
import { readRecording, writeRecording } from '../../../src/scene/input/recording.ts';
import { openTake } from '../../../src/scene/open-take.ts';
import { sphere } from '../../../src/scene/shapes/solids.ts';
import type { Target } from '../target.ts';

const TOY = film({ duration: 2 }, (stage) => {
  stage.drag(stage.add(sphere({ radius: stage.slider('size', 1, { min: 0.1, max: 2 }) }).named('ball')));
  stage.add(sphere().move(stage.shared('place', [0, 0, 0])));
  stage.button('Mark').on(() => stage.add(sphere()));
  stage.field('name');
  stage.sketch();
  stage.key().on(() => undefined);
});

const takeOf = (...given: [target: string, value: unknown][]): string =>
  writeRecording({
    film: 'toy.ts',
    duration: 2,
    inputs: given.map(([target, value], i) => ({ time: 0.25 * (i + 1), source: 'me', sequence: i, target, value })),
  });
const ray = (x: number): number[] => [x, 0, 5, 0, 0, -1];

export const recording: Target = {
  file: 'take.json',
  seeds: [
    takeOf(['size', 1.5], ['size', { hold: 0.5 }], ['Mark', true]),
    takeOf(['name', { enter: 'a' }], ['place', [1, 2, 3]], ['@key', { key: 'F2', down: true }]),
    takeOf(
      [
        '@pointer',
        { phase: 'down', ray: ray(0), facing: [0, 0, -1], hit: { node: '1', name: 'ball', point: [0, 0, 1] } },
      ],
      ['@pointer', { ray: ray(1), screen: [0.5, 0.5] }],
    ),
    takeOf(['@pointer', { phase: 'down', ray: ray(3), secondary: false }], ['@pointer', { phase: 'up', ray: ray(4) }]),
  ],
  usedOneIn: 4,
  read({ bytes, file, host }) {
    const read = readRecording(decodeText(bytes, file), file);
    return async () => {
      const take = await openTake(TOY, { host, ...settingsOf(read, undefined) });
      checkFit(take, file, read);
      take.sample(1);
      take.at(1);
    };
  },
};

/** A procedure is read from the disk: from the folder that the trials have for themselves. */
export const procedure: Target = {
  file: 'a.yaml',
  seeds: [
    `version: 1\nparameters:\n  film: a.ts\n  out: "\${here}/\${film}"\nsteps:\n  - name: a\n    run: kinora check '\${film}'\n    optional: yes\n`,
    `steps:\n- {name: a, run: &words [check, a.ts]}\n- name: b\n  if: a == 0 and a < 2 or always\n  run: *words\n  sweep:\n    k: [1, 2]\n`,
    `steps:\n  - name: a\n    call: b.yaml\n    with:\n      k: 1\n    sweep: {j: "1, 2"}\n`,
  ],
  neighbours: { 'b.yaml': `parameters:\n  k:\nsteps:\n  - name: c\n    run: check \${k}\n` },
  usedOneIn: 1,
  async read({ bytes, file, host }) {
    if (!existsSync('b.yaml')) writeFileSync('b.yaml', await host.read('b.yaml'));
    // Some file systems wait for the disk when a file is written over.
    rmSync(file, { force: true });
    writeFileSync(file, bytes);
    const read = await readProcedure(file, () => undefined);
    const operator = {
      execute: async () => 0,
      atOnce: () => 1,
      onStep: () => undefined,
      signal: new AbortController().signal,
    };
    return () => runProcedure(read, new Map(), operator);
  },
};
