// One moment of a film, as one end of a morph between whole scenes.
import { byIdentity } from '../../geometry/memo.ts';
import * as box from '../../math/bounds.ts';
import { Color, linearToSrgb } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Camera, Frame, Item, Light } from '../../scene/frame.ts';
import { transformItem } from '../../scene/pen.ts';
import { transformLight } from '../blend/lights.ts';
import { cheapest } from '../matching/assignment.ts';
import { boundsOfParts, floorOf, partsOf } from '../parts.ts';
import { SYMMETRIES } from '../surfaces/frames.ts';

export interface Still {
  readonly items: readonly Item[];
  /** In pixels from the picture's centre. */
  readonly overlay: readonly Item[];
  readonly lights: readonly Light[];
  readonly camera: Camera;
  readonly background: Color;
}

/** Scenes whose sizes differ by more than this are taken to be in different units. */
const LIKE_SIZES = 8;

/** Of what it shows, without its floor. */
export function boundsOfStill({ items }: Still): box.Bounds {
  const parts = partsOf(items);
  const floor = floorOf(parts);
  return boundsOfParts(parts.filter((part) => part !== floor));
}

/** Of several views, it takes the one that holds most. */
export function stillOf({ views, overlay, background }: Frame): Still {
  const view = views.reduce((best, it) => (it.items.length > best.items.length ? it : best));
  const [r, g, b] = background.color.map(linearToSrgb);
  // What is displaced will be displaced again when it is drawn.
  const items = view.items.map(({ undisplaced, ...item }) => ({ ...item, geometry: undisplaced ?? item.geometry }));
  return { ...view, items, overlay: [...view.overlay, ...overlay], background: new Color(r, g, b, background.opacity) };
}

/**
 * Gives the same pictures, of a world that has been brought to another's handedness and units, since neither can blend.
 * With `mayTurn`, it is also stood up as that one is. `model` is the moment of it that decides how.
 */
export function bringerTo(guide: Still, model: Still, mayTurn: boolean): (still: Still) => Still {
  const { camera } = model;
  const hand = Math.sign(mat.determinant(guide.camera.matrix) * mat.determinant(camera.matrix));
  const unlikeness = (turn: mat.Mat4): number => {
    const along = (i: number): number =>
      vec.dot(mat.transformDirection(turn, mat.column(camera.matrix, i)), mat.column(guide.camera.matrix, i));
    return -along(0) - 2 * along(1) - along(2);
  };
  const turns = hand < 0 || mayTurn ? SYMMETRIES.filter((turn) => mat.determinant(turn) === hand) : [];
  const turn = cheapest(turns, unlikeness) ?? mat.IDENTITY;
  const ratio = box.diagonal(boundsOfStill(guide)) / box.diagonal(boundsOfStill(model));
  const k = ratio > 0 && ratio < Infinity && Math.max(ratio, 1 / ratio) > LIKE_SIZES ? ratio : 1;
  return byIdentity((still: Still) => turnedAndScaled(still, turn, k));
}

function turnedAndScaled(still: Still, turn: mat.Mat4, k: number): Still {
  const { camera } = still;
  const matrix = mat.multiply(turn, mat.scaling([k, k, k]));
  const relit = (light: Light): Light =>
    'position' in light ? { ...light, radiance: vec.scale(light.radiance, k * k) } : light;
  return {
    ...still,
    items: still.items.map((item) => transformItem(item, matrix)),
    lights: still.lights.map((light) => relit(transformLight(light, matrix))),
    camera: {
      ...camera,
      matrix: mat.withOrigin(mat.multiply(turn, camera.matrix), mat.transformPoint(matrix, mat.origin(camera.matrix))),
      screen: { distance: k * camera.screen.distance, size: k * camera.screen.size },
      shift: [k * camera.shift[0], k * camera.shift[1]],
      unit: k * (camera.unit ?? 1),
      clip: camera.clip && [k * camera.clip[0], k * camera.clip[1]],
      lens: camera.lens && { aperture: k * camera.lens.aperture, focus: k * camera.lens.focus },
    },
  };
}
