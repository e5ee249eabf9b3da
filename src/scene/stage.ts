import type { Assertion, AssertOptions } from '../constraints/assertion.ts';
import type { Constraint } from '../constraints/constraint.ts';
import { Solver } from '../constraints/solver.ts';
import { checkOptions, checkString, mustBe } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import { callSite } from '../math/site.ts';
import type { Vec3 } from '../math/vec3.ts';
import { type Animations, checkAnimations, together } from '../time/animation.ts';
import { timelineBeingBuilt } from '../time/building.ts';
import { Signal, signal, type Varying } from '../time/signal.ts';
import { addTimes, hasReached, type Timeline } from '../time/timeline.ts';
import { Variable } from '../time/variable.ts';
import type { CameraOptions } from './camera.ts';
import { CameraHandle } from './camera-handle.ts';
import type { Film } from './film.ts';
import { Handle, handleOf } from './handle.ts';
import { checkInput } from './input/check-input.ts';
import {
  button,
  type Field,
  field,
  type InputVariable,
  type SharedValue,
  type SliderOptions,
  shared,
  slider,
} from './input/controls.ts';
import { Drag, type DragOptions } from './input/drag.ts';
import type { Events } from './input/events.ts';
import type { Input } from './input/input.ts';
import { KeyPresses } from './input/keys.ts';
import { Picks, type PlaneChoice, Pointer } from './input/pointer.ts';
import { Sketch, type SketchOptions } from './input/sketch.ts';
import { checkSeconds } from './limits.ts';
import { checkNode, group, type Node, type Nodes } from './node.ts';
import { Placed } from './placed.ts';
import type { Run } from './run.ts';
import { type RunOptions, runFilm } from './run-film.ts';
import { Shot } from './shot.ts';
import { shown } from './shown.ts';
import { readViewOptions, Space, type ViewOptions } from './space.ts';

const stages = new WeakMap<Timeline, Stage>();

/** The main stage of the film whose time this is. */
export function stageOf(timeline: Timeline): Stage {
  return stages.get(timeline) as Stage;
}

/** The stage of the film that is being built. `caller` names the function that needs one. */
export function stageBeingBuilt(caller: string): Stage {
  const timeline = timelineBeingBuilt();
  if (timeline) return stageOf(timeline);
  throw new KinoraError(`${caller} can be used only while a film is being built.`, {
    remedy: 'Call it inside film((stage) => { … }), but not in a function of time: there, read its result with .at(t).',
  });
}

const solvers = new WeakMap<Timeline, Solver>();

/** A take's one solver. It is made on first use, so that the page of a film without constraints can leave it out. */
function solverOf({ production }: Run): Solver {
  const { root } = production.score;
  const solver =
    solvers.get(root) ??
    new Solver(production.score, {
      retract: (assertion) => (timelineBeingBuilt() ? stageBeingBuilt('retract') : stageOf(root)).retract(assertion),
      isBuilt: () => production.isOpen,
    });
  solvers.set(root, solver);
  return solver;
}

/** Where a film's build function writes its score. Whatever it is told happens at `now`. */
export class Stage {
  /** @internal */
  readonly current: Run;
  /** @internal */
  readonly space: Space;

  /** @internal */
  constructor(run: Run, space: Space) {
    this.current = run;
    this.space = space;
    if (!stages.has(run.timeline)) stages.set(run.timeline, this);
  }

  /** The time at which the next cue goes, in this film's own seconds. */
  get now(): number {
    return this.#writable.now;
  }

  /** Puts nodes, or signals of nodes, on stage. For several, the handle is that of their group. */
  add<H extends Handle>(node: Node & { readonly handleType: H }): H;
  add(...nodes: readonly (Nodes[number] | Signal<Node>)[]): Handle;
  add(...nodes: readonly (Nodes[number] | Signal<Node>)[]): Handle {
    const list = nodes
      .flat()
      .map((node) => (node instanceof Signal ? shown(node) : checkNode('add: each argument', node)));
    const placed = this.place(list.length === 1 ? list[0] : group(list), this.now);
    placed.handle = placed.spec.content.handle?.(placed);
    return handleOf(placed);
  }

  /** @internal */
  place(node: Node, since: number): Placed {
    const run = this.#writable;
    run.timeline.cue('add', { start: since, site: node.spec.site });
    const placed = new Placed(node, { id: run.timeline.newId('node'), run, space: this.space, since });
    run.timeline.score.journal.append(this.space.roots, placed);
    run.production.register(placed);
    return placed;
  }

  /** Takes nodes, parts of them, or views off stage. */
  remove(...handles: readonly (Handle | Stage)[]): void {
    const { timeline, now } = this.#writable;
    for (const handle of handles.flat()) {
      const isView = handle instanceof Stage && handle.space.parent !== undefined;
      if (!isView && !(handle instanceof Handle))
        throw mustBe('remove: each argument', 'a handle, as stage.add returns', handle);
      const leaving = handle instanceof Handle ? handle.placed : handle.space;
      timeline.cue('remove', { start: now, site: callSite() });
      timeline.score.journal.assign(
        leaving,
        'until',
        Math.min(leaving.until, timeline.convert(now, leaving.run.timeline)),
      );
    }
  }

  /** Cuts to a new camera. */
  camera(options: CameraOptions = {}): CameraHandle {
    const run = this.#writable;
    const { id, site } = run.timeline.cue('camera', { start: run.now, site: callSite() });
    const shot = new Shot(options, { id, run, space: this.space, since: run.now, site });
    run.timeline.score.journal.append(this.space.shots, shot);
    if (shot.orbit && !run.production.isOpen) run.naturalDuration ??= Math.abs(shot.orbit.period);
    return new CameraHandle(shot);
  }

  /** Starts animations together, and moves `now` to the end of the longest. */
  play(...animations: Animations): void {
    const all = together(checkAnimations('play', animations));
    all.schedule(this.#writable.timeline, this.now);
    this.wait(all.lasts);
  }

  /** Makes a constraint hold from `now`, until it is retracted or this film ends. A conflict changes nothing. */
  assert(constraint: Constraint | readonly Constraint[], options: AssertOptions = {}): Assertion {
    return solverOf(this.current).assert(constraint, options, this.#writable);
  }

  /** Ends constraints. Their variables keep the values that they then have. */
  retract(...assertions: readonly (Assertion | Constraint | readonly (Assertion | Constraint)[])[]): void {
    for (const assertion of assertions.flat()) solverOf(this.current).retract(assertion, this.#writable);
  }

  /** Lets time pass. */
  wait(seconds = 1): void {
    const run = this.#writable;
    run.now = checkSeconds("the film's length", addTimes(run.now, checkSeconds('wait: the time', seconds)));
    run.timeline.extendTo(run.now);
  }

  /** Moves `now`, back or forward. */
  at(t: number): this {
    const run = this.#writable;
    const earliest = run.production.isOpen ? run.production.desk.timeIn(run) : 0;
    if (!hasReached(checkSeconds('at: the time', t), earliest)) {
      throw mustBe('at: in a handler, the time', `no earlier than the event's, ${earliest}`, t);
    }
    run.now = t;
    return this;
  }

  /**
   * Plays another film, or the one in a file, in its own local time, and moves `now` to its end. Its objects leave
   * with it. Await it if that film is async or is a file.
   */
  run(film: Film | string, options: RunOptions = {}): Promise<void> {
    return runFilm(
      { parent: this.#builds('run'), space: this.space, stageFor: (run, space) => new Stage(run, space) },
      film,
      options,
    );
  }

  /** A view within this one, with its own camera, lights and objects. It shares this stage's time. */
  view(options: ViewOptions = {}): Stage {
    const run = this.#writable;
    const values = readViewOptions('view', options);
    run.timeline.cue('view', { start: run.now, site: callSite() });
    const valuesAt: Space['valuesAt'] = (t) => values.at(run.timeline.fromTake(t));
    return new Stage(run, new Space({ run, valuesAt, parent: this.space, since: run.now }));
  }

  /** Names a value for `kinora sample`. */
  watch(name: string, value: Varying<unknown>): void {
    const run = this.#writable;
    if (value === undefined) throw mustBe('watch: its second argument', 'a signal', value);
    run.production.watch(checkString('watch: the name', name), { signal: signal(value), run, site: callSite() });
    if (value instanceof Variable) value.track.name ??= name;
  }

  /** A value that `--set`, or the film that runs this one, can replace. */
  param(name: string, fallback: Vec3): Vec3;
  param(name: string, fallback: number): number;
  param(name: string, fallback: string): string;
  param(name: string, fallback: boolean): boolean;
  param<T>(name: string, fallback: T): T;
  param(name: string, fallback: unknown): unknown {
    return this.#writable.params.take(checkString('param: the name', name), fallback);
  }

  /** A number that a viewer can change while the film plays. `--set` gives its first value. */
  slider(name: string, fallback: number, options: SliderOptions = {}): InputVariable<number> {
    return slider(this.#writable, name, fallback, options);
  }

  /** A button beside the film. */
  button(name: string): Events<{ readonly source: string }> {
    return button(this.#writable, name);
  }

  /** Text that a viewer can type. `--set` gives its first value. */
  field(name: string, fallback = ''): Field {
    return field(this.#writable, name, fallback);
  }

  /** A variable that every film which asks for this name has in common: those of one take, or of one shared session. */
  shared(name: string, fallback: Vec3): InputVariable<Vec3>;
  shared(name: string, fallback: number): InputVariable<number>;
  shared(name: string, fallback: string): InputVariable<string>;
  shared(name: string, fallback: boolean): InputVariable<boolean>;
  shared<T extends SharedValue>(name: string, fallback: T): InputVariable<T>;
  shared(name: string, fallback: SharedValue): unknown {
    return shared(this.#writable, name, fallback);
  }

  /** The presses of some keys, such as `'a'`, `'F2'` or `'ArrowUp'`. With no names, those of any. */
  key(...names: readonly string[]): KeyPresses {
    return new KeyPresses(this.#writable, names.flat());
  }

  /** The mouse, pen or finger, as it points at a plane. */
  pointer(options: PlaneChoice = {}): Pointer {
    return new Pointer(this.#writable, options);
  }

  /** The presses on a node and its parts, or on any node. What can be picked lights up under the pointer. */
  pick(handle?: Handle): Picks {
    return new Picks(this.#writable, handle);
  }

  /** Lets a pointer move a node. Constraints take the rest of a linkage along, and a simulated body goes on a spring. */
  drag(handle: Handle, options: DragOptions = {}): Drag {
    return new Drag(this.#writable, solverOf(this.current), handle, options);
  }

  /** Lets a pointer draw on a plane, and erase. */
  sketch(options: SketchOptions = {}): Sketch {
    return new Sketch(this.#writable, options, (node) => this.add(node));
  }

  /** Makes a page wait at `now` until its presenter goes on. A video does not. */
  pause(): void {
    const run = this.#writable;
    run.timeline.cue('pause', { start: run.now, site: callSite() });
    run.production.desk.pauses.push({ run, time: run.now });
  }

  /** Gives the film an input at `now`, as a viewer would: `stage.input('Reset', true)`. */
  input(target: string, value: unknown, who: Partial<Pick<Input, 'source' | 'sequence'>> = {}): void {
    const run = this.#builds('input');
    const { scripted } = run.production.desk;
    const { source = 'script', sequence = scripted.length } = checkOptions('input', who, ['source', 'sequence']);
    const input = checkInput('input', { time: run.now, source, sequence, target, value });
    scripted.push({ run, site: callSite(), input: { ...input, source: `@${source}` } });
    run.timeline.extendTo(run.now);
  }

  /** This film, provided that it is still being built. */
  #builds(caller: string): Run {
    if (!this.current.production.isOpen) return this.#writable;
    throw new KinoraError(`stage.${caller} cannot be used once the film is built.`, {
      remedy: 'Call it in the build function, and not in a handler.',
    });
  }

  /** This film, provided that its score can be written now. */
  get #writable(): Run {
    const { pending, production } = this.current;
    if (production.isOpen && !production.desk.isWriting(this.current)) {
      throw new KinoraError('The stage was used after its film was built.', {
        remedy:
          'Functions of time only give values: add and play in the build function or in a handler, and await what is async.',
      });
    }
    if (pending) {
      throw new KinoraError('The stage was used while a film that it runs was still being built.', {
        remedy: 'Write await stage.run(…), in an async build function.',
      });
    }
    return this.current;
  }
}
