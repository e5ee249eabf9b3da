// Draws the parts of a file's scenes.
import { byIdentity } from '../../geometry/memo.ts';
import { Color } from '../../math/color.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import type { Material } from '../../scene/frame.ts';
import type { Finish as LookFinish } from '../../scene/look.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { difference, intersection, union } from '../../scene/shapes/booleans.ts';
import { OPACITY_RAMP } from '../images.ts';
import { inverseOf, matrixAt } from '../placement.ts';
import type { Shape } from '../primitives/shape.ts';
import { type Extras, type Finish, type Part, type Scene, type Solid, type Surface, tripleOf } from '../scene.ts';
import { sizeOf } from './camera.ts';
import { Lighting } from './lights.ts';
import { programsOf } from './programs.ts';
import { Recent } from './recent.ts';
import { type Drawer, drawerOf } from './shapes.ts';
import { formulasOf, lookOf, shaderCallsOf } from './surfaces.ts';

/** A scene at a time of its shutter. */
export interface Moment {
  readonly scene: Scene;
  readonly time: number;
}

/** Where a part is drawn. */
export interface Spot extends Moment {
  /** From the file's world to the coordinates of the node that draws. */
  readonly toNode: Mat4;
  /** The user has given the node a colour, or a material, which replaces the file's. */
  readonly isRecolored?: boolean;
  readonly isRefinished?: boolean;
  readonly isInSolid?: boolean;
}

const COMBINATIONS = { union, intersection, difference } as const;

export const lightingOf: (scene: Scene) => Lighting = byIdentity((scene) => new Lighting(scene));

/** It is black unless an imager says otherwise. */
export function backgroundOf({ options: { imager } }: Scene): Color {
  if (imager?.name !== 'background' || imager.compiled) return new Color(0, 0, 0);
  const name = ['background', 'bgcolor', 'color'].find((it) => imager.values.has(it));
  return new Color(...tripleOf(imager, name ?? '', vec.ONE));
}

function hasColors(shape: Shape): boolean {
  if (shape.kind === 'ready')
    return !!shape.instances?.colors || ('colors' in shape.geometry && !!shape.geometry.colors);
  if (shape.kind === 'patches') return !!shape.patches[0].colors;
  if (shape.kind === 'blobs') return shape.hasColors;
  return !!(shape.kind === 'cage' ? shape.cage : shape.strands).colors;
}

/** One opacity in place of three, with the colour that then adds as much light as RenderMan's Os × Cs. */
function veiled(color: vec.Vec3 | undefined, [red, green, blue]: vec.Vec3): { color?: vec.Vec3; opacity: number } {
  if (red === green && green === blue) return { color, opacity: red };
  const [r, g, b] = color ?? vec.ONE;
  const light: vec.Vec3 = [r * red, g * green, b * blue];
  const opacity = Math.min(1, Math.max((red + green + blue) / 3, ...light));
  return { color: color && vec.scale(light, 1 / opacity), opacity };
}

/** Lengths in the file's pixels, in those of the picture that is being drawn. */
function scaled(extras: Extras, factor: number): Extras {
  const { width, dash, edges } = extras;
  if (width === undefined && !edges) return extras;
  return {
    ...extras,
    ...(width !== undefined && { width: width * factor }),
    dash: dash?.map((length) => length * factor),
    edges: edges && { ...edges, width: edges.width * factor },
  };
}

export class Painter {
  /** Whether the lights, and the formulas, are those of another film. */
  readonly #isModel: boolean;
  readonly #drawers = new Recent<Shape, Drawer>();
  readonly #solids = new Recent<Solid, { node: Node; spot: Spot }>();
  readonly #styles = byIdentity((scene: Scene) => byIdentity((finish: Finish) => this.#styleOf(finish, scene)));

  constructor(isModel: boolean) {
    this.#isModel = isModel;
  }

  draw(pen: Pen, parts: readonly Part[], spot: Spot, prefix = ''): void {
    for (const [index, part] of parts.entries()) {
      const key = prefix + index;
      if ('shape' in part) this.#drawSurface(pen, part, spot, key);
      else if (part.operation === 'primitive') this.draw(pen, part.parts, spot, `${key}.`);
      else if (part.parts.length > 0) this.#drawSolid(pen, part, spot, key);
    }
  }

  #styleOf(finish: Finish, scene: Scene): { look: LookFinish; material: Partial<Material> } {
    const look = lookOf(finish.shaders.Surface);
    const common = { ...(finish.shadows ? {} : { castsNoShadow: true }), shaders: shaderCallsOf(finish) };
    if (this.#isModel) return { look, material: common };
    const unlitBy = lightingOf(scene).missedBy(finish.lights);
    if (!finish.isMatte) return { look, material: { ...common, ...formulasOf(finish, scene), unlitBy } };
    // It hides what is behind it, and shows the background in its own place.
    const { r, g, b } = backgroundOf(scene);
    const { gain, gamma } = scene.options.exposure;
    return { look, material: { unlit: true, color: vec.scale([r ** gamma, g ** gamma, b ** gamma], 1 / (gain || 1)) } };
  }

  #drawSurface(pen: Pen, surface: Surface, spot: Spot, key: string): void {
    const { finish, color: given = this.#isModel ? undefined : vec.ONE } = surface;
    const shape = surface.deform?.(spot.time) ?? surface.shape;
    const programs = finish.isMatte || spot.isRefinished ? undefined : programsOf(surface, shape, spot);
    const veil = programs?.opacity ? 1 : shape.opacity;
    const { color, opacity } = veil === undefined ? veiled(given, finish.opacity) : { color: given, opacity: veil };
    const { look, material } = this.#styles(spot.scene)(finish);
    const oneSided = (finish.isOneSided && !spot.isInSolid) || undefined;
    const keepsColor = color && !spot.isRecolored && !hasColors(shape);
    const keepsFinish = !spot.isRefinished && finish.shaders.Surface;
    const extras = scaled(finish.extras, this.#isModel ? 1 : pen.size[1] / sizeOf(spot.scene.options)[1]);
    const stroke = {
      key,
      matrix: mat.multiply(spot.toNode, matrixAt(surface.placement, spot.time)),
      opacity: opacity === 'varies' ? 1 : opacity,
      look: keepsFinish ? { finish: look } : undefined,
      material: {
        ...(keepsColor && { color }),
        ...material,
        ...extras,
        ...(opacity === 'varies' && { texture: OPACITY_RAMP }),
        ...(programs && { programs }),
        oneSided,
      },
    };
    this.#drawers.get(shape, spot.scene, drawerOf)(pen, stroke, !!(oneSided || programs) && finish.isReversed);
  }

  /** A solid is combined in its own coordinates, so that moving it as a whole costs nothing. */
  #drawSolid(pen: Pen, solid: Solid, spot: Spot, key: string): void {
    const matrix = matrixAt(solid.placement, spot.time);
    const inside = { ...spot, toNode: inverseOf(matrix), isInSolid: true };
    const made = this.#solids.get(solid, spot.scene, () => {
      const operandOf = (part: Part): Node =>
        nodeOf({ kind: 'solid', draw: (inner) => this.draw(inner, [part], made.spot) });
      const combine = COMBINATIONS[solid.operation as keyof typeof COMBINATIONS];
      return { node: combine(solid.parts.map(operandOf)), spot: inside };
    });
    made.spot = inside;
    pen.node(made.node.transform(mat.multiply(spot.toNode, mat.invert(matrix) ? matrix : mat.IDENTITY)), key);
  }
}
