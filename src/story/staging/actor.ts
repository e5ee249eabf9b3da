// One object on stage: its nodes, and the ways in which each of its labels is read and driven.
import type { Constraint } from '../../constraints/constraint.ts';
import { KinoraError } from '../../math/error.ts';
import * as mat from '../../math/mat4.ts';

import { type Body, bodyAt } from '../../physics/bodies/body.ts';
import { CameraHandle } from '../../scene/camera-handle.ts';
import { Handle } from '../../scene/handle.ts';
import { type Animatable, animatablesOf } from '../../scene/handle-targets.ts';
import { type Animation, checkTiming, type Timing } from '../../time/animation.ts';
import { checked, type Signal, signal } from '../../time/signal.ts';
import { type Variable, variable } from '../../time/variable.ts';
import type { Label, Named } from '../types/row.ts';
import type { Effect } from './effects.ts';
import type { Part, Stay } from './part.ts';
import { type Scene, speak } from './scenes.ts';

export interface Presence extends Stay {
  readonly made: Handle | CameraHandle | Constraint | undefined;
}

export const optionOf = (label: Named<Label>): string => label.as ?? label.name;

export class Actor {
  readonly part: Part;
  /** The run on whose stage it is. Its signals are in that run's time. */
  readonly home: Scene;
  /** Whether physics concerns it. */
  readonly isBody: boolean;
  readonly presences: Presence[] = [];
  /** The labels that follow a variable, and so are driven through it. */
  readonly variables: Map<string, Variable<unknown>> = new Map();
  /** The labels that were made with a signal which nothing changes. */
  readonly constants: Map<string, Signal<unknown>> = new Map();
  /** The effects that its making has already seen to. */
  readonly madeWith: Set<Effect> = new Set();

  readonly #animatables = new Map<Handle['placed'], Map<string, Animatable>>();

  constructor(part: Part, home: Scene, isBody: boolean) {
    this.part = part;
    this.home = home;
    this.isBody = isBody;
  }

  /** What it is to physics, once it is on stage. */
  get body(): Body | undefined {
    const made = this.presences[0]?.made;
    return made instanceof Handle ? bodyAt(made.placed) : undefined;
  }

  /** Its handle at a time of the master script. */
  handleAt(when: number): Handle | CameraHandle {
    const { made } = this.presences.findLast(({ from }) => from <= when) ?? this.presences[0] ?? {};
    if (made instanceof Handle || made instanceof CameraHandle) return made;
    const { thing, holder, effects } = this.part;
    if (!holder) throw new KinoraError(`'${thing.name}' has no place on stage.`);
    const byAxis = effects.some(({ label }) => label?.axis !== undefined)
      ? ' Give its whole position, not x, y or z.'
      : '';
    throw new KinoraError(
      `'${thing.name}' is only material for '${holder.part.thing.name}', so it cannot be changed or read on its own.`,
      {
        remedy: `Set its labels as it is first named; their values may depend on TIME.${byAxis}`,
      },
    );
  }

  #animatable({ placed }: Handle, label: Named<Label>): Animatable {
    const all = this.#animatables.get(placed) ?? animatablesOf(placed);
    this.#animatables.set(placed, all);
    const found = all.get(optionOf(label));
    if (found) return found;
    throw new KinoraError(`'${this.part.thing.name}' came on stage with no '${label.name}' that could change.`, {
      remedy: `Set its ${label.name} once before, or as, it comes on.`,
    });
  }

  /** A label's value. */
  read(label: Named<Label>): Signal<unknown> {
    const own = this.variables.get(label.name) ?? this.constants.get(label.name);
    if (own && !label.read) return own;
    const each = new Map<unknown, Signal<unknown>>();
    return signal((t) => {
      const handle = this.handleAt(this.presences.length > 1 ? this.home.toMaster(t) : 0);
      if (!each.has(handle)) each.set(handle, this.#reader(handle, label));
      return each.get(handle)?.at(t);
    });
  }

  #reader(handle: Handle | CameraHandle, label: Named<Label>): Signal<unknown> {
    const name = optionOf(label);
    // Where nothing else moves it, a label is read alone, so that its rotation may follow its position.
    const isPlain = handle instanceof Handle && !handle.placed.parent && !handle.placed.mover;
    if (label.name === 'rotation' || (label.name === 'position' && !isPlain)) return handle[label.name];
    if (handle instanceof CameraHandle) {
      return signal((t) => handle.shot.overrides.at(name, t) ?? handle.shot.written(name as 'fov', t));
    }
    if (label.read) return label.read(handle);
    const [{ placed }, { key, written }] = [handle, this.#animatable(handle, label)];
    return signal((t) => placed.override(key, t) ?? written(t)).retimed(placed.run.timeline, this.home.timeline);
  }

  /** Where it is within whatever holds it, by the cues so far. */
  poseAt(when: number): mat.Pose {
    const handle = this.handleAt(when);
    const t = this.home.fromMaster(when);
    if (handle instanceof CameraHandle) return mat.decompose(mat.translation(handle.position.at(t)));
    const { placed } = handle;
    return mat.decompose(placed.localMatrix(this.home.timeline.convert(t, placed.run.timeline)));
  }

  /** Makes a label follow a variable, so that a constraint can change it. Call it before any cue drives the label. */
  free(label: Named<Label>): Variable<unknown> {
    const known = this.variables.get(label.name);
    if (known) return known;
    const { home: scene, part, presences } = this;
    const time = scene.fromMaster(presences[0]?.from ?? 0);
    return speak({ scene, time: 0, at: part.thing.at }, (stage) => {
      const handle = this.handleAt(0);
      const first =
        handle instanceof Handle ? this.#animatable(handle, label).written(time) : this.read(label).at(time);
      const value = variable(first, { name: `${part.thing.name}.${label.name}` });
      stage.play(this.changes(label, value, { lasts: 0 }, 0));
      this.variables.set(label.name, value);
      return value;
    });
  }

  /** The animations that take a label to a target, from a time of the master script. */
  changes(
    label: Named<Label>,
    target: unknown,
    { isInWorld, ...timing }: Timing & { isInWorld?: boolean },
    when: number,
  ): Animation[] {
    const own = this.variables.get(label.name);
    if (own) return [own.to(target, timing)];
    const handles =
      this.presences.length > 1
        ? this.presences.flatMap(({ until, made }) => (until > when ? (made as Handle | CameraHandle) : []))
        : [this.handleAt(when)];
    return handles.map((handle) => {
      if (handle instanceof CameraHandle || isInWorld) return handle.to({ [optionOf(label)]: target }, timing);
      // A part is moved within what holds it, where `handle.to` would move it in the world.
      const { key, check, written } = this.#animatable(handle, label);
      const move = { ...checkTiming('set', timing), target: checked(label.name, target, check) };
      return handle.placed.overrides.animate(key, signal(written), move);
    });
  }
}
