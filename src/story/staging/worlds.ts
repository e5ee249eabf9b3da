// Which runs share their physics, and so on whose stage each object stands.
import { Performance } from '../run/performance.ts';
import { type Thing, thingsIn } from '../run/values.ts';
import type { Scene } from './scenes.ts';

/** Whether it acts on bodies that it does not name. */
export const isForce = ({ type }: Thing): boolean => type.starts === 'physics' && Object.hasOwn(type.labels, 'on');

/** A subscript that takes no time only sets things up, and they stay with its caller. */
const isSetUp = ({ origin }: Scene): boolean => origin?.call.lasts === 0 && !origin.call.values.has('LASTS');

function runsBelow({ commands }: Performance): Performance[] {
  return commands.flatMap((command) =>
    command.kind === 'run' && command.callee instanceof Performance
      ? [command.callee, ...runsBelow(command.callee)]
      : [],
  );
}

export const isGround = ({ type }: Thing): boolean => type.roles.includes('ground');

export class Worlds {
  /** The runs whose own sentences ask for physics. */
  readonly withPhysics: Set<Performance> = new Set();
  readonly #hosts = new Map<Scene, Scene>();

  /** The run whose world it is in: its caller's, unless it is stretched, and so has a pace of its own. */
  #hostOf(scene: Scene): Scene {
    const { origin, performance } = scene;
    if (!origin) return scene;
    let host = this.#hosts.get(scene);
    if (!host) {
      const { caller, call } = origin;
      const hasWorld =
        this.hasPhysics(caller) || caller.performance.things.some(isGround) || this.#hostOf(caller) !== caller;
      host = isSetUp(scene) || (hasWorld && call.lasts === performance.span) ? this.#hostOf(caller) : scene;
      this.#hosts.set(scene, host);
    }
    return host;
  }

  hasPhysics({ performance, origin }: Scene): boolean {
    return this.withPhysics.has(performance) || (origin !== undefined && this.hasPhysics(origin.caller));
  }

  /** The runs below one that have physics in a world of their own. */
  apartBelow(scene: Scene, sceneOf: (performance: Performance) => Scene | undefined): Scene[] {
    const scenes = runsBelow(scene.performance).flatMap((performance) => sceneOf(performance) ?? []);
    return scenes.filter((each) => this.#hostOf(each) === each && this.hasPhysics(each));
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
   * What a force acts on: the objects of its run and of those below, and those that were passed to it. Where the world
   * is its run's own, that is the whole of it.
   */
  reachOf(scene: Scene): { readonly isWhole: boolean; readonly things: readonly Thing[] } {
    const { origin, performance } = scene;
    const isWhole = this.#hostOf(scene) === scene;
    const runs = [...(isWhole ? [] : [performance]), ...runsBelow(performance)];
    return {
      isWhole,
      things: [...thingsIn([...(origin?.call.given.values() ?? [])]), ...runs.flatMap(({ things }) => things)],
    };
  }
}
