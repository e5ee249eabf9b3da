// Which runs share their physics, and so on whose stage each object stands.
import { Performance } from '../run/performance.ts';
import { type Thing, thingsIn } from '../run/values.ts';
import type { Scene } from './scenes.ts';

/** Whether it acts on bodies that it does not name. */
export const isForce = ({ type }: Thing): boolean => type.starts === 'physics' && Object.hasOwn(type.labels, 'on');

/** A subscript that takes no time only sets things up, and they stay with its caller. */
const isSetUp = ({ origin }: Scene): boolean => origin?.call.lasts === 0 && !origin.call.values.has('LASTS');

export class Worlds {
  /** The runs whose own sentences ask for physics. */
  readonly withPhysics: Set<Performance> = new Set();
  readonly #hosts = new Map<Scene, Scene>();

  /** The run whose world it is in: its caller's, unless it is stretched and has forces of its own. */
  #hostOf(scene: Scene): Scene {
    const { origin, performance } = scene;
    if (!origin) return scene;
    let host = this.#hosts.get(scene);
    if (!host) {
      const { caller, call } = origin;
      const hasOwnPace = call.lasts !== performance.span && performance.things.some(isForce);
      const hasFloor = caller.performance.things.some(({ type }) => type.roles.includes('contact'));
      const joins =
        isSetUp(scene) || (!hasOwnPace && (this.hasPhysics(caller) || hasFloor || this.#hostOf(caller) !== caller));
      host = joins ? this.#hostOf(caller) : scene;
      this.#hosts.set(scene, host);
    }
    return host;
  }

  hasPhysics(scene: Scene): boolean {
    const isJoined = this.#hostOf(scene) !== scene;
    return this.withPhysics.has(scene.performance) || (isJoined && this.hasPhysics(scene.origin?.caller as Scene));
  }

  homeOf(thing: Thing, own: Scene): Scene {
    if (thing.type.roles.includes('node') || thing.type.starts === 'physics') return this.#hostOf(own);
    return isSetUp(own) ? this.homeOf(thing, own.origin?.caller as Scene) : own;
  }

  /** When the objects of a run leave, in the master's time, if they stand on another's stage. */
  endOf(scene: Scene): number {
    if (!scene.origin) return Infinity;
    if (isSetUp(scene)) return this.endOf(scene.origin.caller);
    return scene.origin.end < scene.master.performance.span ? scene.origin.end : Infinity;
  }

  /**
   * What a force of a subscript's acts on besides, or in place of, all of its world: the objects that were passed to
   * its run and, in a world that is shared, those of its run and of the runs below.
   */
  reachOf(scene: Scene): { readonly isWhole: boolean; readonly things: readonly Thing[] } {
    const passed = [...thingsIn([...(scene.origin?.call.given.values() ?? [])])];
    const below = ({ things, commands }: Performance): Thing[] => [
      ...things,
      ...commands.flatMap((command) =>
        command.kind === 'run' && command.callee instanceof Performance ? below(command.callee) : [],
      ),
    ];
    const isWhole = this.#hostOf(scene) === scene;
    return { isWhole, things: isWhole ? passed : [...passed, ...below(scene.performance)] };
  }
}
