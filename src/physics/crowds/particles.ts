import { INSTANCE_STRIDE, type Instances } from '../../geometry/geometry.ts';
import { checkInteger, checkNonNegative, checkPositive, checkVec3, mustBe } from '../../math/check.ts';
import { type ColorLike, checkColor } from '../../math/css-color.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { type Place, pointOf } from '../../scene/camera.ts';
import { checkFraction } from '../../scene/look.ts';
import { checkNode, loadTree, type Node, nodeOf } from '../../scene/node.ts';
import { readSettings } from '../../scene/settings.ts';
import { copier } from '../../scene/shapes/instances.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { CONTACT_OPTIONS, type ContactOptions, readSurface } from '../nodes/options.ts';
import { memberAt } from '../world/member.ts';
import { Emitter, type EmitterValues, MOST_PARTICLES } from './emitter.ts';

/** The options of `particles`. */
export interface ParticlesOptions extends ContactOptions {
  /** Where they come from: the same as `.move(at)`. */
  readonly at?: Place;
  /** How many a second: 1000 unless this or `burst` is given. */
  readonly rate?: Varying<number>;
  /** How many at once, as it comes on stage. */
  readonly burst?: number;
  /** How long each lasts, in seconds of film: 2 unless given. */
  readonly life?: number;
  /** Their mean velocity at birth, which turns with the node: 5 m/s up unless given. */
  readonly velocity?: Varying<Vec3>;
  /** The greatest angle off that velocity: 0.25 unless given. π is all round. */
  readonly spread?: Varying<number>;
  /** How much their speeds differ from its, from 0 to 1: 0.15 unless given. */
  readonly variation?: Varying<number>;
  /** Of the ball in which they are born: 0 unless given. */
  readonly radius?: Varying<number>;
  /** Of each, for drag and fields: 1 kg unless given. */
  readonly mass?: number;
  /** Colours that each goes through from its birth to its end. */
  readonly colors?: readonly ColorLike[];
  /** Their diameter as dots, in pixels. */
  readonly size?: Varying<number>;
  /** What each is drawn as, in place of a dot. */
  readonly shape?: Node;
  readonly seed?: number;
}

const SHADES = 256;
/** They shrink away over this last share of their lives. */
const WANING = 0.2;

/** Linear colours at even shares of a life. */
function gradientOf(given: unknown): Float32Array {
  if (!Array.isArray(given) || given.length === 0) throw mustBe('particles: colors', 'a list of colours', given);
  const colors = given.map((color) => checkColor('particles: colors', color));
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => {
    const place = (shade / SHADES) * (colors.length - 1);
    return colors[Math.floor(place)].mix(colors[Math.ceil(place)], place % 1).toLinear();
  });
  return Float32Array.from(shades.flat());
}

function paint(lives: Float32Array, gradient: Float32Array): Float32Array {
  const colors = new Float32Array(3 * lives.length);
  for (let i = 0; i < lives.length; i++) {
    const shade = 3 * ((lives[i] * SHADES) | 0);
    colors[3 * i] = gradient[shade];
    colors[3 * i + 1] = gradient[shade + 1];
    colors[3 * i + 2] = gradient[shade + 2];
  }
  return colors;
}

function sizesOf(lives: Float32Array): Float32Array {
  const sizes = new Float32Array(lives.length).fill(1);
  for (let i = 0; lives[i] > 1 - WANING; i++) sizes[i] = (1 - lives[i]) / WANING;
  return sizes;
}

function copiesAt(positions: Float32Array, sizes: Float32Array, back: mat.Mat4): Instances {
  const matrices = new Float64Array(INSTANCE_STRIDE * sizes.length);
  for (let i = 0, at = 0; i < sizes.length; i++, at += INSTANCE_STRIDE) {
    for (let row = 0; row < 3; row++) {
      matrices[at + 9 + row] = back[12 + row];
      for (let axis = 0; axis < 3; axis++) {
        matrices[at + 3 * axis + row] = sizes[i] * back[4 * axis + row];
        matrices[at + 9 + row] += back[4 * axis + row] * positions[3 * i + axis];
      }
    }
  }
  return { count: sizes.length, matrices };
}

/** A source of particles. They feel gravity, drag, forces and fields, and bounce off obstacles and rigid bodies. */
export function particles(options: ParticlesOptions = {}): Node {
  const rules = {
    rate: [checkNonNegative, options?.burst === undefined ? 1000 : 0],
    velocity: [checkVec3],
    spread: [checkNonNegative, 0.25],
    variation: [checkFraction, 0.15],
    radius: [checkNonNegative, 0],
  } as const;
  const fixed = ['at', 'burst', 'life', 'mass', 'colors', 'size', 'shape', 'seed', ...CONTACT_OPTIONS];
  const settings = readSettings<EmitterValues>('particles', options, rules, fixed);
  const { at, burst = 0, life = 2, mass = 1, seed = 0, shape, size, colors } = options;
  const traits = {
    ...readSurface('particles', options, { bounce: 0.3, friction: 0.2 }),
    life: checkPositive('particles: life', life),
    mass: checkPositive('particles: mass', mass),
    burst: checkInteger('particles: burst', burst, 0, MOST_PARTICLES),
    seed: checkInteger('particles: seed', seed, 0, 2 ** 32),
  };
  const gradient = colors === undefined ? undefined : gradientOf(colors);
  const drawCopies = shape === undefined ? undefined : copier(checkNode('particles: shape', shape));
  const node = nodeOf({
    kind: 'particles',
    draws: shape ? shape.spec.content.draws : 'points',
    settings,
    defaultColor: (theme) => theme.surface,
    load: shape && ((host) => loadTree(shape, host)),
    mount: (placed) => new Emitter(placed, traits),
    draw(pen, _, t) {
      const emitter = memberAt(pen.placed);
      if (!(emitter instanceof Emitter)) return;
      const { positions, lives } = emitter.particlesAt(t);
      const [sizes, shades] = [sizesOf(lives), gradient && paint(lives, gradient)];
      const matrix = mat.invert(pen.matrix) ?? mat.IDENTITY;
      const look = { width: pen.look.width ?? Math.max(1.5, 4 * pen.pixelScale) };
      if (drawCopies) drawCopies(pen, { ...copiesAt(positions, sizes, matrix), colors: shades });
      else pen.draw({ kind: 'points', positions, sizes, colors: shades }, { matrix, look });
    },
  }).stroke({ width: size });
  return at === undefined ? node : node.move(checked('particles: at', pointOf(at), checkVec3));
}
