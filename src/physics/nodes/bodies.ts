import * as box from '../../math/bounds.ts';
import { checkBoolean, checkNonNegative, checkOptions, checkPositive, checkVec3 } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import * as mat from '../../math/mat4.ts';
import { Quat } from '../../math/quat.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { actOf } from '../../scene/acts.ts';
import { type Place, pointOf } from '../../scene/camera.ts';
import type { Content, Pen } from '../../scene/content.ts';
import { surveyOf } from '../../scene/measure.ts';
import { checkNode, group, type Node, nodeOf } from '../../scene/node.ts';
import { readSettings } from '../../scene/settings.ts';
import { plane } from '../../scene/shapes/flats.ts';
import { UNIT_SOLIDS } from '../../scene/shapes/solids.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { bodyAt, massProperty } from '../bodies/body.ts';
import { Mover, type MoverValues } from '../bodies/mover.ts';
import { Solid, type SolidTraits } from '../bodies/solid.ts';
import { loadRapier } from '../rigid/rapier.ts';
import { World } from '../world/world.ts';
import { CONTACT_OPTIONS, type ContactOptions, readSurface } from './options.ts';
import { beadRadius, isBeingSized } from './sizes.ts';

/** The options that all simulated bodies take. */
export interface BodyOptions extends ContactOptions {
  /** Where it starts: the same as `.move(at)`. One that moves is its script. */
  readonly at?: Place;
  /** In kilograms: 1 unless given. */
  readonly mass?: Varying<number>;
  /** As it comes on stage. Unless given, that of its script. */
  readonly velocity?: Vec3;
  /** Whether it follows its script, whatever the forces, until it is released. */
  readonly scripted?: boolean;
}

const BODY_OPTIONS = ['at', 'mass', 'scripted', ...CONTACT_OPTIONS];

function readTraits(caller: string, options: BodyOptions): Omit<SolidTraits, 'isObstacle'> {
  return {
    ...readSurface(caller, options),
    scripted: checkBoolean(`${caller}: scripted`, options.scripted ?? false),
    hasVelocity: options.velocity !== undefined,
  };
}

/** Gives a body its mass and its place. */
export function finished(caller: string, node: Node, { at, mass = 1 }: Pick<BodyOptions, 'at' | 'mass'>): Node {
  const weighed = node.properties(massProperty(caller, mass));
  return at === undefined ? weighed : weighed.move(checked(`${caller}: at`, pointOf(at), checkVec3));
}

/** The options of `massPoint`. */
export interface MassPointOptions extends BodyOptions {
  /** Unless given, it is drawn at a size that suits the scene, and touches things as a point. */
  readonly radius?: Varying<number>;
}

/** A point with mass, drawn as a ball. */
export function massPoint(options: MassPointOptions = {}): Node {
  const rules = { velocity: [checkVec3, vec.ZERO], radius: [checkNonNegative] } as const;
  const settings = readSettings<Omit<MoverValues, 'spin'>>('massPoint', options, rules, BODY_OPTIONS);
  const traits = readTraits('massPoint', options);
  const node = nodeOf({
    kind: 'mass point',
    settings,
    mount: (placed) => new Mover(placed, World.of(placed), traits),
    draw(pen, { radius }, t) {
      const body = bodyAt(pen.placed);
      const size = radius ?? beadRadius(pen, body?.world, body?.massAt(t));
      const unbounded = radius === undefined && isBeingSized(pen, vec.ZERO);
      pen.draw(UNIT_SOLIDS.sphere, { matrix: mat.scaling([size, size, size]), unbounded });
    },
  });
  return finished('massPoint', node, options);
}

function isPhysical({ spec: { content } }: Node): boolean {
  return physical.has(content) || (content.children ?? []).some(isPhysical);
}

const physical = new WeakSet<Content>();

/** The same node, with its name, look and transforms, as a solid. */
function solidOf(caller: string, shape: Node, traits: SolidTraits, settings: object = {}): Node {
  checkNode(`${caller}: its first argument`, shape);
  if (isPhysical(shape)) {
    throw new KinoraError(`${caller}: its shape already holds a rigid body or an obstacle.`, {
      remedy: 'Make one body of a group of plain shapes, or join separate bodies with weld().',
    });
  }
  const isPlain = Object.getPrototypeOf(shape.spec.content) === Object.prototype;
  const base = isPlain ? shape : group(shape);
  const own = base.spec.content;
  const content: Content = {
    ...own,
    settings: { ...own.settings, ...settings },
    mount(placed): void {
      own.mount?.(placed);
      const { world } = new Solid(placed, World.of(placed), traits);
      if (traits.isObstacle || world.isLoadingRapier) return;
      world.isLoadingRapier = true;
      placed.run.production.loads.push(async () => {
        world.rapier = await loadRapier();
      });
    },
  };
  physical.add(content);
  return base.with({ content });
}

/** The options of `rigid`. */
export interface RigidOptions extends BodyOptions {
  /** Its angular velocity as it comes on stage: the axis, times radians a second. */
  readonly spin?: Vec3;
}

/** Makes a shape, or a group of them, one rigid body that collides as it looks. */
export function rigid(shape: Node, options: RigidOptions = {}): Node {
  const rules = { velocity: [checkVec3, vec.ZERO], spin: [checkVec3, vec.ZERO] } as const;
  const settings = readSettings<{ velocity: Vec3; spin: Vec3 }>('rigid', options, rules, BODY_OPTIONS);
  const traits = { ...readTraits('rigid', options), isObstacle: false };
  return finished('rigid', solidOf('rigid', shape, traits, settings), options);
}

function obstacleTraits(caller: string, options: ContactOptions): SolidTraits {
  const surface = readSurface(caller, options, { friction: Infinity });
  return { ...surface, scripted: true, hasVelocity: true, isObstacle: true };
}

/** Makes a shape something that bodies and particles run into. It follows its script, and nothing moves it. */
export function obstacle(shape: Node, options: ContactOptions = {}): Node {
  return solidOf('obstacle', shape, obstacleTraits('obstacle', checkOptions('obstacle', options, CONTACT_OPTIONS)));
}

/** The options of `floor`. */
export interface FloorOptions extends ContactOptions {
  /** How wide it is drawn. Unless given, it lies under the whole scene. */
  readonly size?: number;
}

/** A floor reaches beyond the scene by this share of the scene's diagonal. */
const FLOOR_MARGIN = 0.2;

function drawUnderScene(pen: Pen): void {
  const { bounds } = surveyOf(actOf(pen.placed.space, pen.placed.run));
  const own = box.isEmpty(bounds)
    ? box.around(vec.ZERO, vec.ONE)
    : box.transform(bounds, mat.invert(pen.matrix) ?? mat.IDENTITY);
  const [x, y, z] = box.size(own).map((side) => side + 2 * FLOOR_MARGIN * (box.diagonal(own) || 1));
  pen.node(plane({ size: [x, pen.up === vec.Z ? y : z] }).move(vec.reject(box.centre(own), pen.up)), 'plane');
}

/** Level ground through the origin, without end, whatever is drawn of it. */
export function floor(options: FloorOptions = {}): Node {
  const { size } = checkOptions('floor', options, ['size', ...CONTACT_OPTIONS]);
  const shape = nodeOf({
    kind: 'floor',
    children: size === undefined ? [] : [plane({ size: checkPositive('floor: size', size) })],
    draw: size === undefined ? (pen) => pen.withCamera(() => drawUnderScene(pen)) : undefined,
  });
  const pieces: SolidTraits['pieces'] = (up) => [
    { shape: 'ground', position: vec.ZERO, rotation: Quat.between(vec.Y, up), half: vec.ZERO },
  ];
  return solidOf('floor', shape, { ...obstacleTraits('floor', options), pieces }).material({ roughness: 0.9 });
}
