// Writes the cues for the verbs that place an object in the world.
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import { Transform } from '../../math/transform.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Handle } from '../../scene/handle.ts';
import { type Placement, placement } from '../../scene/placement.ts';
import { checkTiming, type Timing } from '../../time/animation.ts';
import { type Signal, signal } from '../../time/signal.ts';
import { type Message, realOf } from '../run/performance.ts';
import type { Thing } from '../run/values.ts';
import type { Placing } from '../types/row.ts';
import type { Cast } from './cast.ts';
import type { EffectOf } from './effects.ts';
import type { Event } from './scenes.ts';

export class Placements {
  readonly #cast: Cast;
  /** Each is found before its first cue changes where the object is. */
  readonly #goals = new Map<Message, Placement>();

  constructor(cast: Cast) {
    this.#cast = cast;
  }

  #standing(thing: Thing, { scene, time }: Event): Placement {
    const { labels } = thing.type;
    const now = <T>(label: string): T => this.#cast.sources(scene).reading(thing, label).at(time) as T;
    if ('rotation' in labels) {
      const handle = this.#cast.actorOf(thing).handleAt(scene.toMaster(time)) as Handle;
      return placement(
        new Transform(mat.compose(handle.retimed(handle.timeline, scene.timeline).transform.at(time).pose)),
      );
    }
    const here = placement(now<Vec3>('position'));
    return 'target' in labels ? here.face(now<Vec3>('target')) : here;
  }

  play({ thing, label, message, event }: EffectOf<'place'>): void {
    const { to, isGradual } = message.verb.places as Placing;
    const { scene, time, when } = event;
    const timing = { lasts: realOf(message, 'LASTS'), ease: message.values.get('ease') as Timing['ease'] };
    const { lasts, ease } = checkTiming('LASTS', timing);
    const progress = signal((t) => (lasts > 0 ? ease(clamp((t - time) / lasts, 0, 1)) : 1));
    const goal =
      this.#goals.get(message) ?? to(this.#standing(thing, event), this.#cast.optionsOf(message, scene), progress);
    this.#goals.set(message, goal);
    const course: Signal<unknown> =
      label.name === 'target' ? goal.view.lookAt : goal[label.name as 'position' | 'rotation'];
    const isArc = isGradual && lasts > 0;
    const target = isArc || message.values.get('keeps') ? course : course.at(time);
    const pace = { ...(isArc ? { lasts: 0 } : timing), isInWorld: true };
    scene.stage.at(time).play(this.#cast.actorOf(thing).changes(label, target, pace, when));
  }
}
