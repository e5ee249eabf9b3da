import type { Bounds } from '../math/bounds.ts';
import { checkInteger, checkOptions, checkString } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import type { Quat } from '../math/quat.ts';
import { suggest } from '../math/suggest.ts';
import { Transform } from '../math/transform.ts';
import type { Vec3 } from '../math/vec3.ts';
import {
  Animation,
  type CheckedTiming,
  checkTiming,
  meantToBePlayed,
  type Timing,
  together,
} from '../time/animation.ts';
import { checked, Opaque, type Signal, signal } from '../time/signal.ts';
import type { Timeline } from '../time/timeline.ts';
import { type Place, pointOf } from './camera.ts';
import { type Animatable, animatablesOf, type Targets } from './handle-targets.ts';
import { LIMITS } from './limits.ts';
import { boundsOfNode } from './measure.ts';
import type { Placed } from './placed.ts';

/** Where something on stage is, in the world. */
export class Located {
  readonly transform: Signal<Transform>;
  readonly position: Signal<Vec3>;
  readonly rotation: Signal<Quat>;
  /** The tightest box around it, as `[min, max]`. */
  readonly bounds: Signal<Bounds>;

  /** @internal */
  constructor(matrix: Signal<Mat4>, bounds: Signal<Bounds>) {
    this.transform = matrix.map((value) => new Transform(value));
    this.position = matrix.map(mat.origin);
    this.rotation = this.transform.map(({ pose }) => pose.rotation);
    this.bounds = bounds;
  }
}

/** A function of a node's own time, as a signal in the time of `timeline` whose errors name the node. */
function signalOf<T>(placed: Placed, timeline: Timeline, f: (t: number) => T): Signal<T> {
  const explained = new Opaque((t) => {
    placed.run.timeline.noteRead(t);
    try {
      return f(t);
    } catch (thrown) {
      throw placed.explain(thrown, t);
    }
  });
  return explained.retimed(placed.run.timeline, timeline);
}

/** Explains the names that are not targets, yet are no misspelling either. */
function refuseMisplaced(placed: Placed, targets: Targets, animatables: ReadonlyMap<string, Animatable>): void {
  for (const name of Object.keys(targets ?? {}).filter((given) => !animatables.has(given))) {
    if (name === 'lasts' || name === 'ease') {
      throw new KinoraError(`to: "${name}" is not something to animate.`, {
        remedy: `Give it in braces of its own: to({ … }, { ${name}: … }).`,
      });
    }
    if (Object.hasOwn(placed.spec.content.settings ?? {}, name)) {
      throw new KinoraError(`to: the ${placed.title} has no ${name} to start from.`, {
        remedy: `Give it one where it is made: ${placed.spec.content.kind}({ ${name}: … }).`,
      });
    }
  }
}

/** In the node's own time it is always the same one, so that a pick's can be compared with it. */
export function handleOf(placed: Placed, timeline: Timeline = placed.run.timeline): Handle {
  if (timeline !== placed.run.timeline) return new Handle(placed, timeline);
  placed.handle ??= new Handle(placed);
  return placed.handle;
}

/** A node on stage. Its signals say where it is in the world, and `to` animates it. */
export class Handle extends Located {
  /** @internal */
  readonly placed: Placed;
  /** @internal The time in which it is read. */
  readonly timeline: Timeline;

  /** @internal */
  constructor(placed: Placed, timeline: Timeline = placed.run.timeline) {
    super(
      signalOf(placed, timeline, (t) => placed.worldMatrix(t)),
      signalOf(placed, timeline, (t) => boundsOfNode(placed, t)),
    );
    this.placed = placed;
    this.timeline = timeline;
  }

  /** The nearest node below it with this name. Where names repeat, give a path such as `'left/wheel'`. */
  part(name: string): Handle {
    checkString('part: the name', name);
    const named = [...this.placed.tree()].slice(1).filter(({ path }) => path !== undefined);
    // A path that was taken already has a #2 in it, which need not be spelt out.
    const spellings = ({ path = '' }: Placed): string[] => [path, path.replace(/#\d+(?=\/|$)/g, '')];
    const matches = named.filter((part) => spellings(part).some((path) => `/${path}`.endsWith(`/${name}`)));
    const depthOf = ({ path = '' }: Placed): number => path.split('/').length;
    const [nearest] = matches.sort(
      (a, b) => Number(b.spec.name === name) - Number(a.spec.name === name) || depthOf(a) - depthOf(b),
    );
    if (nearest) return handleOf(nearest, this.timeline);
    const names = new Set(named.map(({ spec }) => String(spec.name)));
    throw new KinoraError(`The ${this.placed.title} has no part "${name}".`, {
      remedy: names.size > 0 ? suggest(name, names) : 'Name its parts with .named(…).',
    });
  }

  /** Where one copy of an `instances` node is, counting from 0. */
  instance(index: number): Located {
    const { placed, timeline } = this;
    const { instance } = placed.spec.content;
    if (!instance) {
      throw new KinoraError(`The ${placed.title} has no instances.`, { remedy: 'Only instances(…) has them.' });
    }
    checkInteger('instance: the index', index, 0, LIMITS.instances);
    return new Located(
      signalOf(placed, timeline, (t) => mat.multiply(placed.worldMatrix(t), instance(index, placed.values(t), t))),
      signalOf(placed, timeline, (t) => boundsOfNode(placed, t, index)),
    );
  }

  /** The animation that takes some of its properties from what they then are to new values. */
  to(targets: Targets, timing?: Timing): Animation {
    const animatables = animatablesOf(this.placed);
    refuseMisplaced(this.placed, targets, animatables);
    checkOptions('to', targets, [...animatables.keys()]);
    const pace = checkTiming('to', timing);
    const moves = [...animatables]
      .filter(([name]) => targets[name] !== undefined)
      .map(([name, property]) => {
        const target = checked(`to: ${name}`, pointOf(targets[name] as Place), property.check);
        return this.#animate(property, target, pace);
      });
    return meantToBePlayed(together(moves));
  }

  /** The same, at once. */
  set(targets: Targets): Animation {
    return this.to(targets, { lasts: 0 });
  }

  /** @internal */
  retimed(_from: Timeline, to: Timeline): Handle {
    return new Handle(this.placed, to);
  }

  #animate({ key, written, fromWorld }: Animatable, target: Signal<unknown>, pace: CheckedTiming): Animation {
    const { placed } = this;
    const move = (goal: Signal<unknown>): Animation =>
      placed.overrides.animate(key, signal(written), { ...pace, target: goal });
    if (!fromWorld || !placed.parent) return move(target);
    return new Animation(pace.lasts, (timeline, start) => {
      // A fixed target is reached at the end; from then on, the part goes along with its parent again.
      const parentAt = (t: number): Mat4 =>
        placed.parentMatrix(timeline.convert(target.isConstant ? start + pace.lasts : t, placed.run.timeline));
      move(signal((t) => fromWorld(target.at(t), parentAt(t)))).schedule(timeline, start);
    });
  }
}
