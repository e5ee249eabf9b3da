// The plain values from which Frames are made.

import { exactBounds } from '../geometry/extent.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Glass, Item, Light, Material, Size, View } from './frame.ts';

export const PLAIN_MATERIAL: Material = {
  color: vec.ONE,
  opacity: 1,
  roughness: 0.5,
  metalness: 0,
  emissive: vec.ZERO,
  unlit: false,
  width: 1,
  shadows: true,
  shadowOnly: false,
  layer: 0,
  onTop: false,
};

/** How opaque glass is drawn by a back end that cannot bend light. */
export function glassOpacity(glass: Glass | undefined): number {
  return 1 - 0.75 * (glass?.transmission ?? 0);
}

/** A view that fills the picture, and leaves what is below it to be seen. */
export const CLEAR_VIEW: Pick<View, 'rect' | 'overlay' | 'background' | 'opacity' | 'blend' | 'channels'> = {
  rect: [0, 0, 1, 1],
  overlay: [],
  background: { color: vec.ZERO, opacity: 0 },
  opacity: 1,
  blend: 'over',
  channels: [true, true, true],
};

/** Key, fill and rim lights that travel with a camera, so that whatever it sees is well lit. */
export function automaticLights(camera: Mat4): Light[] {
  const sun = (from: Vec3, radiance: Vec3): Light => ({
    kind: 'sun',
    direction: vec.normalize(mat.transformDirection(camera, from)),
    radiance,
    shadows: false,
  });
  return [
    sun([-0.55, 0.8, 0.65], [2.3, 2.24, 2.14]),
    sun([0.9, -0.05, 0.45], [0.5, 0.55, 0.65]),
    sun([0.75, 0.7, -0.55], [0.75, 0.8, 0.9]),
    {
      kind: 'ambient',
      radiance: [0.62, 0.63, 0.67],
      sky: vec.normalize(mat.transformDirection(camera, [-0.35, 1, 0.3])),
    },
  ];
}

/** An overlay as an ordinary orthographic view, of which one unit is one pixel. */
export function overlayView(items: readonly Item[], size: Size): View {
  const nearest = items.reduce((most, item) => Math.max(most, exactBounds(item.geometry, item.matrix)[1][2]), 0);
  const distance = nearest + 2 * size[1];
  const matrix = mat.translation([0, 0, distance]);
  return {
    ...CLEAR_VIEW,
    id: 'overlay',
    camera: { matrix, projection: 'orthographic', screen: { distance, size: size[1] }, shift: [0, 0] },
    lights: automaticLights(matrix),
    items,
  };
}
