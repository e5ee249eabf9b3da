import { UNIT_CUBE, UNIT_SQUARE } from '../../geometry/flats.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { checkNonNegative, mustBe } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Check, Varying } from '../../time/signal.ts';
import { checkFraction, type Finish, PLAIN_FINISH } from '../look.ts';
import { type Node, nodeOf } from '../node.ts';
import { readSettings } from '../settings.ts';
import { type Colors, indexPainter, withCommonColor } from './elements.ts';
import { upright } from './upright.ts';

/** Reads one length for all sides, or one for each. */
function checkSides<T extends Vec2 | Vec3>(count: T['length']): Check<T> {
  return (what, value) => {
    const sides = Array.isArray(value) ? value : Array.from({ length: count }, () => value);
    if (sides.length !== count) throw mustBe(what, `one number, or ${count}`, value);
    return sides.map((side) => checkNonNegative(what, side)) as unknown as T;
  };
}

/** The options of `box`. */
export interface BoxOptions {
  /** One length, or those along X, Y and Z: 1 unless given. */
  readonly size?: Varying<number | Vec3>;
  /** Colours for the faces towards +X, -X, +Y, -Y, +Z and -Z. */
  readonly faceColor?: Colors<number>;
}

/** A box about the origin. */
export function box(options: BoxOptions = {}): Node {
  const settings = readSettings<{ size: Vec3 }>('box', options, { size: [checkSides<Vec3>(3), 1] }, ['faceColor']);
  const paint = indexPainter('box: faceColor', options.faceColor);
  const cubeIn = reuseLast((colors?: Float32Array): Mesh => {
    if (!colors) return UNIT_CUBE;
    return {
      ...UNIT_CUBE,
      faceColors: Float32Array.from(Array.from({ length: 12 }, (_, i) => vec.read(colors, i >> 1)).flat()),
    };
  });
  const node = nodeOf({
    kind: 'box',
    settings,
    draw: (pen, { size }, t) => pen.draw(cubeIn(paint(t, 6)), { matrix: mat.scaling(size) }),
  });
  return withCommonColor(node, options.faceColor);
}

/** The options of `plane`. */
export interface PlaneOptions {
  /** One length, or its width and depth: 1 unless given. */
  readonly size?: Varying<number | Vec2>;
}

/** A glossy floor would glare wherever a light lies ahead of the camera. */
const MATT: Finish = { ...PLAIN_FINISH, roughness: 0.95 };

/** A level rectangle about the origin, facing up. */
export function plane(options: PlaneOptions = {}): Node {
  return nodeOf({
    kind: 'plane',
    settings: readSettings<{ size: Vec2 }>('plane', options, { size: [checkSides<Vec2>(2), 1] }),
    defaultColor: ({ background, ink }) => background.mix(ink, 0.3),
    draw(pen, { size }) {
      pen.draw(UNIT_SQUARE, {
        matrix: upright([size[0], 1, size[1]], pen.up),
        look: { finish: pen.look.finish ?? MATT },
      });
    },
  });
}

/** The options of `shadowPlane`. */
export interface ShadowPlaneOptions {
  /** Unless given, it reaches well beyond the scene. */
  readonly size?: Varying<number | Vec2>;
  /** How dark its shadows are, from 0 to 1: 0.45 unless given. */
  readonly darkness?: Varying<number>;
}

/** A level floor that is unseen but for the shadows that fall on it. The automatic camera ignores it. */
export function shadowPlane(options: ShadowPlaneOptions = {}): Node {
  const rules = { size: [checkSides<Vec2>(2)], darkness: [checkFraction, 0.45] } as const;
  return nodeOf({
    kind: 'shadowPlane',
    settings: readSettings<{ size?: Vec2; darkness: number }>('shadowPlane', options, rules),
    draw(pen, { size, darkness }) {
      pen.withCamera(({ camera }) => {
        const reach = 20 * (vec.distance(mat.origin(camera.matrix), mat.origin(pen.matrix)) + camera.screen.size);
        const [width, depth] = size ?? [reach, reach];
        const material = { shadowOnly: true, shadows: true, style: undefined, edges: undefined };
        pen.draw(UNIT_SQUARE, { matrix: upright([width, 1, depth], pen.up), opacity: darkness, material });
      });
    },
  });
}
