import { checkDirection, checkNonNegative, checkPositive, checkVec3, mustBe } from '../math/check.ts';
import type { ColorLike } from '../math/css-color.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { checked, type Signal, signal, type Varying } from '../time/signal.ts';
import { type Place, pointOf } from './camera.ts';
import type { Content, Pen } from './content.ts';
import { checkFraction } from './look.ts';
import { type Node, nodeOf } from './node.ts';
import { readSettings, type SettingRules } from './settings.ts';
import { WHITE } from './theme.ts';

export interface LightOptions {
  /** White unless given. */
  readonly color?: Varying<ColorLike>;
  /** As in three.js. Unless given, it lights the scene well. */
  readonly intensity?: Varying<number>;
  /** True unless given. Ambient light has none. */
  readonly shadows?: Varying<boolean>;
}

export interface SunOptions extends LightOptions {
  /** The direction that its light comes from. */
  readonly from?: Varying<Vec3>;
}

export interface LampOptions extends LightOptions {
  /** Where it is: the origin unless given. */
  readonly at?: Place;
}

export interface SpotOptions extends LampOptions {
  /** What it shines at: the origin unless given. */
  readonly lookAt?: Place;
  /** Radians from the middle of its cone to the edge: 0.5 unless given. */
  readonly angle?: Varying<number>;
  /** The share of that angle over which it fades: 0.25 unless given. */
  readonly penumbra?: Varying<number>;
}

const SUN_INTENSITY = 2.5;

function lightNode<V>(
  kind: string,
  options: LightOptions,
  rules: SettingRules<V>,
  behaviour: Pick<Content<V>, 'place' | 'draw'>,
): Node {
  const settings = readSettings(kind, options, rules, ['color', 'shadows']);
  // A light has a colour and shadows of its own, so that its group's do not tint it.
  return nodeOf({ kind, settings, ...behaviour })
    .color(options.color ?? WHITE)
    .shadows(options.shadows ?? true);
}

function shining({ look }: Pen, intensity: number): { radiance: Vec3; shadows: boolean } {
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

/** Parallel light from far away. */
export function sun(options: SunOptions = {}): Node {
  const rules = { from: [checkDirection], intensity: [checkNonNegative, SUN_INTENSITY] } as const;
  return lightNode<{ from?: Vec3; intensity: number }>('sun', options, rules, {
    draw(pen, { from = pen.up === vec.Z ? [-3, -5, 8] : [-3, 8, 5], intensity }) {
      pen.light({
        kind: 'sun',
        direction: vec.normalize(mat.transformDirection(pen.matrix, from)),
        ...shining(pen, intensity),
      });
    },
  });
}

/** The intensity with which a lamp lights the origin as a sun does, from where its `at` is when the film starts. */
function suitableIntensity(at: Place | undefined): Signal<number> {
  const place = checked('at', pointOf(at) ?? vec.ZERO, checkVec3);
  return signal(() => SUN_INTENSITY * (vec.dot(place.at(0), place.at(0)) || 9));
}

/** Light from a point, which falls off with the square of the distance. */
export function lamp(options: LampOptions = {}): Node {
  const rules = { at: [checkVec3, vec.ZERO], intensity: [checkNonNegative, suitableIntensity(options.at)] } as const;
  const given = { ...options, at: pointOf(options.at) };
  return lightNode<{ at: Vec3; intensity: number }>('lamp', given, rules, {
    place: ({ at }) => mat.translation(at),
    draw: (pen, { intensity }) =>
      pen.light({ kind: 'lamp', position: mat.origin(pen.matrix), ...shining(pen, intensity) }),
  });
}

function checkConeAngle(what: string, value: unknown): number {
  if (checkPositive(what, value) <= Math.PI / 2) return value as number;
  throw mustBe(what, 'at most π / 2, in radians', value);
}

/** A lamp that shines in a cone. Unless placed, it hangs 3 above the origin. */
export function spot(options: SpotOptions = {}): Node {
  const rules = {
    at: [checkVec3],
    lookAt: [checkVec3, vec.ZERO],
    angle: [checkConeAngle, 0.5],
    penumbra: [checkFraction, 0.25],
    intensity: [checkNonNegative, suitableIntensity(options.at)],
  } as const;
  const given = { ...options, at: pointOf(options.at), lookAt: pointOf(options.lookAt) };
  return lightNode<{ at?: Vec3; lookAt: Vec3; angle: number; penumbra: number; intensity: number }>(
    'spot',
    given,
    rules,
    {
      place(values, up) {
        const { at = vec.scale(up, 3), lookAt } = values;
        return mat.lookAt(at, vec.distance(at, lookAt) > 0 ? lookAt : vec.sub(at, up), up);
      },
      draw(pen, { angle, penumbra, intensity }) {
        const direction = vec.normalize(vec.scale(mat.column(pen.matrix, 2), -1));
        pen.light({
          kind: 'spot',
          position: mat.origin(pen.matrix),
          direction,
          angle,
          penumbra,
          ...shining(pen, intensity),
        });
      },
    },
  );
}
