import { checkOptions } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import * as mat from '../math/mat4.ts';
import type { Quat } from '../math/quat.ts';
import type { Vec3 } from '../math/vec3.ts';
import { type Animation, checkTiming, meantToBePlayed, type Timing, together } from '../time/animation.ts';
import { type Check, checked, type Signal, signal } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { type CameraOptions, type CameraValues, type Place, pointOf } from './camera.ts';
import type { Shot } from './shot.ts';

/** What a camera can be animated to. `position` is another name for `at`. */
export type CameraTargets = Omit<CameraOptions, 'orbit'> & { readonly position?: Place };

/** A camera on a stage. */
export class CameraHandle {
  /** Where it is in the world. */
  readonly position: Signal<Vec3>;
  /** From its own axes, in which it looks along -Z, to the world. */
  readonly rotation: Signal<Quat>;
  /** @internal */
  readonly shot: Shot;

  /** @internal `timeline` is the time in which it is read. */
  constructor(shot: Shot, timeline: Timeline = shot.place.run.timeline) {
    const own = shot.place.run.timeline;
    this.shot = shot;
    const live = <T>(read: (t: number) => T): Signal<T> =>
      signal((t: number): T => {
        own.noteRead(t);
        return read(t);
      }).retimed(own, timeline);
    this.position = live((t) => shot.position(t));
    this.rotation = live((t) => mat.decompose(shot.cameraAt(t).matrix).rotation);
  }

  /** The animation that takes some of its options from what they then are to new values. */
  to(targets: CameraTargets, timing?: Timing): Animation {
    const { settings, overrides } = this.shot;
    const names = Object.keys(settings) as (keyof CameraValues)[];
    const { position, ...rest } = checkOptions('camera.to', targets, [...names, 'position']);
    const goals = {
      ...rest,
      at: pointOf(rest.at ?? position),
      lookAt: pointOf(rest.lookAt),
      focus: pointOf(rest.focus as Place),
    };
    const pace = checkTiming('camera.to', timing);
    const moves = names
      .filter((name) => goals[name] !== undefined)
      .map((name) => {
        this.#checkCanChange(name);
        const goal = checked(`camera.to: ${name}`, goals[name], settings[name].check as Check<unknown>);
        const target = name === 'focus' ? signal((t) => this.shot.depthOf(goal.at(t) as number | Vec3, t)) : goal;
        return overrides.animate(
          name,
          signal((t) => this.shot.written(name, t)),
          { ...pace, target },
        );
      });
    return meantToBePlayed(together(moves));
  }

  /** The same, at once. */
  set(targets: CameraTargets): Animation {
    return this.to(targets, { lasts: 0 });
  }

  /** @internal */
  retimed(_from: Timeline, to: Timeline): CameraHandle {
    return new CameraHandle(this.shot, to);
  }

  #checkCanChange(name: keyof CameraValues): void {
    const { height, screen, [name]: setting } = this.shot.settings;
    const isUnused =
      name === 'fov' ? height.signal || screen.signal : ['height', 'screen', 'eyes'].includes(name) && !setting.signal;
    if (isUnused) {
      throw new KinoraError(`camera.to: this camera has no ${name} to change.`, {
        remedy: `Give it one in stage.camera({ ${name}: … }).`,
      });
    }
  }
}
