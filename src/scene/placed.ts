import { asKinoraError, KinoraError } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import type { Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Drive } from '../time/drive.ts';
import type { Signal } from '../time/signal.ts';
import { hasReached, type Timeline } from '../time/timeline.ts';
import type { Handle } from './handle.ts';
import { type Look, PLAIN_FINISH } from './look.ts';
import type { Node, NodeSpec } from './node.ts';
import { Overrides } from './overrides.ts';
import type { Run } from './run.ts';
import type { Setting } from './settings.ts';
import type { Space } from './space.ts';

export interface Placement {
  readonly id: string;
  readonly run: Run;
  readonly space: Space;
  readonly parent?: Placed;
  /** When it comes on stage. */
  readonly since: number;
}

/** A hand that takes hold of a point of a body. Times are those of `timeline`, and points are in the world. */
export interface Grasp {
  readonly timeline: Timeline;
  readonly now: number;
  readonly point: Vec3;
  readonly hand: Signal<Vec3>;
}

/** An error that already says which node it concerns, and when. */
class NodeError extends KinoraError {}

/** One use of a node in one take. Its times are those of the film that added it. */
export class Placed implements Placement {
  readonly id: string;
  readonly run: Run;
  readonly space: Space;
  readonly parent: Placed | undefined;
  readonly since: number;
  readonly spec: NodeSpec;
  readonly children: readonly Placed[];
  /** When it is taken off stage. */
  until = Infinity;
  /** The names from the stage down to it, joined by `/`. Only a named node has one. */
  path: string | undefined;
  /** Set by a simulation that moves it. It gives the matrix to the world, or nothing while the script has the node. */
  mover: ((t: number) => Mat4 | undefined) | undefined;
  /** Set likewise. It ties the body to a hand, and gives the way to let go; or nothing while the script has the node. */
  holder: ((grasp: Grasp) => ((now: number) => void) | undefined) | undefined;
  /** The one that `stage.add` gave, or that picks give. */
  handle: Handle | undefined;
  #overrides: Overrides | undefined;

  constructor(node: Node, { id, run, space, parent, since }: Placement) {
    this.id = id;
    this.run = run;
    this.space = space;
    this.parent = parent;
    this.since = since;
    this.spec = node.spec;
    this.children = node.spec.content.children?.map((child, i) => this.adopt(child, String(i))) ?? [];
  }

  /** Places a node below this one, without making it one of `children`. */
  adopt(node: Node, key: string): Placed {
    return new Placed(node, {
      id: `${this.id}.${key}`,
      run: this.run,
      space: this.space,
      parent: this,
      since: this.since,
    });
  }

  /** Itself and all below it, parents first. */
  *tree(): Generator<Placed> {
    yield this;
    for (const child of this.children) yield* child.tree();
  }

  get overrides(): Overrides {
    this.#overrides ??= new Overrides(this.run.timeline);
    return this.#overrides;
  }

  /** What its handle has made of a property, if anything. */
  override<T>(name: string, t: number): T | undefined {
    return this.#overrides?.at<T>(name, t);
  }

  /** The animations that its handle has played on a property, in order of their start. */
  drives(name: string): readonly Drive<unknown>[] {
    return this.#overrides?.drives(name) ?? [];
  }

  /** The path of the nearest named node, from this one up. */
  get nearestPath(): string | undefined {
    return this.path ?? this.parent?.nearestPath;
  }

  /** What messages call it. */
  get title(): string {
    const { kind } = this.spec.content;
    if (this.path) return `${kind} "${this.path}"`;
    return this.nearestPath ? `${kind} in "${this.nearestPath}"` : kind;
  }

  /** What was thrown while it was being evaluated, with its name and the time. */
  explain(thrown: unknown, t: number): KinoraError {
    if (thrown instanceof NodeError) return thrown;
    const { message, remedy, location } = asKinoraError(thrown, this.spec.site);
    const when = Number(t.toFixed(4));
    return new NodeError(`${this.title} at t = ${when}: ${message}`, { remedy, at: location, cause: thrown });
  }

  isOnStage(t: number): boolean {
    return hasReached(t, this.since) && !hasReached(t, this.until);
  }

  /** Whether it shows, provided that its parent does. */
  isShown(t: number): boolean {
    return this.isOnStage(t) && (this.override<boolean>('visible', t) ?? this.spec.visible?.at(t) ?? true);
  }

  isVisible(t: number): boolean {
    return (this.parent?.isVisible(t) ?? true) && this.isShown(t);
  }

  values(t: number): unknown {
    const values: Record<string, unknown> = {};
    const settings = (this.spec.content.settings ?? {}) as Record<string, Setting<unknown>>;
    for (const name in settings) values[name] = this.override(`setting ${name}`, t) ?? settings[name].signal?.at(t);
    return values;
  }

  properties(t: number): Record<string, unknown> {
    const entries = Object.entries(this.spec.properties ?? {});
    const given = entries.map(([name, value]) => [name, this.override(`property ${name}`, t) ?? value.at(t)]);
    return { ...this.spec.content.report?.(this, t), ...Object.fromEntries(given) };
  }

  /** To its parent's coordinates, as the node itself says. */
  writtenMatrix(t: number, values?: unknown): Mat4 {
    const { content, transforms } = this.spec;
    let matrix = content.place?.(values ?? this.values(t), this.run.up, this, t) ?? mat.IDENTITY;
    for (const transform of transforms) matrix = mat.multiply(transform.at(t), matrix);
    return matrix;
  }

  /** To its parent's coordinates, with what its handle has animated. */
  scriptedMatrix(t: number, values?: unknown): Mat4 {
    let matrix = this.writtenMatrix(t, values);
    if (!this.#overrides) return matrix;
    const [rotation, scale] = [this.override<Quat>('rotation', t), this.override<Vec3>('scale', t)];
    if (rotation || scale) {
      const pose = mat.decompose(matrix);
      matrix = mat.compose({ ...pose, rotation: rotation ?? pose.rotation, scale: scale ?? pose.scale });
    }
    const position = this.override<Vec3>('position', t);
    return position ? mat.withOrigin(matrix, position) : matrix;
  }

  /** To its parent's coordinates, wherever the script or a simulation has taken it. */
  localMatrix(t: number, values?: unknown): Mat4 {
    const world = this.mover?.(t);
    if (!world) return this.scriptedMatrix(t, values);
    const parent = this.parentMatrix(t);
    return parent === mat.IDENTITY ? world : mat.multiply(mat.invert(parent) ?? mat.IDENTITY, world);
  }

  /** From its parent's coordinates to the world. Something pinned is free of its parent's transforms. */
  parentMatrix(t: number): Mat4 {
    return this.parent && !this.spec.pin ? this.parent.worldMatrix(t) : mat.IDENTITY;
  }

  worldMatrix(t: number): Mat4 {
    return mat.multiply(this.parentMatrix(t), this.localMatrix(t));
  }

  /** Its own factor, which multiplies its parent's. */
  opacity(t: number): number {
    return (
      (this.override<number>('opacity', t) ?? this.spec.opacity?.at(t) ?? 1) * (this.override<number>('fade', t) ?? 1)
    );
  }

  /** Its look as the node and those above it say. */
  writtenLook(t: number, inherited: Look = this.parent?.look(t) ?? {}): Look {
    const signals = this.spec.look as Record<string, Signal<unknown>>;
    const look: Record<string, unknown> = { ...inherited };
    for (const name in signals) look[name] = signals[name].at(t);
    return look;
  }

  /** Its look with what its handle has animated. */
  look(t: number, inherited?: Look): Look {
    const look = this.writtenLook(t, inherited);
    if (!this.#overrides) return look;
    const { finish = PLAIN_FINISH } = look;
    return {
      ...look,
      color: this.override('color', t) ?? look.color,
      width: this.override('width', t) ?? look.width,
      finish: {
        ...finish,
        roughness: this.override('roughness', t) ?? finish.roughness,
        metalness: this.override('metalness', t) ?? finish.metalness,
        transmission: this.override('transmission', t) ?? finish.transmission,
        ior: this.override('ior', t) ?? finish.ior,
        emissive: this.override('emissive', t) ?? finish.emissive,
      },
    };
  }

  hasOwnColor(t: number): boolean {
    return this.spec.look.color !== undefined || this.override('color', t) !== undefined;
  }
}
