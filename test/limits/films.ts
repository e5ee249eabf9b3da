import * as kinora from 'kinora';
import { accommodation, ansur } from 'kinora/human';
import { lattice, morphPictures } from 'kinora/morph';
import { cloth, flock, massPoints, particles, soft } from 'kinora/physics';
import { axes, contours, heatmap, histogram, isosurface, scatter, streamlines, vectorField } from 'kinora/plot';
import { readTable } from '../../src/formats/data/read-table.ts';
import { readSurvey } from '../../src/human/population/survey.ts';
import { LIMITS } from '../../src/scene/limits.ts';
import { Score } from '../../src/time/score.ts';
import { open } from '../text/support.ts';
import { type Excesses, listOf, lowered } from './support.ts';

const { box, film, group, sphere } = kinora;
const shown = async (node: () => kinora.Node) => (await open((stage) => stage.add(node()), { duration: 1 })).at(1);
const PIXEL = { width: 1, height: 1, pixels: new Uint8Array(4) };
const flat = (x: number, y: number) => [y, x] as const;
const solid = (x: number, y: number, z: number) => [y, x, z] as const;

export const FILMS: Excesses = {
  'pixels along a side': (most) => film({ size: [most + 1, 1] }, () => {}),
  'frames a second': (most) => film({ fps: most + 1 }, () => {}),
  'seconds of a film': (most) => film({ duration: most + 1 }, () => {}),
  'nodes on stage': lowered(LIMITS, 'nodes', (most) => shown(() => group(...listOf(most, () => box())))),
  cues(most) {
    const score = new Score();
    score.cues.length = most;
    score.record({} as never);
  },
  'groups within groups': (most) => listOf(most + 1, () => 0).reduce((inner) => group(inner), box()),
  'films or subscripts within each other'() {
    const endless = film(async (stage) => void (await stage.run(endless)));
    return open((stage) => stage.run(endless));
  },
  'repeats of a film that is run': (most) =>
    open((stage) =>
      stage.run(
        film({ duration: 1 }, () => {}),
        { repeat: most + 1 },
      ),
    ),
  'vertices of a shape': (most) => kinora.curve((s) => [s, 0, 0], { steps: most + 1 }),
  'copies in `instances`': (most) => shown(() => kinora.instances(box(), { count: most + 1 })),
  'degree of `nurbs`': (most) =>
    shown(() => kinora.nurbs({ points: listOf(40, (u) => listOf(40, (v) => [u, v, 0])), degree: most + 1 })),
  'steps of a `lathe`': (most) =>
    kinora.lathe(
      [
        [1, 0],
        [1, 1],
      ],
      { steps: most + 1 },
    ),
  '`exposures` that are kept': (most) => kinora.exposures(box(), { every: 1, keep: most + 1 }),
  'characters in a text': (most) => shown(() => kinora.text('a'.repeat(most + 1))),
  'keys of one Bézier curve': (most) =>
    kinora.keys(
      listOf(most + 1, (i) => [i, i]),
      { curve: 'bezier' },
    ),
  'joints in a chain': (most) => kinora.jointChain(listOf(most + 1, () => ({ link: [1, 0, 0] }))),
  'numbers in a stiff system': (most) =>
    open(() => kinora.ode({ initial: listOf(most + 1, () => 0), rate: (y) => y, method: 'stiff' }).at(1)),
  'unknown numbers in one cycle of constraints': (most) =>
    open((stage) => {
      const [a, b] = [0, 1].map(() => kinora.variable(listOf(most / 2 + 1, () => 1)));
      const ones = listOf(most / 2 + 1, () => 1);
      stage.assert([kinora.equal(kinora.add(a, b), ones), kinora.equal(kinora.sub(a, b), ones)]);
      stage.watch('a', a);
    }).then((take) => take.sample(0)),

  "numbers in a plot's column": (most) => scatter(new Uint8Array(most + 1), []),
  '`steps` of a field in a plane': (most) => heatmap((x, y) => x * y, { steps: most + 1 }),
  '`steps` of a field in space': (most) => isosurface((x, y, z) => x * y * z, { steps: most + 1 }),
  '`count` of a `vectorField` in a plane': (most) => vectorField(flat, { count: most + 1 }),
  '`count` of a `vectorField` in space': (most) => vectorField(solid, { count: most + 1 }),
  '`count` of `streamlines` in a plane': (most) => streamlines(flat, { count: most + 1 }),
  '`count` of `streamlines` in space': (most) => streamlines(solid, { count: most + 1 }),
  'ticks on an axis': (most) => shown(() => axes({ x: { ticks: most + 1 } })),
  'contour levels': (most) => contours((x, y) => x * y, { levels: most + 1 }),
  'bins of a histogram': (most) => histogram([1, 2], { bins: most + 1 }),
  'particles of one source': (most) => shown(() => particles({ rate: 1000 * most })),
  'points in `massPoints`': (most) => shown(() => massPoints({ at: Array(most + 1).fill([0, 0, 0]) })),
  'birds in a flock': (most) => flock({ count: most + 1 }),
  'steps across a cloth': (most) => cloth({ steps: most + 1 }),
  'steps across a soft body': (most) => soft(sphere(), { steps: most + 1 }),
  'points along a side of a `lattice`': (most) => lattice(box(), { counts: most + 1 }),
  'landmarks of `morphPictures`': (most) =>
    morphPictures(PIXEL, PIXEL, 0.5, {
      landmarks: listOf(most + 1, (i) => [
        [i / 1e3, 0],
        [0, i / 1e3],
      ]),
    }),
  'people in a survey': (most) =>
    readSurvey(readTable(Buffer.from(`stature\n${'1700\n'.repeat(most + 1)}`), 'a.csv'), 'a.csv'),
  'people drawn at once': (most) => ansur.draw(most + 1),
  'reaches in a study': (most) =>
    accommodation(ansur.draw(1000), { targets: listOf(most / 1000 + 1, (i) => [i, 1, 0]) }),
};
