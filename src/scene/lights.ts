import { checkDirection, checkNonNegative, checkPositive, checkVec3, mustBe } from '../math/check.ts';
import type { ColorLike } from '../math/css-color.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import type { Varying } from '../time/signal.ts';
import type { Place } from './camera.ts';
import type { Content, Pen } from './content.ts';
import { checkFraction } from './look.ts';
import { type Node, nodeOf } from './node.ts';
import type { Placed } from './placed.ts';
import { readSettings, type SettingRules } from './settings.ts';
import { type Defaults, sceneSizeAround, settingOf, withDefaults } from './shapes/open-settings.ts';
import { withPoints } from './shapes/places.ts';
import { WHITE } from './theme.ts';

/** The options that all lights take. */
export interface LightOptions {
  /** White unless given. */
  readonly color?: Varying<ColorLike>;
  /** As in three.js. Unless given, it lights the scene well. */
  readonly intensity?: Varying<number>;
  /** True unless given. Ambient light has none. */
  readonly shadows?: Varying<boolean>;
}

/** The options of `sun`. */
export interface SunOptions extends LightOptions {
  /** The direction that its light comes from. */
  readonly from?: Varying<Vec3>;
  /** Radians across it, which soften its shadows in final quality. The real sun's is 0.009. */
  readonly size?: Varying<number>;
}

/** The options of `lamp`. */
export interface LampOptions extends LightOptions {
  /** Where it is: the origin unless given. */
  readonly at?: Place;
  /** The diameter of the ball that shines, which softens its shadows in final quality. */
  readonly size?: Varying<number>;
}

/** The options of `spot`. */
export interface SpotOptions extends LampOptions {
  /** What it shines at: the origin unless given. */
  readonly lookAt?: Place;
  /** Radians from the middle of its cone to the edge: 0.5 unless given. */
  readonly angle?: Varying<number>;
  /** The share of that angle over which it fades: 0.25 unless given. */
  readonly penumbra?: Varying<number>;
}

const SUN_INTENSITY = 2.5;

/** A node that shines, with the options that all lights have. */
export function lightNode<V>(
  kind: string,
  options: LightOptions,
  rules: SettingRules<V>,
  { defaults = {}, ...behaviour }: Pick<Content<V>, 'place' | 'draw'> & { readonly defaults?: Defaults<V> },
): Node {
  const settings = withDefaults(readSettings(kind, options, rules, ['color', 'shadows']), defaults);
  // A light has a colour and shadows of its own, so that its group's do not tint it.
  return nodeOf({ kind, settings, ...behaviour })
    .color(options.color ?? WHITE)
    .shadows(options.shadows ?? true);
}

/** The colour and the shadows of the light that is being drawn. */
export function shining({ look }: Pen, intensity: number): { radiance: Vec3; shadows: boolean } {
  return { radiance: vec.scale((look.color ?? WHITE).toLinear(), intensity), shadows: look.shadows ?? true };
}

/** Light that reaches every surface alike. */
export function ambient(options: LightOptions = {}): Node {
  return lightNode<{ intensity: number }>(
    'ambient',
    options,
    { intensity: [checkNonNegative, 0.6] },
    {
      draw: (pen, { intensity }) => pen.light({ kind: 'ambient', radiance: shining(pen, intensity).radiance }),
    },
  );
}

const sunDirection = (up: Vec3): Vec3 => (up === vec.Z ? [-3, -5, 8] : [-3, 8, 5]);

function checkSunSize(what: string, value: unknown): number {
  if (checkNonNegative(what, value) <= Math.PI) return value as number;
  throw mustBe(what, 'at most π, in radians', value);
}

/** Parallel light from far away. */
export function sun(options: SunOptions = {}): Node {
  const rules = { from: [checkDirection], size: [checkSunSize], intensity: [checkNonNegative, SUN_INTENSITY] } as const;
  return lightNode<{ from?: Vec3; size?: number; intensity: number }>('sun', options, rules, {
    defaults: { from: ({ run }) => sunDirection(run.up) },
    draw(pen, { from = sunDirection(pen.up), size, intensity }) {
      pen.light({
        kind: 'sun',
        direction: vec.normalize(mat.transformDirection(pen.matrix, from)),
        size,
        ...shining(pen, intensity),
      });
    },
  });
}

/** A lamp that stands in the middle of things lights them as if they were this share of the scene's size away. */
const REACH_SHARE = 1 / 3;

/** The intensity with which a light is as bright as a sun at `distance`, or if that is nothing, on the scene round it. */
function intensityFor(distance: number, placed: Placed): number {
  return SUN_INTENSITY * (distance || REACH_SHARE * (sceneSizeAround(placed, placed.since) ?? 1)) ** 2;
}

/** Where a light starts, from just the settings that place it, since the others include its intensity. */
function startOf(placed: Placed, values: object): mat.Mat4 {
  return mat.multiply(placed.parentMatrix(placed.since), placed.scriptedMatrix(placed.since, values));
}

function lampIntensity(placed: Placed): number {
  const start = startOf(placed, { at: settingOf(placed, 'at', placed.since) });
  return intensityFor(vec.length(mat.origin(start)), placed);
}

/** A lamp's size in the world. */
const sizeIn = (pen: Pen, size: number | undefined): number | undefined => size && size * mat.largestScale(pen.matrix);

/** Light from a point, which falls off with the square of the distance. */
export function lamp(options: LampOptions = {}): Node {
  const rules = { at: [checkVec3, vec.ZERO], size: [checkNonNegative], intensity: [checkNonNegative] } as const;
  return lightNode<{ at: Vec3; size?: number; intensity?: number }>('lamp', withPoints(options, ['at']), rules, {
    defaults: { intensity: lampIntensity },
    place: ({ at }) => mat.translation(at),
    draw: (pen, { size, intensity = lampIntensity(pen.placed) }) =>
      pen.light({
        kind: 'lamp',
        position: mat.origin(pen.matrix),
        size: sizeIn(pen, size),
        ...shining(pen, intensity),
      }),
  });
}

function checkConeAngle(what: string, value: unknown): number {
  if (checkPositive(what, value) <= Math.PI / 2) return value as number;
  throw mustBe(what, 'at most π / 2, in radians', value);
}

const spotPlace = (up: Vec3): Vec3 => vec.scale(up, 3);

function spotIntensity(placed: Placed): number {
  const [at = spotPlace(placed.run.up), lookAt] = ['at', 'lookAt'].map((name) =>
    settingOf<Vec3>(placed, name, placed.since),
  );
  return intensityFor(vec.distance(at, lookAt) * mat.largestScale(startOf(placed, { at, lookAt })), placed);
}

/** A lamp that shines in a cone. Unless placed, it hangs 3 above the origin. */
export function spot(options: SpotOptions = {}): Node {
  const rules = {
    at: [checkVec3],
    lookAt: [checkVec3, vec.ZERO],
    angle: [checkConeAngle, 0.5],
    penumbra: [checkFraction, 0.25],
    size: [checkNonNegative],
    intensity: [checkNonNegative],
  } as const;
  const given = withPoints(options, ['at', 'lookAt']);
  return lightNode<{ at?: Vec3; lookAt: Vec3; angle: number; penumbra: number; size?: number; intensity?: number }>(
    'spot',
    given,
    rules,
    {
      defaults: { at: ({ run }) => spotPlace(run.up), intensity: spotIntensity },
      place(values, up) {
        const { at = spotPlace(up), lookAt } = values;
        return mat.lookAt(at, vec.distance(at, lookAt) > 0 ? lookAt : vec.sub(at, up), up);
      },
      draw(pen, { angle, penumbra, size, intensity = spotIntensity(pen.placed) }) {
        const direction = vec.normalize(vec.scale(mat.column(pen.matrix, 2), -1));
        pen.light({
          kind: 'spot',
          position: mat.origin(pen.matrix),
          direction,
          angle,
          penumbra,
          size: sizeIn(pen, size),
          ...shining(pen, intensity),
        });
      },
    },
  );
}
