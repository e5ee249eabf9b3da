// The parts of the player that need no browser.
import { resolve } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { film, sphere, surface } from '../../src/index.ts';
import { answerer } from '../../src/jobs/page/answerer.ts';
import { joinPath } from '../../src/jobs/page/asking-host.ts';
import { pack, unpack } from '../../src/jobs/page/pack.ts';
import * as mat from '../../src/math/mat4.ts';
import * as vec from '../../src/math/vec3.ts';
import { load } from '../../src/node.ts';
import { FrameReceiver, FrameSender } from '../../src/player/session/frame-post.ts';
import { NO_ORBIT, orbited, panned, turned } from '../../src/player/viewport/orbit.ts';
import type { Camera } from '../../src/scene/frame.ts';
import { Projection } from '../../src/scene/projection.ts';
import { folderWith } from '../support/folder.ts';

test('packed data comes back as it was', () => {
  const data = fc.oneof(
    fc.anything({ withMap: true }),
    fc.array(fc.oneof(fc.float64Array(), fc.uint8Array(), fc.uint32Array())),
  );
  fc.assert(
    fc.property(data, (value) => void expect(unpack(pack(value))).toEqual(value)),
    { seed: 1 },
  );
  const shared = { bytes: new Uint8Array(1000) };
  const [first, second] = unpack(pack([shared, shared])) as object[];
  expect(first).toBe(second);
  expect(() => unpack(pack(shared).slice(0, 9))).toThrow('cut short');
});

test('paths are joined as Node joins them', () => {
  const path = fc
    .array(fc.constantFrom('a', 'b c', '.', '..'), { minLength: 1, maxLength: 5 })
    .map((names) => names.join('/'));
  const root = '/1/2/3/4/5/6/7/8/9/10/11';
  fc.assert(
    fc.property(path, path, (a, b) => resolve(root, joinPath(a, b)) === resolve(root, a, b)),
    { seed: 1 },
  );
});

test('a Frame crosses threads whole, and what did not change is not sent again', async () => {
  const take = await load(
    film((stage) =>
      stage.add(
        sphere().move((t) => [t, 0, 0]),
        surface((u, v, t) => [u, t * u, v], { steps: [8, 8] }),
      ),
    ),
  );
  const [sender, receiver] = [new FrameSender(), new FrameReceiver()];
  const parcels = [1, 2, 3].map((t) => structuredClone(sender.wrap(take.at(t))));
  const frames = parcels.map((parcel) => receiver.unwrap(parcel));
  expect(frames[2]).toEqual(take.at(3));
  expect(frames[2].views[0].items[0].geometry).toBe(frames[0].views[0].items[0].geometry);
  expect(parcels[2].fresh.length).toBeLessThan(parcels[0].fresh.length);
  expect(parcels[2].dropped.length).toBe(parcels[2].fresh.length);
});

test.each([1, -1])('the scene follows a drag, in a world of handedness %i', (handedness) => {
  const matrix = mat.multiply(mat.lookAt([1, 2, 6], vec.ZERO, vec.Y), mat.scaling([handedness, 1, 1]));
  const camera: Camera = {
    matrix,
    projection: 'perspective',
    screen: { distance: Math.sqrt(41), size: 4 },
    shift: [0, 0],
  };
  const seen = (orbit: typeof NO_ORBIT, point: vec.Vec3) =>
    new Projection(orbited(camera, orbit, vec.Y), [100, 100]).project(point);
  const near = vec.scale([1, 2, 6], 0.2);
  const swung = turned(NO_ORBIT, [0.1, 0.05], camera, vec.Y);
  expect(seen(swung, vec.ZERO).slice(0, 2)).toEqual([expect.closeTo(50), expect.closeTo(50)]);
  expect(Math.min(...seen(swung, near).slice(0, 2))).toBeGreaterThan(52);
  expect(seen(panned(swung, [0.1, 0.2], camera, vec.Y), vec.ZERO).slice(0, 2)).toEqual([
    expect.closeTo(60),
    expect.closeTo(70),
  ]);
  expect(orbited(camera, turned(NO_ORBIT, [0, 9], camera, vec.Y), vec.Y).matrix[5]).toBeGreaterThan(0);
});

test('a refusal covers what a script imports, and a failure names its line', async () => {
  const folder = folderWith({ 'in/a.ts': "import '../b.ts';", 'b.ts': '', 'in/bad.ts': '\nlet = = 1' });
  const allow = (path: string) => {
    if (!path.startsWith(folder.path('in'))) throw new Error('Outside.');
  };
  const ask = answerer(folder.path('in'), { allow });
  for (const kind of ['read', 'image', 'list', 'script'] as const) {
    expect(await ask({ kind, path: '../b.ts' })).toMatchObject({ problem: { message: 'Outside.' } });
  }
  expect(await ask({ kind: 'script', path: 'a.ts' })).toMatchObject({ problem: { message: 'Outside.' } });
  expect(await ask({ kind: 'script', path: 'bad.ts' })).toMatchObject({
    problem: { location: { file: 'bad.ts', line: 2 } },
  });
});
