// How a placed sound reaches each ear. The shift in pitch is physical, but the sound is not delayed by its journey,
// so that it stays in step with the picture at any distance.
import { clamp } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Listener } from '../../scene/sound/soundtrack.ts';

export interface Hearing {
  readonly gain: number;
  /** The pitch heard, over the pitch sent. */
  readonly doppler: number;
}

export interface Situation {
  readonly position: Vec3;
  readonly listener: Listener;
}

/** Of the speed of sound. Faster things are heard as if at this speed, since the formula has no answer for them. */
const FASTEST = 0.75;

/** The velocity at the middle of three places. Across a cut or a jump, it is that of the side that moved less. */
function velocityOf([before, now, after]: readonly Vec3[], interval: number): Vec3 {
  const [earlier, later] = [vec.sub(now, before), vec.sub(after, now)];
  const [slow, fast] = vec.length(earlier) < vec.length(later) ? [earlier, later] : [later, earlier];
  const step = vec.length(fast) > 2 * vec.length(slow) ? slow : vec.mix(slow, fast, 0.5);
  return vec.scale(step, 1 / interval);
}

/** What the left (0) or the right (1) channel hears at the middle one of three moments, `interval` apart. */
export function hear(situations: readonly Situation[], channel: number, interval: number): Hearing {
  const earOf = ({ listener: { ears } }: Situation): Vec3 => ears[channel] ?? ears[0];
  const { position, listener } = situations[1];
  const toSource = vec.sub(position, earOf(situations[1]));
  const distance = vec.length(toSource);
  const direction = vec.normalize(toSource);
  const mach = (places: readonly Vec3[]): number =>
    clamp(vec.dot(velocityOf(places, interval), direction) / listener.speedOfSound, -FASTEST, FASTEST);
  const doppler = (1 + mach(situations.map(earOf))) / (1 + mach(situations.map((it) => it.position)));
  // A sound that passes through the head glides from one ear to the other.
  const side = (vec.dot(toSource, listener.right) / Math.max(distance, listener.near / 4)) * (channel === 0 ? -1 : 1);
  const share = listener.ears.length === 2 ? 1 : Math.sin((Math.PI / 4) * (1 + side));
  return { gain: share * Math.min(1, listener.near / distance), doppler };
}
