// WebGL, in real Chromium, against the rasteriser.
import { expect, test } from 'vitest';
import * as k from '../../src/index.ts';
import { IDENTITY } from '../../src/math/mat4.ts';
import { load } from '../../src/node.ts';
import { inLook, type ViewportLook } from '../../src/player/viewport/develop.ts';
import { Rasteriser } from '../../src/render/raster/rasteriser.ts';
import { lineFrame } from '../../src/render/vector/line-frame.ts';
import type { Frame, Image } from '../../src/scene/frame.ts';
import { ROOT } from '../support/cli.ts';
import { coverage } from '../support/pictures.ts';
import { disagreement, webglPainter } from './harness.ts';

const rasteriser = await Rasteriser.create();

async function judge() {
  const paint = await webglPainter();
  return async (name: string, frame: Frame, size: readonly [number, number], look: ViewportLook = {}) => {
    const picture = await paint(frame, size, look);
    const { style } = look;
    const seen = inLook(frame, look, 0);
    const options = { size: [picture.width, picture.height] as const, style: style === 'lines' ? undefined : style };
    const { mean, worstBlock } = disagreement(
      picture,
      rasteriser.drawRgba(style === 'lines' ? lineFrame(seen) : seen, options),
    );
    expect.soft(coverage(picture), name).toBeGreaterThan(0.01);
    expect.soft(mean, `${name}: the mean`).toBeLessThan(2);
    expect.soft(worstBlock, `${name}: the worst block`).toBeLessThan(15);
  };
}

const frameOf = async (build: (stage: k.Stage) => unknown): Promise<Frame> =>
  (await load(k.film({ size: [640, 360] }, build))).at(0);

const CHEQUERS: Image = {
  width: 16,
  height: 16,
  pixels: Uint8Array.from({ length: 1024 }, (_, at) => {
    const [x, y] = [(at >> 2) % 16, at >> 6];
    return at % 4 === 3 ? 255 : ((x >> 2) + (y >> 2)) % 2 ? [250, 16 * x, 16 * y][at % 4] : 30;
  }),
};

/** Every kind of item, in units of `unit`, a long way from the origin. */
function everything(stage: k.Stage, unit = 1): void {
  const far = (x: number, y: number, z: number): k.Vec3 => [(x + 1e5) * unit, y * unit, z * unit];
  stage.camera({ at: far(1, 3, 7), lookAt: far(0, 0.5, 0) });
  const helix = (s: number): k.Vec3 => [Math.cos(s) / 2, s / 12, Math.sin(s) / 2];
  const all = k.group(
    k.plane({ size: 7 }),
    k.box().material({ texture: CHEQUERS }).move([-2, 0.5, 0]),
    k.sphere({ radius: 0.6 }).color('gold').material({ metalness: 1, roughness: 0.3 }).move([-0.6, 0.6, -1]),
    k.torus().scale(0.5).color('teal').opacity(0.5).move([0.4, 0.6, 1.5]),
    k
      .curve(helix, { range: [0, 18], width: 5 })
      .color('orange')
      .move([2.2, 0.1, 0]),
    k.line(
      [
        [-3, 0, 2],
        [0, 0, 2.5],
        [3, 1, 2],
      ],
      { width: 4, dash: [14, 10] },
    ),
    k.points(
      Array.from({ length: 20 }, (_, i): k.Vec3 => [i / 5 - 2, 2 + Math.sin(i) / 4, 0]),
      { size: 9 },
    ),
    k.instances(k.cone(), {
      count: 5,
      scale: 0.4,
      position: (i) => [i / 2, 0.2, -1],
      color: (i) => k.hsl(i / 5, 0.8, 0.5),
    }),
    k.label('Label', { at: [-2, 1.3, 0] }),
  );
  stage.add(all.scale(unit).move(far(0, 0, 0)), k.text('Pinned').pin('top-left'));
}

test('wave, swarm and knot', async () => {
  const compare = await judge();
  for (const name of ['wave', 'swarm', 'knot']) {
    await compare(name, (await load(`${ROOT}/bench/scenes/${name}.ts`)).at(1), [960, 540]);
  }
});

test('every kind of item, in every style and stereo mode, from atoms to planets', async () => {
  const compare = await judge();
  const frame = await frameOf(everything);
  for (const style of ['shaded', 'flat', 'wire', 'points', 'lines'] as const)
    await compare(style, frame, [640, 360], { style });
  for (const stereo of ['anaglyph', 'side-by-side', 'over-under', 'right'] as const)
    await compare(stereo, frame, [640, 360], { stereo });
  for (const unit of [1e-10, 1e11])
    await compare(`${unit} m`, await frameOf((stage) => everything(stage, unit)), [640, 360]);
});

test('lamps, spots, parallel views, and views laid on one another', async () => {
  const compare = await judge();
  const ring = k.group(
    k.plane({ size: 8 }).color('white'),
    ...[0, 1, 2, 3, 4].map((i) =>
      k.cylinder({ from: [2, 0, 0], to: [2, 1, 0], radius: 0.2 }).rotate([0, 1, 0], 1.26 * i),
    ),
  );
  const lit = (light: k.Node, camera: k.CameraOptions = {}) =>
    frameOf((stage) => {
      stage.camera({ at: [0, 5, 7], ...camera });
      stage.add(ring, light, k.ambient({ intensity: 0.3 }));
    });
  const lamp = await lit(k.lamp({ at: [0, 1.5, 0], intensity: 15, shadows: true }));
  const sun = await lit(k.sun({ from: [3, 2, 1], shadows: true }), { height: 6 });
  await compare('lamp', lamp, [640, 360]);
  await compare('spot', await lit(k.spot({ at: [4, 4, 0], intensity: 90, shadows: true })), [640, 360]);
  const range = k.box({ size: [400, 1, 400] }).move([0, -0.51, 0]);
  await compare('wide', await lit(k.group(range, k.sun({ from: [3, 2, 1], shadows: true }))), [640, 360]);
  await compare('parallel', sun, [640, 360]);
  const inset = { ...sun.views[0], id: 'inset', rect: [0.55, 0.1, 0.5, 0.5], opacity: 0.7 } as const;
  const added = { ...inset, id: 'added', rect: [-0.1, 0.5, 0.5, 0.5], blend: 'add' } as const;
  await compare(
    'views',
    { ...lamp, views: [...lamp.views, { ...inset, background: { color: [0, 0, 0.3], opacity: 1 } }, added] },
    [640, 360],
  );
});

test('an environment, glass and tinted shadows', async () => {
  const compare = await judge();
  const frame = await frameOf((stage) => {
    stage.camera({ at: [1, 2, 7], lookAt: [0, 0.6, 0] });
    stage.add(
      k.sun({ from: [2, 3, -1], shadows: true }),
      k.plane({ size: 7 }).color('silver'),
      k.sphere({ radius: 0.7 }).move([2, 0.7, -1]).color('gold').material({ metalness: 1, roughness: 0.2 }),
      k.sphere({ radius: 0.7 }).move([0.5, 0.7, 1]).color('skyblue').material({ transmission: 1, roughness: 0.1 }),
      k.box().move([-1.5, 1, 0]).color('red').opacity(0.5),
    );
  });
  const pixels = Float32Array.from({ length: 3 * 32 * 16 }, (_, at) => 0.4 + 0.3 * Math.sin((at % 96) / 5 + (at % 3)));
  const map = { width: 32, height: 16, pixels, mean: [0.4, 0.4, 0.4] } as const;
  const sky = { kind: 'ambient', radiance: [1, 1, 1], environment: { map, axes: IDENTITY, backdrop: true } } as const;
  const [view] = frame.views;
  await compare('environment', { ...frame, views: [{ ...view, lights: [...view.lights, sky] }] }, [640, 360]);
});
