import { smoothNormals } from '../../geometry/normals.ts';
import * as box from '../../math/bounds.ts';
import { checkFunction, checkInteger, checkNonNegative, checkVec3 } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Content } from '../../scene/content.ts';
import { checkNode, loadTree, type Node } from '../../scene/node.ts';
import type { Placed } from '../../scene/placed.ts';
import { readSettings } from '../../scene/settings.ts';
import type { Varying } from '../../time/signal.ts';
import type { Touches } from '../contacts/contacts.ts';
import { boundsOf, surfacesOf } from '../contacts/pieces.ts';
import { EARTHS_GRAVITY } from '../forces/gravity.ts';
import { type BodyOptions, finished } from '../nodes/bodies.ts';
import { CONTACT_OPTIONS, readSurface } from '../nodes/options.ts';
import { Lattice, MODULUS } from './lattice.ts';
import { type Blueprint, Network, pictureOf } from './network.ts';
import { skinOf } from './skin.ts';

/** The options of `soft`. */
export interface SoftOptions extends Omit<BodyOptions, 'scripted'> {
  /** Young's modulus, in pascals. Unless given, it wobbles like jelly under its own weight. */
  readonly stiffness?: Varying<number>;
  /** How soon its wobbling dies away: 1 unless given. */
  readonly damping?: Varying<number>;
  /** Cells along its longest side: 5 unless given. */
  readonly steps?: number;
  /** Whether its script holds a point of it, given in the shape's own coordinates. */
  readonly pinned?: (point: Vec3) => boolean;
}

interface Volume extends Blueprint {
  readonly skin: Touches;
  readonly indices: Uint32Array;
}

/** Its modulus, for the pressure of its own weight on Earth at its foot. */
const FIRMNESS = 22;
/** The skin's longest side, and how far apart the places are at which it touches things, in cells. */
const SKIN_SIDE = 0.5;
const TOUCH_SPACING = 0.3;
const MOST_STEPS = 40;

function spreadOut(vertices: readonly Vec3[], spacing: number): Vec3[] {
  const keyOf = (vertex: Vec3): string => vertex.map((x) => Math.round(x / spacing)).join();
  return [...new Map(vertices.map((vertex) => [keyOf(vertex), vertex])).values()];
}

function volumeOf(placed: Placed, shape: Content, { steps = 5, pinned, velocity }: SoftOptions): Volume {
  const drawn = surfacesOf(placed, shape, mat.IDENTITY);
  const bounds = boundsOf(drawn);
  const length = Math.max(...box.size(bounds));
  const { vertices, indices } = skinOf(drawn, (SKIN_SIDE * length) / steps);
  const lattice = new Lattice(bounds, steps, vertices);
  const network = lattice.network();
  const all = [...network.shares.keys()];
  const touches = lattice.embed(spreadOut(vertices, (TOUCH_SPACING * length) / steps));
  return {
    ...network,
    skin: lattice.embed(vertices),
    indices,
    velocities: velocity && Float64Array.from(all.flatMap(() => velocity)),
    pinned: all.filter((i) => pinned?.(vec.read(network.points, i))),
    isCoarse: true,
    tune(values, { mass, scale }): { stiffness: number; damping: number } {
      const pressure = (mass * EARTHS_GRAVITY * length) / (lattice.volume * scale ** 2);
      const { stiffness: modulus = FIRMNESS * pressure, damping = 1 } = values;
      const stiffness = (modulus * scale * length) / steps / MODULUS;
      return { stiffness, damping: (damping * Math.sqrt((stiffness * mass) / all.length)) / 3 };
    },
    touches: () => touches,
  };
}

function carried({ points, weights }: Touches, lattice: Float64Array): Float64Array {
  const positions = new Float64Array((3 * points.length) / 8);
  for (let i = 0; i < points.length; i++)
    for (let k = 0; k < 3; k++) positions[3 * (i >> 3) + k] += weights[i] * lattice[3 * points[i] + k];
  return positions;
}

/** Makes a shape an elastic solid, in one colour. It keeps the shape's name, look and transforms. */
export function soft(shape: Node, options: SoftOptions = {}): Node {
  const own = checkNode('soft: its first argument', shape).spec.content;
  const rules = { stiffness: [checkNonNegative], damping: [checkNonNegative, 1] } as const;
  const fixed = ['at', 'mass', 'velocity', 'steps', 'pinned', ...CONTACT_OPTIONS];
  const settings = readSettings<{ stiffness?: number; damping: number }>('soft', options, rules, fixed);
  const surface = readSurface('soft', options);
  if (options.steps !== undefined) checkInteger('soft: steps', options.steps, 1, MOST_STEPS);
  if (options.velocity !== undefined) checkVec3('soft: velocity', options.velocity);
  if (options.pinned !== undefined) checkFunction('soft: pinned', options.pinned);
  const content: Content = {
    kind: `soft ${own.kind}`,
    settings,
    load: (host) => loadTree(shape, host),
    mount: (placed) => new Network(placed, surface, () => volumeOf(placed, own, options)),
    draw(pen, _, t): void {
      const picture = pictureOf<Volume>(pen, t);
      if (!picture) return;
      const { skin, indices } = picture.network.blueprint;
      const positions = carried(skin, picture.positions);
      const normals = smoothNormals(positions, indices);
      pen.draw({ kind: 'mesh', positions, indices, normals }, { matrix: picture.matrix });
    },
  };
  return finished('soft', shape.with({ content }), options);
}
