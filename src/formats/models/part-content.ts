// One part of a model on stage: where its clip puts it, and how it draws its surfaces and shines its light.
import { writeInstance } from '../../geometry/extent.ts';
import { type Geometry, INSTANCE_STRIDE } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import type { Color } from '../../math/color.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Content, Pen, Theme } from '../../scene/content.ts';
import { defaultColor } from '../../scene/material.ts';
import type { Node } from '../../scene/node.ts';
import type { Placed } from '../../scene/placed.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Signal } from '../../time/signal.ts';
import type { PartLight, Skin, Surface } from './data.ts';
import { deformed } from './deform.ts';
import { claimsOn, overallColorOf, painted } from './painting.ts';
import { atRest, type Playback } from './playback.ts';
import type { Rig } from './rig.ts';

/** What only the topmost node of a model has. */
export interface Top {
  readonly playback: Playback;
  /** The axis of the file that is stood upright, if one is. */
  readonly up?: Vec3;
  /** For a part that was picked out, those that were above it, nearest first. */
  readonly above: readonly PartContent[];
}

interface PartFields {
  readonly rig: Rig;
  readonly index: number;
  readonly children: readonly Node[];
  /** The film's own transforms of it, about its origin and along the model's axes. */
  readonly edits: readonly Signal<Mat4>[];
  readonly top?: Top;
}

const partOf = ({ spec: { content } }: Placed): PartContent | undefined =>
  content instanceof PartContent ? content : undefined;

/** A part on stage and the nodes above it, as far as the top of its model. */
const lineOf = byIdentity((placed: Placed): readonly Placed[] => {
  const line = [placed];
  for (let at = placed; at.parent && !partOf(at)?.top; at = at.parent) line.push(at.parent);
  return line;
});

const topOf = (placed: Placed): Placed => lineOf(placed).at(-1) as Placed;

/** The parts of one model on stage, by their indices. Of another model that was hung on it, there are none. */
const partsBelow = byIdentity((top: Placed): ReadonlyMap<number, Placed> => {
  const own = [...top.tree()].filter((placed) => partOf(placed) && topOf(placed) === top);
  return new Map(own.map((placed) => [(partOf(placed) as PartContent).index, placed]));
});

function clipAt(placed: Placed, t: number): [playback: Playback, moment: number] {
  const playback = partOf(topOf(placed))?.top?.playback ?? atRest();
  return [playback, playback.momentAt(t, placed.since)];
}

function shine(pen: Pen, { kind, radiance, angle, penumbra }: PartLight, scale: number): void {
  const backwards = vec.normalize(mat.column(pen.matrix, 2));
  const shadows = pen.look.shadows ?? true;
  // A model that is scaled keeps its lighting, though its lamps are then at other distances.
  const lamp = { position: mat.origin(pen.matrix), radiance: vec.scale(radiance, scale ** 2), shadows };
  if (kind === 'sun') pen.light({ kind, direction: backwards, radiance, shadows });
  else if (kind === 'lamp') pen.light({ kind, ...lamp });
  else pen.light({ kind, ...lamp, direction: vec.scale(backwards, -1), angle, penumbra });
}

const Y_TO_Z = mat.fromAxes(vec.X, vec.Z, [0, -1, 0]);
const Z_TO_Y = mat.fromAxes(vec.X, [0, 0, -1], vec.Y);

export class PartContent implements Content, PartFields {
  readonly kind: string;
  readonly draws: Geometry['kind'] | undefined;
  readonly rig: Rig;
  readonly index: number;
  readonly children: readonly Node[];
  readonly edits: readonly Signal<Mat4>[];
  readonly top: Top | undefined;
  readonly #shapeOf = byIdentity((surface: Surface) =>
    reuseLast((weights: readonly number[], palette?: Float64Array) => deformed(surface, weights, palette)),
  );

  constructor({ rig, index, children, edits, top }: PartFields) {
    this.kind = index === 0 ? 'model' : 'part';
    this.draws = rig.data.parts[index].surfaces[0]?.geometry.kind;
    this.rig = rig;
    this.index = index;
    this.children = children;
    this.edits = edits;
    this.top = top;
  }

  with(changes: Partial<PartFields>): PartContent {
    return new PartContent({ ...this, ...changes });
  }

  /** To its parent in the file, or for the top of a model to the film's axes. */
  matrixAt(t: number, clip: readonly [Playback, number], up: Vec3): Mat4 {
    const local = this.#edited(this.rig.localMatrix(this.index, ...clip), t);
    if (!this.top) return local;
    const whole = this.top.above.reduce((below, part) => mat.multiply(part.matrixAt(t, clip, up), below), local);
    if (!this.top.up || vec.dot(this.top.up, up) === 1) return whole;
    return mat.multiply(up[2] === 1 ? Y_TO_Z : Z_TO_Y, whole);
  }

  place(_values: unknown, up: Vec3, placed: Placed, t: number): Mat4 {
    return this.matrixAt(t, clipAt(placed, t), up);
  }

  defaultColor(theme: Theme): Color {
    const [surface] = this.rig.data.parts[this.index].surfaces;
    const below = surface
      ? undefined
      : this.children.find(({ spec }) => spec.content.children?.length || spec.content.draws);
    return (
      (surface && overallColorOf(surface)) ??
      below?.spec.content.defaultColor?.(theme) ??
      defaultColor(this.draws ?? 'mesh', theme)
    );
  }

  draw(pen: Pen, _values: unknown, t: number): void {
    const { placed, look } = pen;
    const part = this.rig.data.parts[this.index];
    if (part.light && this.rig.hasLights) shine(pen, part.light, mat.largestScale(topOf(placed).worldMatrix(t)));
    if (part.surfaces.length === 0) return;
    const [playback, moment] = clipAt(placed, t);
    const weights = playback.weightsOf(part, this.index, moment);
    const palette = part.skin && this.#palette(part.skin, placed, t);
    const claims = claimsOn(lineOf(placed), t);
    for (const surface of part.surfaces) {
      const shape = surface.influences || surface.targets ? this.#shapeOf(surface)(weights, palette) : surface.geometry;
      const color = look.color ?? defaultColor(shape.kind, pen.theme);
      pen.draw(...painted(surface, shape, look.finish?.texture ? look : { ...look, color }, claims));
    }
  }

  #edited(local: Mat4, t: number): Mat4 {
    if (this.edits.length === 0) return local;
    const edit = this.edits.reduce((matrix, next) => mat.multiply(next.at(t), matrix), mat.IDENTITY);
    const toModel = mat.withOrigin(this.rig.restMatrix(this.rig.parentOf(this.index)), vec.ZERO);
    const fromModel = mat.withOrigin(mat.invert(toModel) ?? mat.IDENTITY, mat.origin(local));
    return [fromModel, edit, toModel, mat.withOrigin(local, vec.ZERO)].reduce(mat.multiply);
  }

  /**
   * For each joint, the matrix that takes bound vertices to this part's coordinates. A joint that the film has moved
   * bends the skin, but this part and those above it move it whole, and so are taken as the file has them.
   */
  #palette({ joints, inverseBinds }: Skin, placed: Placed, t: number): Float64Array {
    const { rig } = this;
    const clip = clipAt(placed, t);
    const onStage = partsBelow(topOf(placed));
    const toWhole = new Map<number, Mat4>([[-1, mat.IDENTITY]]);
    const extend = (index: number, local: Mat4): Mat4 => {
      toWhole.set(index, mat.multiply(matrixOf(rig.parentOf(index)), local));
      return matrixOf(index);
    };
    const matrixOf = (index: number): Mat4 =>
      toWhole.get(index) ?? extend(index, onStage.get(index)?.localMatrix(t) ?? rig.localMatrix(index, ...clip));
    for (const index of rig.lineOf(this.index).reverse()) extend(index, rig.localMatrix(index, ...clip));
    const fromWhole = mat.invert(matrixOf(this.index)) ?? mat.IDENTITY;
    const palette = new Float64Array(INSTANCE_STRIDE * joints.length);
    for (const [i, joint] of joints.entries()) {
      writeInstance(palette, i, [fromWhole, matrixOf(joint), inverseBinds[i]].reduce(mat.multiply));
    }
    return palette;
  }
}
