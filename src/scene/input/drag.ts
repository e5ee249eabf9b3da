// Manipulators: a node that a pointer moves in a plane, along a line or about an axis.
import type { Solver } from '../../constraints/solver.ts';
import { checkDirection, checkNumber, checkOptions, checkVec3, mustBe } from '../../math/check.ts';
import { asKinoraError, KinoraError } from '../../math/error.ts';
import * as mat from '../../math/mat4.ts';
import { clamp } from '../../math/scalar.ts';
import { callSite } from '../../math/site.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Hand } from '../../time/hand.ts';
import { Log } from '../../time/log.ts';
import { checked, Signal, type Varying } from '../../time/signal.ts';
import { type Place, pointOf as placeOf } from '../camera.ts';
import { Handle } from '../handle.ts';
import type { Placed } from '../placed.ts';
import type { Run } from '../run.ts';
import { aboutAxis, inPlane, onLine, type Path, type Reach } from './drag-path.ts';
import { Events } from './events.ts';
import { byConstraint, bySpring, Carrier, type Grab, type Grip } from './grips.ts';
import { hasVariables, lineageOf, placingsOf, pointOf, tieOf } from './linkage.ts';
import { type PickEvent, POINTER_LAG, pickOf, subjectOf } from './pointer.ts';
import type { Hold, Press } from './pointers.ts';

/** The options of `stage.drag`. */
export interface DragOptions {
  /** The normal of the plane that it moves in. Unless one of these three is given, that plane faces the camera. */
  readonly plane?: Varying<Vec3>;
  /** The direction of the line that it moves along. */
  readonly line?: Varying<Vec3>;
  /** The direction of the axis that it turns about. */
  readonly axis?: Varying<Vec3>;
  /** A point of that axis: the node's own origin unless given. */
  readonly about?: Place;
  /**
   * What the drag changes: a point in the coordinates of the node's parent, a distance along `line` or an angle about
   * `axis`. It is a variable or an expression of some. With `false`, the drag only gives its signals.
   */
  readonly moves?: Signal<Vec3> | Signal<number> | false;
  /** Limits of `moves`; or, for a node that has no variables, of its position. */
  readonly min?: number | Vec3;
  readonly max?: number | Vec3;
}

const WAYS = ['plane', 'line', 'axis'] as const;

function checkLimit(what: string, value: unknown, isNumber: boolean, fallback: number): Vec3 {
  if (value === undefined) return [fallback, fallback, fallback];
  if (typeof value === 'number') return [checkNumber(what, value), value, value];
  const isPoint =
    Array.isArray(value) && value.length === 3 && value.every((it) => typeof it === 'number' && !Number.isNaN(it));
  if (isNumber || !isPoint) throw mustBe(what, isNumber ? 'a number' : 'a number or three', value);
  return value as unknown as Vec3;
}

/** A node that can be dragged. Its signals follow whoever took hold of it last. */
export class Drag {
  readonly held: Signal<boolean>;
  /** Where the origin of the part that is held would be, if it went with the pointer. */
  readonly target: Signal<Vec3>;
  readonly grabbed: Events<PickEvent>;
  readonly dropped: Events<PickEvent>;
  readonly #run: Run;
  readonly #solver: Solver;
  readonly #subject: Placed;
  readonly #site = callSite();
  readonly #way: { readonly kind: (typeof WAYS)[number]; readonly direction: Signal<Vec3> } | undefined;
  readonly #centre: Signal<Vec3>;
  readonly #moves: DragOptions['moves'];
  readonly #limits: readonly [min: Vec3, max: Vec3];
  readonly #carrier: Carrier;
  readonly #holder: Log<Press | undefined>;
  readonly #target: Hand<Vec3>;

  /** @internal */
  constructor(run: Run, solver: Solver, handle: Handle, options: DragOptions) {
    const { about, moves, min, max } = checkOptions('drag', options, [...WAYS, 'about', 'moves', 'min', 'max']);
    const [kind, second] = WAYS.filter((way) => options[way] !== undefined);
    if (second)
      throw new KinoraError(`drag: it has both ${kind} and ${second}.`, {
        remedy: 'Give just one of plane, line and axis.',
      });
    const subject = subjectOf('drag: its first argument', handle);
    if (subject.spec.pin)
      throw new KinoraError(`drag: the ${subject.title} is pinned.`, { remedy: 'Pin it to stage.pointer().screen.' });
    [this.#run, this.#solver, this.#subject, this.#moves] = [run, solver, subject, moves];
    this.#way = kind && { kind, direction: checked(`drag: ${kind}`, options[kind], checkDirection) };
    this.#centre = checked('drag: about', placeOf(about ?? new Handle(subject, run.timeline)), checkVec3);
    const isNumber = this.#foresee();
    this.#limits = [
      checkLimit('drag: min', min, isNumber, -Infinity),
      checkLimit('drag: max', max, isNumber, Infinity),
    ];
    this.#carrier = new Carrier(subject, run);
    this.#holder = new Log<Press | undefined>(run.timeline, undefined);
    this.held = this.#holder.map((press) => press !== undefined);
    this.target = this.#target = new Hand<Vec3>(run.timeline, vec.ZERO, POINTER_LAG);
    [this.grabbed, this.dropped] = [new Events(run), new Events(run)];
    run.production.desk.pointers.listen({ run, touch: 'drag', subject, press: (press) => this.#press(press) });
  }

  /** Readies the variables that it may change, and says whether `moves` is a number. */
  #foresee(): boolean {
    const [moves, subject, { timeline, now }] = [this.#moves, this.#subject, this.#run];
    if (moves === false) return false;
    if (moves !== undefined && !(moves instanceof Signal && hasVariables(moves))) {
      throw mustBe('drag: moves', 'a variable, or an expression of some such as mul(2, x)', moves);
    }
    const parts = [...subject.tree()].filter((part) => !part.holder);
    const placings = (): Signal<unknown>[] => [
      ...lineageOf(subject, now),
      ...parts.slice(1).flatMap((part) => placingsOf(part, now)),
    ];
    const signals = moves ? [moves] : subject.holder ? [] : placings().filter(hasVariables);
    const isNumber = moves !== undefined && typeof moves.at(now) === 'number';
    if (isNumber && (this.#way?.kind ?? 'plane') === 'plane') {
      throw new KinoraError('drag: it moves a number, and has no line or axis.', {
        remedy: 'Add one, as in { line: [0, 1, 0] }.',
      });
    }
    if (signals.length > 0) this.#solver.foresee(tieOf(signals), timeline);
    return isNumber;
  }

  #pathFrom({ point, now }: Grab, { facing, ray }: Press): Path {
    const direction = vec.normalize(this.#way?.direction.at(now) ?? facing);
    if (this.#way?.kind === 'axis') return aboutAxis(point, direction, this.#centre.at(now), ray);
    return this.#way?.kind === 'line' ? onLine(point, direction) : inPlane(point, direction);
  }

  #gripOn(part: Placed, grab: Grab): Grip | undefined {
    const [moves, solver, [min, max], { now, point }] = [this.#moves, this.#solver, this.#limits, grab];
    const limit = ([x, y, z]: Vec3): Vec3 => [
      clamp(x, min[0], max[0]),
      clamp(y, min[1], max[1]),
      clamp(z, min[2], max[2]),
    ];
    if (moves === false) return undefined;
    if (moves) {
      const first = moves.at(now);
      const parent = this.#subject.parentMatrix(this.#run.timeline.convert(now, this.#subject.run.timeline));
      const toParent = mat.invert(parent) ?? mat.IDENTITY;
      const goalOf = (reach: Reach): number | Vec3 =>
        typeof first === 'number'
          ? clamp(first + reach.amount, min[0], max[0])
          : limit(vec.add(first, mat.transformDirection(toParent, vec.sub(reach.point, point))));
      return byConstraint<number | Vec3>(grab, solver, {
        moved: moves as Signal<number | Vec3>,
        goalOf,
        sparesSliders: false,
      });
    }
    const spring = bySpring(grab, part);
    const moved = spring ? undefined : pointOf(part, point, now);
    if (moved) return byConstraint(grab, solver, { moved, goalOf: (reach) => reach.point, sparesSliders: true });
    if (spring || this.#way?.kind !== 'axis') return spring ?? this.#carrier.carry(grab, limit);
    return this.#carrier.turn(grab, vec.normalize(this.#way.direction.at(now)), this.#centre.at(now));
  }

  #press(press: Press): Hold | undefined {
    const [run, pick] = [this.#run, pickOf(press) as PickEvent];
    const { desk, score } = run.production;
    const grab = { run, now: desk.timeIn(run), point: pick.point };
    const state: { grip?: Grip; reach: Reach } = { reach: { point: pick.point, amount: 0 } };
    const offset = vec.sub(new Handle(pick.node.placed, run.timeline).position.at(grab.now), pick.point);
    const path = this.#pathFrom(grab, press);
    try {
      score.journal.attempt(() => {
        state.grip = this.#gripOn(pick.node.placed, grab);
      });
    } catch (thrown) {
      throw asKinoraError(thrown, this.#site);
    }
    this.#holder.write(grab.now, press);
    this.#target.jump(grab.now, vec.add(pick.point, offset));
    this.grabbed.emit(pick);
    const move: Hold['move'] = (ray) => {
      const [now, reach] = [desk.timeIn(run), path.reach(ray, state.reach)];
      if (!reach || vec.distance(reach.point, state.reach.point) === 0) return;
      score.journal.assign(state, 'reach', reach, true);
      if (this.#holder.at(now) === press) this.#target.move(now, vec.add(reach.point, offset));
      try {
        score.journal.attempt(() => state.grip?.move(reach, now));
      } catch {
        // The constraints have no solution there, so it stays where they last had one.
      }
    };
    const release = (): void => {
      const now = desk.timeIn(run);
      state.grip?.release(now);
      if (this.#holder.at(now) === press) this.#holder.write(now, undefined);
      this.dropped.emit({ ...pick, point: state.reach.point });
    };
    return { move, release };
  }
}
