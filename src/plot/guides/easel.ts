// Draws the guides of a chart once the camera is known, partly in its box and partly in pixels.
import type { Geometry } from '../../geometry/geometry.ts';
import type { Color } from '../../math/color.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import { type Look, PLAIN_FINISH } from '../../scene/look.ts';
import type { Projection } from '../../scene/projection.ts';
import type { Chart } from '../chart.ts';
import { LAYERS } from '../mark.ts';
import { linesThrough } from '../path.ts';
import { type Caption, reachOf, untangled } from './captions.ts';
import { ramp, type Style } from './style.ts';

export interface Paint {
  readonly key: string;
  readonly color?: Color;
  readonly opacity?: number;
  readonly layer?: number;
  readonly look?: Look;
  /** Takes the geometry to the box. */
  readonly matrix?: Mat4;
}

const UNLIT = { ...PLAIN_FINISH, unlit: true };

export class Easel {
  readonly pen: Pen;
  readonly chart: Chart;
  readonly style: Style;
  readonly #projection: Projection;
  readonly #upright: Mat4;
  readonly #toWorld: Mat4;
  readonly #fromWorld: Mat4;
  readonly #captions: { readonly caption: Caption; readonly rank: number }[] = [];

  constructor(
    { pen, chart, style, upright }: Pick<Easel, 'pen' | 'chart' | 'style'> & { upright: Mat4 },
    projection: Projection,
  ) {
    this.pen = pen;
    this.chart = chart;
    this.style = style;
    this.#projection = projection;
    this.#upright = upright;
    this.#toWorld = mat.multiply(pen.matrix, upright);
    this.#fromWorld = mat.invert(this.#toWorld) ?? mat.scaling(vec.ZERO);
  }

  #depthOf(point: Vec3): number {
    return this.#projection.depthOf(mat.transformPoint(this.#toWorld, point));
  }

  isInFront(point: Vec3): boolean {
    return this.#depthOf(point) > 0;
  }

  /** A point of the box in pixels from the view's centre, with Y up. */
  toScreen(point: Vec3): Vec2 {
    const [x, y] = this.#projection.project(mat.transformPoint(this.#toWorld, point));
    return [x - this.pen.size[0] / 2, this.pen.size[1] / 2 - y];
  }

  /** How many pixels a unit of the box covers at a point, in a direction that is square on to the camera. */
  pixelsPerUnit(point: Vec3, direction: Vec3 = vec.X): number {
    const stretch = vec.length(mat.transformDirection(this.#toWorld, direction));
    return stretch * Math.abs(this.#projection.pixelsPerUnit(this.#depthOf(point)));
  }

  /** One of the camera's axes (right, up, backwards), as a unit vector in the box. */
  cameraAxis(axis: number): Vec3 {
    return vec.normalize(mat.transformDirection(this.#fromWorld, mat.column(this.#projection.camera.matrix, axis)));
  }

  /** The unit vector from the middle of the box to the camera. */
  get toCamera(): Vec3 {
    const { projection, matrix } = this.#projection.camera;
    if (projection === 'orthographic') return this.cameraAxis(2);
    return vec.normalize(mat.transformPoint(this.#fromWorld, mat.origin(matrix)));
  }

  /** From the screen's pixels to the plane that faces the camera through a point of the box. */
  screenAt(point: Vec3): Mat4 {
    const [x, y] = this.toScreen(point);
    const billboard = { anchor: mat.transformPoint(this.#toWorld, point), units: 'pixels' } as const;
    return mat.multiply(
      this.#fromWorld,
      this.#projection.worldMatrixOf({ matrix: mat.translation([-x, -y, 0]), billboard }),
    );
  }

  draw(
    geometry: Geometry,
    { key, color = this.style.muted, opacity, layer = LAYERS.frame, look, matrix }: Paint,
  ): void {
    if (opacity === 0) return;
    const own = {
      color,
      width: this.style.lineWidth,
      dash: 'solid',
      edges: false,
      finish: UNLIT,
      shadows: false,
    } as const;
    this.pen.draw(geometry, {
      key,
      opacity,
      matrix: matrix ? mat.multiply(this.#upright, matrix) : this.#upright,
      look: { ...own, layer: (this.pen.look.layer ?? 0) + layer, ...look },
    });
  }

  lines(paths: readonly (readonly Vec3[])[], paint: Paint): void {
    if (paths.length > 0) this.draw(linesThrough(paths), paint);
  }

  /** Half the view's width and height. What is pinned is placed afterwards, and is never cut off. */
  get limits(): Vec2 {
    const [width, height] = this.pen.size;
    return this.pen.isPinned ? [Infinity, Infinity] : [width / 2, height / 2];
  }

  /** Moves a caption into the picture, for as long as its anchor is there. */
  keptInView(caption: Caption): Caption {
    const anchor = this.toScreen(caption.anchor);
    const [x, y] = this.limits.map((limit, axis) => {
      const reach = reachOf(caption, axis === 0 ? [1, 0] : [0, 1]) + 0.2 * this.style.em;
      const room = Math.max(0, limit - reach) + Math.max(0, Math.abs(anchor[axis]) - limit);
      return clamp(caption.centre[axis], -room, room);
    });
    return { ...caption, centre: [x, y] };
  }

  /** Of two captions that meet, that with the higher rank gives way. */
  caption(caption: Caption, rank: number): void {
    if (!this.isInFront(caption.anchor)) return;
    const [across, up] = this.limits.map((limit, axis) => {
      const reach = reachOf(caption, axis === 0 ? [1, 0] : [0, 1]);
      // What is longer than the picture is better cut off than left out.
      return reach > 0.9 * limit ? 1 : ramp(0, 0.15 * this.style.em, limit - reach - Math.abs(caption.centre[axis]));
    });
    this.#captions.push({ caption: { ...caption, opacity: caption.opacity * across * up }, rank });
  }

  drawCaptions(): void {
    const inOrder = this.#captions.toSorted((a, b) => a.rank - b.rank).map(({ caption }) => caption);
    for (const { key, words, anchor, centre, angle, color, opacity, layer = LAYERS.frame } of untangled(inOrder)) {
      const { outline, advance, ascent, descent } = words.typeset;
      const [[x, y], cos, sin] = [this.toScreen(anchor), words.em * Math.cos(angle), words.em * Math.sin(angle)];
      const turned = mat.fromAxes([cos, sin, 0], [-sin, cos, 0], [0, 0, words.em], [centre[0] - x, centre[1] - y, 0]);
      this.pen.draw(outline, {
        key,
        opacity,
        matrix: mat.multiply(turned, mat.translation([-advance / 2, (descent - ascent) / 2, 0])),
        billboard: { anchor: mat.transformPoint(this.#upright, anchor), units: 'pixels' },
        look: { color, layer: (this.pen.look.layer ?? 0) + layer, onTop: this.pen.look.onTop ?? this.chart.isSolid },
      });
    }
  }
}
