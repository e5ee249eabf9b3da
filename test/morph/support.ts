import { expect } from 'vitest';
import { model } from '../../src/formats/index.ts';
import { box, film, time } from '../../src/index.ts';
import { NodeHost } from '../../src/jobs/node-host.ts';
import { morph } from '../../src/morph/index.ts';
import { plannedFor } from '../../src/morph/morpher.ts';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { openTake } from '../../src/scene/open-take.ts';
import { differenceOf, isClosed, travelBetween, trianglesOf, volumeOf } from './measures.ts';

const rasteriser = await Rasteriser.create();

/** A film of one node, from a fixed camera. `make` runs within the build, so it may load files. */
export async function shown(make, folder = '.') {
  const handles = [];
  const build = async (stage) => {
    handles.push(stage.add(await make()));
    stage.camera({ at: [2.8, 2.3, 4], lookAt: [0, 0.3, 0] });
  };
  const take = await openTake(film({ duration: 1, size: [200, 160] }, build), { host: new NodeHost(folder) });
  const items = (t) => take.at(t).views[0].items;
  return {
    take,
    items,
    triangles: (t) => trianglesOf(items(t)),
    picture: (t) => rasteriser.drawRgba(take.at(t)).slice(),
    explain: () => items(0) && plannedFor(handles[0].placed).plan.explain(),
  };
}

/** A morph whose amount is the time. */
export const between = (from, to, options = {}) => shown(() => morph(from, to, time, options));

/** All that a morph must show: its ends, no NaN, short steps from each of `steps`, and solids that stay solid. */
export async function expectSound(from, to, { folder = '.', steps = [0.3, 0.7], options = {} } = {}) {
  const it = await shown(async () => morph(await from(), await to(), time, options), folder);
  for (const [make, end, near] of [
    [from, 0, 0.001],
    [to, 1, 0.999],
  ]) {
    const own = (await shown(make, folder)).picture(0);
    expect(differenceOf(it.picture(end), own), `at ${end}`).toBe(0);
    expect(differenceOf(it.picture(near), own), `at ${near}`).toBeLessThan(1);
  }
  for (const t of steps)
    expect(travelBetween(it.triangles(t), it.triangles(t + 0.005)), `travel at ${t}`).toBeLessThan(0.02);
  const [first, middle, last] = [0, 0.5, 1].map(it.triangles);
  expect(middle.length > 0 && middle.every(Number.isFinite)).toBe(true);
  expect(it.items(0.5).every(({ material }) => material.opacity === 1)).toBe(true);
  if (first.length > 0 && isClosed(first) && isClosed(last)) {
    expect(isClosed(middle)).toBe(true);
    expect(Math.abs(volumeOf(middle))).toBeGreaterThan(
      0.5 * Math.min(...[first, last].map((it) => Math.abs(volumeOf(it)))),
    );
  }
  return it;
}

/** RenderMan's seven, standing up. */
export const QUADRICS = Object.fromEntries(
  [
    'Sphere 1 -1 1 360',
    'Cone 1.5 1 360',
    'Cylinder 0.8 -1 1 360',
    'Hyperboloid 1 0 -1 0 1 1 360',
    'Paraboloid 1 0 1.5 360',
    'Disk 0 1 360',
    'Torus 1 0.3 0 360 360',
  ].map((request) => [`${request.split(' ')[0]}.rib`, `Rotate -90 1 0 0\n${request}\n`]),
);

/** Makers of the seven, from a folder that holds them, and of a box. */
export const PLAIN_SHAPES = {
  ...Object.fromEntries(Object.keys(QUADRICS).map((name) => [name.slice(0, -4), () => model(name)])),
  box: () => box({ size: 1.6 }),
};

/** Every pair of some names, taking turns at being the source. */
export const pairsOf = (names) =>
  names.flatMap((a, i) => names.slice(0, i).map((b, j) => ((i + j) % 2 ? [a, b] : [b, a])));

/** Where `field` changes from a side's own mesh and back, and where other methods change sides. */
export const HARDEST_STEPS = [0.0475, 0.4975, 0.9475];
