import type { BlobElement, BlobField } from '../../geometry/blobs.ts';
import { checkList, checkNumber, checkPositive, checkVec3 } from '../../math/check.ts';
import type { Color } from '../../math/color.ts';
import { type ColorLike, checkColor } from '../../math/css-color.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import { lift, type Signal, type Varying } from '../../time/signal.ts';
import { type Place, pointOf } from '../camera.ts';
import { type Node, nodeOf } from '../node.ts';
import { readSettings, settingsSignal } from '../settings.ts';
import { detailOfBlobs, drawDetailed } from './detail.ts';

/** One element of `blobs`. */
export interface BlobOptions {
  /** Its middle: the origin unless given. */
  readonly at?: Place;
  /** Makes it a rod from `at` to here. */
  readonly to?: Place;
  /** Its radius when it is alone: 1 unless given. It draws others to it from twice as far. */
  readonly radius?: Varying<number>;
  /** 1 unless given. A negative one dents the others. */
  readonly strength?: Varying<number>;
  readonly color?: Varying<ColorLike>;
}

interface BlobValues {
  readonly at: Vec3;
  readonly to?: Vec3;
  readonly radius: number;
  readonly strength: number;
  readonly color?: Color;
}

/** A long rod's field falls as (1 - r²)^3.5, so its surface lies at this share of its reach. */
const ROD_SHARE = Math.sqrt(1 - 0.75 ** (3 / 3.5));

function readBlob(what: string, value: unknown): Signal<BlobValues> {
  const options = value as BlobOptions;
  const rules = {
    at: [checkVec3, vec.ZERO],
    to: [checkVec3],
    radius: [checkPositive, 1],
    strength: [checkNumber, 1],
    color: [checkColor],
  } as const;
  const given = Array.isArray(value)
    ? { at: value }
    : { ...options, at: pointOf(options?.at), to: pointOf(options?.to) };
  return settingsSignal(readSettings<BlobValues>(what, given, rules));
}

function fieldOf(all: readonly BlobValues[], plain: Color): BlobField {
  const isColored = all.some(({ color }) => color);
  const operands = all.map(({ at, to, radius, strength, color }): BlobField => {
    const shape: Pick<BlobElement, 'matrix' | 'segment'> = to
      ? { matrix: mat.IDENTITY, segment: { from: at, to, radius: radius / ROD_SHARE } }
      : { matrix: mat.withOrigin(mat.scaling(vec.scale(vec.ONE, 2 * radius)), at) };
    const element: BlobElement = {
      kind: 'element',
      ...shape,
      color: isColored ? (color ?? plain).toLinear() : undefined,
    };
    return strength === 1 ? element : { kind: 'multiply', operands: [element, { kind: 'constant', value: strength }] };
  });
  return { kind: 'add', operands };
}

/** Balls and rods that melt into each other as they come close. A bare point stands for `{ at: point }`. */
export function blobs(elements: readonly (BlobOptions | Vec3)[]): Node {
  const values = lift((...all: BlobValues[]) => all)(...checkList(readBlob, 1)('blobs', elements));
  const fieldFor = reuseLast(fieldOf);
  return nodeOf({
    kind: 'blobs',
    draw: (pen, _, t) => drawDetailed(pen, detailOfBlobs(fieldFor(values.at(t), pen.look.color ?? pen.theme.surface))),
  });
}
