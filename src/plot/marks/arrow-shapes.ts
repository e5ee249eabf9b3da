// Many arrows at once: flat ones as filled paths, solid ones as copies of a cylinder and a cone.
import { INSTANCE_STRIDE, type Instances, type Outline } from '../../geometry/geometry.ts';
import type { Color } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { UNIT_SOLIDS } from '../../scene/shapes/solids.ts';
import { reuseLast } from '../../time/reuse.ts';
import { type ColorScale, colorsOf } from '../color-scale.ts';
import { LAYERS, type Sketch } from '../mark.ts';
import { arrowhead, type Polygon, regionOf } from '../polygons.ts';
import { fractionAlong } from '../scale.ts';

export interface Arrow {
  readonly tip: Vec3;
  /** A unit vector. */
  readonly direction: Vec3;
  /** Of the whole, and of its head. They are equal for a head alone. */
  readonly length: number;
  readonly head: number;
  /** What its colour shows. */
  readonly value: number;
}

/** A flat region has one colour, so arrows are sorted into this many. */
const SHADES = 32;
/** In lengths of the head. */
const SHAFT_RADIUS = 0.1;
const HEAD_RADIUS = 0.34;

function polygonOf({ tip, direction, length, head }: Arrow): Polygon {
  const [point, left, notch, right] = arrowhead(tip, vec.scale(direction, head));
  if (length <= head) return [point, left, notch, right];
  const [tail, aside] = [vec.addScaled(tip, direction, -length), vec.cross(vec.Z, direction)];
  const beside = (place: Vec3, side: number): Vec3 => vec.addScaled(place, aside, side * SHAFT_RADIUS * head);
  return [point, left, beside(notch, 1), beside(tail, 1), beside(tail, -1), beside(notch, -1), right];
}

function regionsOf(arrows: readonly Arrow[], colors?: ColorScale): { region: Outline; color?: Color }[] {
  if (!colors) return [{ region: regionOf(arrows.map(polygonOf)) }];
  const fractionOf = fractionAlong(colors);
  const shades = Array.from({ length: SHADES }, (): Polygon[] => []);
  for (const arrow of arrows) shades[clamp(SHADES * fractionOf(arrow.value), 0, SHADES - 1) | 0].push(polygonOf(arrow));
  return shades.map((polygons, i) => ({ region: regionOf(polygons), color: colors.map.at((i + 0.5) / SHADES) }));
}

/** Copies of a unit solid, each of which `shape` gives a radius, a length, and the distance back from the tip to its end. */
function copiesOf(arrows: readonly Arrow[], colors: ColorScale | undefined, shape: (arrow: Arrow) => Vec3): Instances {
  const matrices = new Float64Array(INSTANCE_STRIDE * arrows.length);
  for (const [i, arrow] of arrows.entries()) {
    const [[radius, length, back], { tip, direction }] = [shape(arrow), arrow];
    const x = vec.scale(vec.perpendicular(direction), radius);
    const middle = vec.addScaled(tip, direction, -back - length / 2);
    matrices.set([...x, ...vec.scale(direction, length), ...vec.cross(x, direction), ...middle], INSTANCE_STRIDE * i);
  }
  const values = arrows.map(({ value }) => value);
  return { count: arrows.length, matrices, colors: colors && colorsOf(values, colors) };
}

function solidsOf(arrows: readonly Arrow[], colors?: ColorScale): Record<'cone' | 'cylinder', Instances> {
  const shafted = arrows.filter(({ length, head }) => length > head);
  return {
    cone: copiesOf(arrows, colors, ({ head }) => [HEAD_RADIUS * head, head, 0]),
    cylinder: copiesOf(shafted, colors, ({ length, head }) => [SHAFT_RADIUS * head, length - head, head]),
  };
}

/** Gives a function that draws the arrows of one mark, in two dimensions or three. */
export function arrowDrawer(dimensions: number): (sketch: Sketch, arrows: readonly Arrow[]) => void {
  const [regions, solids] = [reuseLast(regionsOf), reuseLast(solidsOf)];
  return ({ chart, colors, draw }, arrows) => {
    if (dimensions === 3) {
      for (const key of ['cone', 'cylinder'] as const) {
        const instances = solids(arrows, colors)[key];
        if (instances.count > 0) draw(UNIT_SOLIDS[key], { key, instances });
      }
      return;
    }
    const matrix = mat.translation([0, 0, chart.box[0][2]]);
    for (const [i, { region, color }] of regions(arrows, colors).entries()) {
      if (region.verbs.length > 0)
        draw(region, { key: `arrows ${i}`, matrix, look: color && { color }, layer: LAYERS.dot });
    }
  };
}
