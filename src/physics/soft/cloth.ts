import { type Grid, gridOf } from '../../geometry/grid.ts';
import { smoothNormals } from '../../geometry/normals.ts';
import { checkChoice, checkInteger, checkNonNegative, checkPositive, checkVec3, mustBe } from '../../math/check.ts';
import { randomAt } from '../../math/random.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { readSettings } from '../../scene/settings.ts';
import type { Varying } from '../../time/signal.ts';
import { EARTHS_GRAVITY } from '../forces/gravity.ts';
import { type BodyOptions, finished } from '../nodes/bodies.ts';
import { CONTACT_OPTIONS, type ContactOptions, readSurface } from '../nodes/options.ts';
import { airOn } from './air.ts';
import { type Blueprint, Network, pictureOf, touchesAtPoints } from './network.ts';

/** `u` runs from 0 at its left to 1 at its right, and `v` from 0 at its bottom to 1 at its top. */
type Pins = (u: number, v: number) => boolean;

type PinsName = 'none' | 'top' | 'left' | 'top-corners' | 'corners' | 'edges';

const PINS: Readonly<Record<PinsName, Pins>> = {
  none: () => false,
  top: (_, v) => v === 1,
  left: (u) => u === 0,
  'top-corners': (u, v) => v === 1 && u % 1 === 0,
  corners: (u, v) => u % 1 === 0 && v % 1 === 0,
  edges: (u, v) => u % 1 === 0 || v % 1 === 0,
};

/** The options of `cloth`. */
export interface ClothOptions extends ContactOptions, Pick<BodyOptions, 'at' | 'mass'> {
  /** One length, or its width and height: 2 unless given. */
  readonly size?: number | Vec2;
  /** Cells along its longer side: 28 unless given. */
  readonly steps?: number;
  /** Whether it starts level, in place of upright and facing the viewer. */
  readonly level?: boolean;
  /** Where its script holds it. Unless given, `'top-corners'`, or `'none'` if it is level. */
  readonly pinned?: PinsName | Pins;
  /** In N/m. Unless given, its own weight hardly stretches it. */
  readonly stiffness?: Varying<number>;
  /** The velocity of the air around it. */
  readonly wind?: Varying<Vec3>;
}

/** Springs from each point: how many cells across and up they go, and their weight. They stretch, shear and bend. */
const THREADS = [
  [1, 0, 1],
  [0, 1, 1],
  [1, 1, 0.06],
  [1, -1, 0.06],
  [2, 0, 0.004],
  [0, 2, 0.004],
];
/** Its stiffness, for its weight on Earth over its width. */
const TAUTNESS = 30;
/** How far it starts from flat, in cells, so that it can buckle. */
const RIPPLE = 0.01;
/** How far it stays off what it lies on, in cells, so that nothing shows through between its points. */
const CLEARANCE = 0.3;
const MOST_STEPS = 256;

function weave({ across, along }: Grid): Pick<Blueprint, 'ends' | 'weights'> {
  const [ends, weights]: number[][] = [[], []];
  for (let j = 0; j <= along; j++) {
    for (let i = 0; i <= across; i++) {
      for (const [di, dj, weight] of THREADS) {
        if (i + di > across || j + dj > along || j + dj < 0) continue;
        ends.push(j * (across + 1) + i, (j + dj) * (across + 1) + i + di);
        weights.push(weight);
      }
    }
  }
  return { ends: Int32Array.from(ends), weights: Float64Array.from(weights) };
}

function blueprintOf(grid: Grid, { size, pins, upward }: { size: Vec2; pins: Pins; upward: Vec3 }): Blueprint {
  const count = grid.uvs.length / 2;
  const cell = size[0] / grid.across;
  const points = new Float64Array(3 * count);
  const pinned: number[] = [];
  for (let i = 0; i < count; i++) {
    const [u, v] = [(i % (grid.across + 1)) / grid.across, Math.floor(i / (grid.across + 1)) / grid.along];
    const flat = vec.addScaled([(u - 0.5) * size[0], 0, 0], upward, (v - 0.5) * size[1]);
    const isPinned = pins(u, v);
    const ripple = isPinned ? 0 : RIPPLE * cell * (randomAt(0, i) - 0.5);
    vec.write(points, i, vec.addScaled(flat, vec.cross(vec.X, upward), ripple));
    if (isPinned) pinned.push(i);
  }
  return {
    ...weave(grid),
    points,
    pinned,
    shares: new Float64Array(count).fill(1 / count),
    isCoarse: true,
    tune(values, { mass, scale }): { stiffness: number; damping: number } {
      const { stiffness = (TAUTNESS * mass * EARTHS_GRAVITY) / (size[0] * scale) } = values;
      // As much damping as the step that the stiffness needs can take.
      return { stiffness, damping: Math.sqrt((stiffness * mass) / count) / 3 };
    },
    touches: (_, scale) => touchesAtPoints(count, CLEARANCE * cell * scale),
    law: (network) => airOn(network, grid),
  };
}

function readSize(size: unknown): Vec2 {
  const sides = Array.isArray(size) ? size : [size, size];
  if (sides.length !== 2) throw mustBe('cloth: size', 'one number, or 2', size);
  return [checkPositive('cloth: size', sides[0]), checkPositive('cloth: size', sides[1])];
}

/** A rectangle of cloth. Its pins go wherever the node is moved, until it is released. */
export function cloth(options: ClothOptions = {}): Node {
  const rules = { stiffness: [checkNonNegative], wind: [checkVec3, vec.ZERO] } as const;
  const fixed = ['size', 'steps', 'level', 'pinned', 'at', 'mass', ...CONTACT_OPTIONS];
  const settings = readSettings<{ stiffness?: number; wind: Vec3 }>('cloth', options, rules, fixed);
  const { level = false, pinned = level ? 'none' : 'top-corners' } = options;
  const size = readSize(options.size ?? 2);
  const steps = checkInteger('cloth: steps', options.steps ?? 28, 1, MOST_STEPS);
  const [across, along] = size.map((side) => Math.max(1, Math.round((steps * side) / Math.max(...size))));
  const grid = gridOf(across, along);
  const names = Object.keys(PINS) as PinsName[];
  const pins = typeof pinned === 'function' ? pinned : PINS[checkChoice('cloth: pinned', pinned, names)];
  const surface = readSurface('cloth', options);
  const node = nodeOf({
    kind: 'cloth',
    settings,
    mount: (placed) =>
      new Network(placed, surface, ({ run: { up } }) =>
        blueprintOf(grid, { size, pins, upward: level ? vec.cross(up, vec.X) : up }),
      ),
    draw(pen, _, t) {
      const picture = pictureOf(pen, t);
      if (!picture) return;
      const { positions, matrix } = picture;
      const { indices, uvs, edges } = grid;
      pen.draw(
        { kind: 'mesh', positions, indices, uvs, edges, normals: smoothNormals(positions, indices) },
        { matrix },
      );
    },
  });
  return finished('cloth', node, options);
}
