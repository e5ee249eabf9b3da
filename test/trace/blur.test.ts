import { film, plane } from 'kinora';
import { describe, expect, it } from 'vitest';
import * as mat from '../../src/math/mat4.ts';
import { framesOfExposure } from '../../src/render/trace/exposure.ts';
import type { Frame, Item, Size } from '../../src/scene/frame.ts';
import { openTake } from '../../src/scene/open-take.ts';
import { cameraAt, flatCamera, frameOf, plain, rectangle, WHITE } from '../raster/frames.ts';
import { measure } from './tracing.ts';

const size: Size = [64, 8];
const BAR = rectangle(10, -9, 20, 99);
const shown = (item: Item, camera = flatCamera(size)): Frame => frameOf([item], { camera }, { size });
const shift = (x: number) => mat.translation([x, 0, 0]);

describe('a streak', () => {
  const WAYS: Record<string, (t: number) => Frame> = {
    'a matrix': (t) => shown(plain(BAR, WHITE, {}, { matrix: shift(40 * t) })),
    vertices: (t) => shown(plain(rectangle(10 + 40 * t, -9, 20 + 40 * t, 99), WHITE)),
    'an instance': (t) =>
      shown(
        plain(
          BAR,
          WHITE,
          {},
          { instances: { count: 1, matrices: Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 40 * t, 0, 0) } },
        ),
      ),
    'the camera': (t) =>
      shown(plain(BAR, WHITE), { ...flatCamera(size), matrix: mat.multiply(shift(-40 * t), flatCamera(size).matrix) }),
  };

  it.each(Object.entries(WAYS))('of what %s moves is as bright as the time that it spends there', (_, frameAt) => {
    const { column } = measure(framesOfExposure(frameAt, 0, 1));
    for (let x = 0; x < 64; x++) {
      const covered = Math.max(0, Math.min(x + 0.5 - 10, 10, 60 - x - 0.5));
      expect(Math.abs(column(x) - covered / 40)).toBeLessThan(0.012);
    }
  });

  it("follows the film's own time, not a line between its frames", async () => {
    const take = await openTake(
      film({ size, background: 'black', duration: 2 }, (stage) => {
        stage.camera({ at: [32, 10, 0], lookAt: [32, 0, 0], up: [0, 0, -1], height: 8 });
        stage.add(
          plane({ size: [200, 99] })
            .color('white')
            .material({ unlit: true })
            .move((t) => [60 * t * t - 100, 0, 0]),
        );
      }),
    );
    const { column } = measure(framesOfExposure((t) => take.at(t), 0, 1));
    for (const x of [8, 20, 40, 55]) expect(Math.abs(column(x) - (1 - Math.sqrt((x + 0.5) / 60)))).toBeLessThan(0.015);
  });

  it('is one Frame where nothing moves', () => {
    expect(framesOfExposure(() => shown(plain(BAR, WHITE)), 0, 1)).toHaveLength(1);
  });
});

it('blurs an edge by the circle of confusion of a thin lens', () => {
  const [aperture, focus] = [2, 10];
  const camera = cameraAt([0, 0, 0], [0, 0, -10], { screen: { distance: 10, size: 0.25 }, lens: { aperture, focus } });
  const edgeAt = (depth: number) => measure(shown(plain(rectangle(0, -99, 99, 99, -depth), WHITE), camera)).column;
  const sharp = edgeAt(focus);
  expect([sharp(31), sharp(32)]).toEqual([expect.closeTo(0, 2), expect.closeTo(1, 2)]);
  const [blurred, radius] = [edgeAt(20), ((aperture / 2) * (1 - focus / 20) * 8) / 0.25];
  for (let x = 10; x < 54; x++) {
    const chord = Math.max(-1, Math.min(1, (32 - x - 0.5) / radius));
    expect(Math.abs(blurred(x) - (Math.acos(chord) - chord * Math.sqrt(1 - chord * chord)) / Math.PI)).toBeLessThan(
      0.025,
    );
  }
});
