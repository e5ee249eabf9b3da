import * as mat from '../../math/mat4.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Camera } from '../../scene/frame.ts';
import { meanMatrix } from '../blend/weights.ts';

/** The power that is most like the sRGB curve. */
const SRGB = { gain: 1, gamma: 2.2 } as const;
/** A window's height over its distance, below which perspective cannot be told from none. */
const LEAST_SPREAD = 0.002;

/** The same view, with its window at the depth of a point, if that is ahead. */
export function focusedOn(camera: Camera, point: Vec3): Camera {
  const { matrix, screen, shift, projection } = camera;
  const distance = vec.dot(vec.sub(mat.origin(matrix), point), mat.column(matrix, 2));
  if (!(distance > 0)) return camera;
  const factor = distance / screen.distance;
  const size = projection === 'perspective' ? screen.size * factor : screen.size;
  return { ...camera, screen: { distance, size }, shift: [shift[0] * factor, shift[1] * factor] };
}

/** It swings about the middle of its window, so that what both cameras look at stays in the picture. */
export function cameraBetween(a: Camera, b: Camera, amount: number): Camera {
  const between = (pick: (camera: Camera) => number): number => mix(pick(a), pick(b), amount);
  const lead = amount < 0.5 ? a : b;
  const size = between(({ screen }) => screen.size);
  const isOneKind = a.projection === b.projection;
  const spread = between(({ projection, screen }) =>
    projection === 'perspective' ? screen.size / screen.distance : 0,
  );
  const distance = isOneKind ? between(({ screen }) => screen.distance) : size / Math.max(spread, LEAST_SPREAD);
  const windows = [a, b].map(({ matrix, screen }) => mat.multiply(matrix, mat.translation([0, 0, -screen.distance])));
  // Of two ways to expose, each has become the other's nearest likeness by half way.
  const exposed = a.exposure && b.exposure ? amount : a.exposure ? 2 * amount : 2 * amount - 1;
  const exposure = (name: 'gain' | 'gamma'): number =>
    mix((a.exposure ?? SRGB)[name], (b.exposure ?? SRGB)[name], exposed);
  const focus = between((it) => (it.lens?.focus ?? it.screen.distance) - it.screen.distance) + distance;
  return {
    ...lead,
    matrix: mat.multiply(meanMatrix(windows, [1 - amount, amount]), mat.translation([0, 0, distance])),
    projection: isOneKind ? a.projection : 'perspective',
    screen: { distance, size },
    shift: [between(({ shift }) => shift[0]), between(({ shift }) => shift[1])],
    clip:
      isOneKind && a.clip && b.clip
        ? [mix(a.clip[0], b.clip[0], amount), mix(a.clip[1], b.clip[1], amount)]
        : undefined,
    unit: between(({ unit = 1 }) => unit),
    stretch: (a.stretch ?? b.stretch) && between(({ stretch = 1 }) => stretch),
    exposure: lead.exposure && { gain: exposure('gain'), gamma: exposure('gamma') },
    lens: (a.lens ?? b.lens) && { aperture: between(({ lens }) => lens?.aperture ?? 0), focus },
  };
}
