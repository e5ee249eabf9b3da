// Evaluates placed nodes at one time, and turns what their content draws into a Frame's items.

import { localBounds } from '../geometry/extent.ts';
import type { Geometry } from '../geometry/geometry.ts';
import { hasColors } from '../geometry/geometry.ts';
import { byIdentity } from '../geometry/memo.ts';
import { leadingPart } from '../geometry/polyline.ts';
import type { Bounds } from '../math/bounds.ts';
import * as box from '../math/bounds.ts';
import type { Color } from '../math/color.ts';
import { problem } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import { clamp } from '../math/scalar.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Padding, Pen, Stroke, Theme } from './content.ts';
import { timesAcross } from './film-times.ts';
import type { Item, Light, Size } from './frame.ts';
import type { Handle } from './handle.ts';
import type { Look } from './look.ts';
import { defaultColor, hasShaders, materialOf, rebound } from './material.ts';
import type { Node } from './node.ts';
import type { Placed } from './placed.ts';
import type { Projection } from './projection.ts';
import type { BoundShader } from './shaders.ts';
import { Sheet } from './sheet.ts';
import { WHITE } from './theme.ts';

/** What all the nodes of a view share at one time. */
export interface Surroundings {
  readonly theme: Theme;
  readonly size: Size;
  readonly sceneSize: () => number | undefined;
  readonly isFraming?: boolean;
  /** Takes a pinned node out of the scene. Without it, such nodes are left out. */
  readonly pin?: (placed: Placed, t: number, from: Inheritance) => void;
}

/** What a node gets from its parent. */
export interface Inheritance {
  readonly sheet: Sheet;
  readonly surroundings: Surroundings;
  readonly matrix: Mat4;
  readonly look: Look;
  readonly opacity: number;
  readonly progress: number;
  readonly isPinned: boolean;
  /** Within the nodes that some content draws as its own: that content's matrix, in which its shaders work. */
  readonly shaderSpace?: Mat4;
}

export function topLevel(sheet: Sheet, surroundings: Surroundings): Inheritance {
  return { sheet, surroundings, matrix: mat.IDENTITY, look: {}, opacity: 1, progress: 1, isPinned: false };
}

/** Draws a node if it shows. */
export function visit(placed: Placed, t: number, from: Inheritance): void {
  try {
    if (!placed.isShown(t)) return;
    if (placed.spec.pin && !from.isPinned) from.surroundings.pin?.(placed, t, from);
    else drawNode(placed, t, from);
  } catch (thrown) {
    throw placed.explain(thrown, t);
  }
}

/** Draws a node and what shows below it, whether it shows itself or not. */
export function drawNode(placed: Placed, t: number, from: Inheritance): void {
  const { content } = placed.spec;
  const values = placed.values(t);
  const state: Inheritance = {
    ...from,
    matrix: mat.multiply(from.matrix, placed.localMatrix(t, values)),
    look: placed.look(t, from.look),
    ...(from.shaderSpace && hasShaders(placed.spec.look) && { shaderSpace: undefined }),
    opacity: from.opacity * clamp(placed.opacity(t), 0, 1),
    progress: from.progress * clamp(placed.override<number>('progress', t) ?? 1, 0, 1),
  };
  from.sheet.kinds.add(content.kind);
  content.draw?.(new NodePen(placed, t, state), values, t);
  for (const child of placed.children) visit(child, t, state);
}

/** An item in a node's coordinates, in those that `matrix` leads to. A billboard keeps facing the camera. */
export function transformItem(item: Item, matrix: Mat4): Item {
  const { billboard } = item;
  if (!billboard) return { ...item, matrix: mat.multiply(matrix, item.matrix) };
  const factor = billboard.units === 'world' ? mat.largestScale(matrix) : 1;
  return {
    ...item,
    matrix: mat.multiply(mat.scaling([factor, factor, factor]), item.matrix),
    billboard: { ...billboard, anchor: mat.transformPoint(matrix, billboard.anchor) },
  };
}

const withoutColors = byIdentity(
  (geometry: Geometry) => ({ ...geometry, colors: undefined, faceColors: undefined }) as Geometry,
);

/** How many pixels one of an item's own units covers, where it is nearest to the camera. */
function pixelsPerUnitOf(item: Item, local: Bounds, projection: Projection): number {
  const matrix = projection.worldMatrixOf(item);
  const bounds = box.transform(local, matrix);
  const nearest = Math.min(...box.corners(bounds).map((corner) => projection.depthOf(corner)));
  return projection.pixelsPerUnit(Math.max(nearest, box.diagonal(bounds) / 4)) * mat.largestScale(matrix);
}

class NodePen implements Pen {
  readonly placed: Placed;
  readonly #t: number;
  readonly #state: Inheritance;
  #strokes = 0;
  #writesItself = false;

  constructor(placed: Placed, t: number, state: Inheritance) {
    this.placed = placed;
    this.#t = t;
    this.#state = state;
  }

  get matrix(): Mat4 {
    return this.#state.matrix;
  }

  get look(): Look {
    return this.#state.look;
  }

  get theme(): Theme {
    return this.#state.surroundings.theme;
  }

  get size(): Size {
    return this.#state.surroundings.size;
  }

  get pixelScale(): number {
    return this.placed.run.production.pixelScale;
  }

  get isPinned(): boolean {
    return this.#state.isPinned;
  }

  get isFraming(): boolean {
    return this.#state.surroundings.isFraming ?? false;
  }

  get up(): Vec3 {
    return this.placed.run.up;
  }

  get progress(): number {
    this.#writesItself = true;
    return this.#state.progress;
  }

  get since(): number {
    return this.placed.since;
  }

  get sceneSize(): number | undefined {
    return this.isPinned ? undefined : this.#state.surroundings.sceneSize();
  }

  get filmTimes(): readonly number[] {
    const { since, until, run } = this.placed;
    return timesAcross(since, Math.min(until, run.duration));
  }

  draw(geometry: Geometry, stroke: Stroke = {}): void {
    const key = stroke.key ?? String(this.#strokes++);
    const { sheet, progress } = this.#state;
    const item = this.#itemOf(geometry, stroke, key);
    const index = sheet.items.push(item) - 1;
    if (stroke.unbounded) sheet.unbounded.add(item);
    // Cameras frame the whole of a line that is still being written.
    if (progress < 1 && item.geometry !== geometry)
      this.reserve(box.transform(localBounds(geometry), stroke.matrix ?? mat.IDENTITY));
    const { refine } = stroke;
    if (!refine) return;
    const local = stroke.whole ?? localBounds(geometry);
    if (box.isEmpty(local)) return;
    this.withCamera((projection) => {
      sheet.items[index] = this.#itemOf(refine(pixelsPerUnitOf(item, local, projection)), stroke, key);
    });
  }

  #itemOf(given: Geometry, stroke: Stroke, key: string): Item {
    const { matrix = mat.IDENTITY, instances, billboard } = stroke;
    const look = stroke.look ? { ...this.look, ...stroke.look } : this.look;
    const progress = this.#writesItself ? 1 : this.#state.progress;
    // Colours of vertices and faces count as the node's own: a group's gives way to them, and a later call replaces them.
    let geometry = hasColors(given) && this.placed.hasOwnColor(this.#t) ? withoutColors(given) : given;
    const color = hasColors(geometry) || instances?.colors ? WHITE : (look.color ?? this.#defaultColor(geometry, look));
    let opacity = this.#state.opacity * (stroke.opacity ?? 1);
    if (geometry.kind !== 'lines') opacity *= progress;
    else if (progress < 1) geometry = leadingPart(geometry, progress);
    const material = {
      ...materialOf(geometry.kind, look, {
        color,
        opacity,
        pixelScale: this.pixelScale,
        matrix: instances ? undefined : this.#inShaderSpace(matrix),
      }),
      ...stroke.material,
    };
    const { id, nearestPath: name } = this.placed;
    const item = transformItem(
      { id: `${id}:${key}`, name, geometry, matrix, material, instances, billboard },
      this.matrix,
    );
    return look.pickable === false ? { ...item, touch: 'none' } : item;
  }

  #inShaderSpace(matrix: Mat4): Mat4 {
    const back = this.#state.shaderSpace && mat.invert(this.#state.shaderSpace);
    return back ? mat.multiply(back, mat.multiply(this.matrix, matrix)) : matrix;
  }

  #defaultColor(geometry: Geometry, look: Look): Color {
    if (look.finish?.texture) return WHITE;
    return this.placed.spec.content.defaultColor?.(this.theme) ?? defaultColor(geometry.kind, this.theme);
  }

  light(light: Light): void {
    const dimmed = this.#state.opacity * this.#state.progress;
    const [r, g, b] = light.radiance;
    this.#state.sheet.lights.push({ ...light, radiance: [r * dimmed, g * dimmed, b * dimmed] });
  }

  imager(shader: BoundShader): void {
    this.#state.sheet.imager = shader;
  }

  /** What a node drawn by the content inherits. */
  get #forChildren(): Inheritance {
    const state = this.#writesItself ? { ...this.#state, progress: 1 } : this.#state;
    return hasShaders(state.look) ? { ...state, shaderSpace: state.shaderSpace ?? state.matrix } : state;
  }

  node(node: Node, key: string): void {
    visit(this.placed.adopt(node, key), this.#t, this.#forChildren);
  }

  collect(subject: Node | Handle, key: string, t: number = this.#t): Item[] {
    const from = this.#aside();
    if ('placed' in subject) {
      const { placed } = subject;
      const own = this.placed.run.timeline.convert(t, placed.run.timeline);
      visit(placed, own, { ...from, matrix: placed.parentMatrix(own), look: placed.parent?.look(own) ?? {} });
    } else visit(this.placed.adopt(subject, key), t, from);
    return from.sheet.items;
  }

  gather(node: Node, key: string, { t = this.#t, standsIn = false } = {}): Sheet {
    const [from, top] = [this.#aside(), this.placed.adopt(node, key)];
    const name = (placed: Placed, above: readonly string[]): void => {
      const path = placed.spec.name === undefined ? above : [...above, placed.spec.name];
      placed.path = path.join('/');
      for (const child of placed.children) name(child, path);
    };
    name(top, []);
    visit(top, t, from);
    if (standsIn) for (const kind of from.sheet.kinds) this.#state.sheet.kinds.add(kind);
    return from.sheet;
  }

  /** What a child inherits that is drawn on a sheet of its own. */
  #aside(): Inheritance {
    const surroundings = { ...this.#state.surroundings, pin: undefined };
    const shaderSpace = hasShaders(this.look) ? mat.IDENTITY : undefined;
    return { ...this.#forChildren, sheet: new Sheet(), surroundings, matrix: mat.IDENTITY, shaderSpace };
  }

  item(given: Item): void {
    const isShaded = given.material.programs && !given.instances;
    const item = isShaded
      ? { ...given, material: rebound(given.material, this.look, this.#inShaderSpace(given.matrix)) }
      : given;
    this.#state.sheet.items.push(transformItem(item, this.matrix));
  }

  reserve(bounds: Bounds, padding?: Padding): void {
    this.#state.sheet.reserved.push({ bounds: box.transform(bounds, this.matrix), padding });
  }

  withCamera(draw: (projection: Projection) => void): void {
    this.#state.sheet.whenCameraIsKnown((projection) => {
      try {
        draw(projection);
      } catch (thrown) {
        throw this.placed.explain(thrown, this.#t);
      }
    });
  }

  fact<T>(key: string, compute: () => T): T {
    return this.placed.run.timeline.score.fact(`${this.placed.id} ${key}`, compute);
  }

  warn(message: string, remedy?: string): void {
    const { id, title, run, spec } = this.placed;
    run.timeline.score.warn(`${id} ${message}`, () => problem(`${title}: ${message}`, { remedy, at: spec.site }));
  }
}
