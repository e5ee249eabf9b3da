import { describe, expect, it } from 'vitest';
import { panoramaOf } from '../../src/formats/environment/environment.ts';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import type { Item, Light, Material, Size } from '../../src/scene/frame.ts';
import { glassOpacity } from '../../src/scene/frame-defaults.ts';
import {
  BLACK,
  cameraAt,
  flatCamera,
  floor,
  frameOf,
  lit,
  placed,
  plain,
  rectangle,
  SPHERE,
  WHITE,
} from '../raster/frames.ts';
import { MATTE, mean, measure } from './tracing.ts';

const { PI } = Math;
const EVEN: Light = { kind: 'ambient', radiance: [PI, PI, PI] };
const glass = (ior: number, transmission = 1) => ({
  glass: { ior, transmission },
  opacity: glassOpacity({ ior, transmission }),
});
const flat = (items: Item[], lights: Light[], size: Size = [48, 16], color = BLACK) =>
  frameOf(items, { camera: flatCamera(size), lights }, { size, background: { color, opacity: 1 } });
const WALL = rectangle(-1e4, -1e4, 1e4, 1e4);

function environment(value: (x: number, y: number) => number, [width, height] = [32, 16]): Light {
  const pixels = Float32Array.from({ length: 3 * width * height }, (_, i) =>
    value(Math.floor(i / 3) % width, Math.floor(i / 3 / width)),
  );
  const map = panoramaOf({ width, height, pixels });
  const radiance = map.mean.map((part) => PI * part) as unknown as Vec3;
  return { kind: 'ambient', radiance, environment: { map, axes: mat.IDENTITY, backdrop: true } };
}

describe('a white furnace', () => {
  const MATERIALS: Record<string, Partial<Material>> = {
    'matt paint': { roughness: 1 },
    'glossy paint': { roughness: 0.3 },
    'polished paint': { roughness: 0 },
    'rough metal': { roughness: 0.8, metalness: 1 },
    'half metal': { roughness: 0.4, metalness: 0.5 },
    mirror: { roughness: 0, metalness: 1 },
    glass: { roughness: 0, ...glass(1.5) },
    'frosted glass': { roughness: 0.4, ...glass(1.5) },
    'milky glass': { roughness: 0.2, ...glass(1.33, 0.5) },
    'see-through paint': { opacity: 0.5 },
    "RenderMan's matte": MATTE,
  };
  const furnace = (material: Partial<Material>, light: Light) => {
    const items = [-1, 1].map((x) => lit(SPHERE, material, placed([x, 0, 0], 1)));
    const view = { camera: cameraAt([0, 2, 4]), lights: [light] };
    return frameOf([...items, lit(floor(3, -1), material)], view, {
      size: [32, 24],
      background: { color: WHITE, opacity: 1 },
    });
  };

  it.each(Object.entries(MATERIALS))('hides %s, which neither loses energy nor gains it', (_, material) => {
    for (const bounces of [0, 1, 4]) {
      const values = measure(furnace(material, EVEN), { bounces, samples: 32 }).channel();
      expect(Math.abs(mean(values) - 1)).toBeLessThan(0.003);
      expect(Math.max(...values.map((value) => Math.abs(value - 1)))).toBeLessThan(0.01);
    }
  });

  it.each(Object.entries(MATERIALS))('hides %s when it is a panorama', (_, material) => {
    const values = measure(
      furnace(
        material,
        environment(() => 1),
      ),
      { samples: 32 },
    ).channel();
    expect(Math.abs(mean(values) - 1)).toBeLessThan(0.01);
  });
});

describe('direct light', () => {
  it.each([0, 6])('from a lamp %d across falls off with the cosine and the square of the distance', (size) => {
    const lamp: Light = { kind: 'lamp', position: [8, 8, 20], radiance: [600, 600, 600], shadows: true, size };
    const { at } = measure(flat([lit(WALL, MATTE)], [lamp]));
    for (const x of [8, 20, 40]) {
      const distance = Math.hypot(x + 0.5 - 8, 0.5, 20);
      expect(at(x, 8) / ((600 * 20) / distance ** 3 / PI)).toBeCloseTo(1, 2);
    }
  });

  it('from many lamps, of which one is tried for a shadow, adds up', () => {
    const suns = Array.from({ length: 12 }, (_, i): Light => {
      const direction: Vec3 = [i < 4 ? 0.6 : -0.6, 0, 0.8];
      return { kind: 'sun', direction, radiance: [0.2, 0.2, 0.2], shadows: true, size: 0 };
    });
    const blind = plain(rectangle(60, -1e3, 1e3, 1e3, 100), BLACK);
    expect(measure(flat([lit(WALL, MATTE), blind], suns), { bounces: 0 }).column(20)).toBeCloseTo(
      (8 * 0.2 * 0.8) / PI,
      2,
    );
  });

  it("leaves a penumbra that is the area of a disc's segment", () => {
    const [height, size] = [200, 0.16];
    const sun: Light = { kind: 'sun', direction: [0, 0, 1], radiance: [PI, PI, PI], shadows: true, size };
    const frame = flat([lit(WALL, MATTE), plain(rectangle(-1e3, -1e3, 24, 1e3, height), BLACK)], [sun]);
    const [view] = frame.views;
    const clipped = { ...frame, views: [{ ...view, camera: { ...view.camera, clip: [1, 1e3] as const } }] };
    for (const denoise of [false, true]) {
      const { column } = measure(clipped, { denoise });
      for (let x = 0; x < 48; x++) {
        const chord = Math.max(-1, Math.min(1, (24 - x - 0.5) / (height * Math.tan(size / 2))));
        expect(Math.abs(column(x) - (Math.acos(chord) - chord * Math.sqrt(1 - chord * chord)) / PI)).toBeLessThan(0.02);
      }
    }
  });

  it('is tinted by glass, and dimmed by what is see-through', () => {
    const sun: Light = { kind: 'sun', direction: [0.6, 0, 0.8], radiance: [PI, PI, PI], shadows: true };
    const under = (material: Partial<Material>) =>
      measure(flat([lit(WALL, MATTE), lit(rectangle(60, -99, 200, 99, 100), material)], [sun]), { bounces: 0 });
    expect(under({ opacity: 0.25 }).at(20, 8)).toBeCloseTo(0.8 * 0.75, 3);
    const { at } = under({ ...glass(1.5), color: [1, 0.5, 0] });
    expect([at(20, 8, 1) / at(20, 8, 0), at(20, 8, 2)]).toEqual([expect.closeTo(0.5, 3), 0]);
  });
});

describe('indirect light', () => {
  it('fills a closed room by the geometric series of its albedo', () => {
    const lamp: Light = {
      kind: 'lamp',
      position: [0, 0, 0],
      radiance: [4 * PI, 4 * PI, 4 * PI],
      shadows: true,
      size: 0,
    };
    const room = lit(SPHERE, { ...MATTE, color: [0.5, 0.5, 0.5] }, placed([0, 0, 0], 2));
    const frame = frameOf([room], { camera: cameraAt([0, 0, 1]), lights: [lamp] }, { size: [16, 16] });
    for (const bounces of [0, 1, 2, 8])
      expect(mean(measure(frame, { bounces }).channel())).toBeCloseTo(1 - 0.5 ** (bounces + 1), 2);
  });

  it('comes from a glowing ball as its solid angle says', () => {
    const ball = plain(SPHERE, WHITE, {}, placed([24, 8, 20], 10));
    const truth = mean(Array.from({ length: 16 }, (_, y) => (100 * 20) / Math.hypot(16.5, y - 7.5, 20) ** 3));
    for (const denoise of [false, true]) {
      const { column } = measure(flat([lit(WALL, MATTE), ball], []), { samples: 256, denoise });
      expect(Math.abs(column(40) / truth - 1)).toBeLessThan(0.03);
    }
  });

  it('finds a small sun in a panorama', () => {
    const sky = environment((x, y) => (x === 24 && y === 4 ? 100 : 0));
    const [top, bottom] = [4, 5].map((row) => (PI * row) / 16);
    const upward = ((2 * PI) / 32) * ((Math.sin(bottom) ** 2 - Math.sin(top) ** 2) / 2);
    const frame = frameOf([lit(floor(100), MATTE)], { camera: cameraAt([0, 5, 1]), lights: [sky] }, { size: [16, 16] });
    for (const value of measure(frame, { samples: 16 }).channel())
      expect(value / ((100 * upward) / PI)).toBeCloseTo(1, 1);
  });
});

describe('mirrors and glass', () => {
  it('show what Snell and Fresnel say', () => {
    // A ball of index 2 brings rays near its axis to a focus on its far side, and so turns what is behind it over.
    const backdrop = [
      plain(rectangle(-1e3, -1e3, 24, 1e3, -200), [1, 0, 0]),
      plain(rectangle(24, -1e3, 1e3, 1e3, -200), [0, 1, 0]),
    ];
    const ball = lit(SPHERE, { roughness: 0, ...glass(2) }, placed([24, 8, 0], 40));
    const { at } = measure(flat([...backdrop, ball], []), { bounces: 0 });
    const passed = (1 - 1 / 9) ** 2;
    expect(at(20, 8, 1)).toBeCloseTo(passed, 1);
    expect(at(27, 8, 0)).toBeCloseTo(passed, 1);
    expect(at(20, 8, 0)).toBeLessThan(0.02);
  });

  it('reflect what is behind the camera, even with no bounces', () => {
    const mirror = lit(floor(50), { roughness: 0, metalness: 1 });
    const frame = frameOf(
      [mirror, plain(floor(500, 20), [0.2, 0.4, 0.6])],
      { camera: cameraAt([0, 5, 1]) },
      { size: [8, 8] },
    );
    expect(measure(frame, { bounces: 0 }).at(4, 4, 1)).toBeCloseTo(0.4, 2);
  });
});
