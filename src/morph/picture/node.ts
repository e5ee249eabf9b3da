import { UNIT_SQUARE } from '../../geometry/flats.ts';
import { checkList, checkNumber, checkPositive, mustBe } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, mix } from '../../math/scalar.ts';
import type { Vec2 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Image } from '../../scene/frame.ts';
import { checkImage, PLAIN_FINISH } from '../../scene/look.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { REQUIRED, readSettings } from '../../scene/settings.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Landmark, pictureBetween } from './dissolve.ts';

/** The options of `morphPictures`. */
export interface MorphPicturesOptions {
  /** Each feature's place in the first picture and in the second, as `[x, y]` fractions from the top left. */
  readonly landmarks?: readonly (readonly [from: Vec2, to: Vec2])[];
  /** Its height in the scene: 1 unless given. */
  readonly height?: Varying<number>;
}

const MOST_LANDMARKS = 500;

function checkLandmark(what: string, value: unknown): Landmark {
  const isPlace = (place: unknown): boolean =>
    Array.isArray(place) && place.length === 2 && place.every((x) => typeof x === 'number' && x >= 0 && x <= 1);
  if (Array.isArray(value) && value.length === 2 && value.every(isPlace)) return value as unknown as Landmark;
  throw mustBe(what, 'two places [x, y], in fractions of each picture from 0 to 1', value);
}

/**
 * An upright picture that is `from` at an amount of 0 and `to` at 1. Both are warped so that their landmarks meet, and
 * one dissolves into the other. Its handle can animate `amount`.
 */
export function morphPictures(
  from: Image,
  to: Image,
  amount: Varying<number>,
  options: MorphPicturesOptions = {},
): Node {
  const [first, second] = [checkImage('morphPictures: the source', from), checkImage('morphPictures: the target', to)];
  const settings = {
    ...readSettings<{ amount: number }>('morphPictures', { amount }, { amount: [checkNumber, REQUIRED] }),
    ...readSettings<{ height: number }>('morphPictures', options, { height: [checkPositive, 1] }, ['landmarks']),
  };
  const landmarks = checkList(checkLandmark)('morphPictures: landmarks', options.landmarks ?? []);
  if (landmarks.length > MOST_LANDMARKS)
    throw mustBe('morphPictures: the number of landmarks', `${MOST_LANDMARKS} at most`, landmarks.length);
  const pictureAt = reuseLast((share: number) => pictureBetween(first, second, landmarks, share));
  return nodeOf({
    kind: 'morphPictures',
    settings,
    draw(pen, { amount: given, height }) {
      const share = clamp(given, 0, 1);
      const width = height * mix(first.width / first.height, second.width / second.height, share);
      const matrix = mat.fromAxes([width, 0, 0], vec.cross(vec.X, pen.up), vec.scale(pen.up, -height));
      const finish = { ...(pen.look.finish ?? { ...PLAIN_FINISH, unlit: true }), texture: pictureAt(share) };
      pen.draw(UNIT_SQUARE, { matrix, look: { finish, shadows: pen.look.shadows ?? false } });
    },
  });
}
