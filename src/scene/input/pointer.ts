// The pointer as signals, and picks as events.
import { checkDirection, checkOptions, checkVec3, mustBe } from '../../math/check.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Hand } from '../../time/hand.ts';
import { Log } from '../../time/log.ts';
import type { Signal } from '../../time/signal.ts';
import { Handle, handleOf } from '../handle.ts';
import type { Placed } from '../placed.ts';
import type { Run } from '../run.ts';
import { Events } from './events.ts';
import { onPlane } from './guides.ts';
import type { Hit } from './input.ts';
import type { Gesture } from './pointers.ts';

/** Seconds in which what follows a pointer catches up with it. */
export const POINTER_LAG = 0.06;

/** The plane in the world on which a pointer is followed. */
export interface PlaneChoice {
  /** The plane's normal: `[0, 0, 1]` unless given. */
  readonly plane?: Vec3;
  /** A point of it: the origin unless given. */
  readonly through?: Vec3;
}

export function readPlane(
  caller: string,
  { plane = vec.Z, through = vec.ZERO }: PlaneChoice,
): [through: Vec3, normal: Vec3] {
  return [checkVec3(`${caller}: through`, through), vec.normalize(checkDirection(`${caller}: plane`, plane))];
}

/** A place on a node. */
export interface PickEvent extends Omit<Hit, 'node'> {
  /** The innermost node there. It is the very handle that `stage.add` gave, if that is for this node. */
  readonly node: Handle;
  /** Whether it was the other button, or shift was held. */
  readonly secondary: boolean;
  /** Whose pointer it is. */
  readonly source: string;
}

export function pickOf({ placed, hit, secondary = false, source }: Gesture): PickEvent | undefined {
  if (!placed || !hit) return undefined;
  return { ...hit, name: placed.nearestPath, node: handleOf(placed), secondary, source };
}

export function subjectOf(what: string, handle: unknown): Placed {
  if (handle instanceof Handle) return handle.placed;
  throw mustBe(what, 'a handle, as stage.add returns', handle);
}

/** The presses on a node and its parts. */
export class Picks extends Events<PickEvent> {
  /** The part that a pointer is over, as it was when the pointer came onto it. */
  readonly over: Signal<PickEvent | undefined>;

  /** @internal */
  constructor(run: Run, handle: Handle | undefined) {
    super(run);
    const { desk } = run.production;
    const over = new Log<PickEvent | undefined>(run.timeline, undefined);
    const partOf = (it: PickEvent | undefined): string =>
      String([it?.node.placed.id, it?.instance, it?.face, it?.segment, it?.character]);
    this.over = over;
    desk.pointers.listen({
      run,
      touch: 'pick',
      subject: handle === undefined ? undefined : subjectOf('pick: its argument', handle),
      press: (press) => void this.emit(pickOf(press) as PickEvent),
      follow(gesture, isOver): void {
        const [last, next] = [over.lines.at(-1)?.value, isOver ? pickOf(gesture) : undefined];
        if (partOf(last) !== partOf(next) && (next || last?.source === gesture.source))
          over.write(desk.timeIn(run), next);
      },
    });
  }
}

/** A press or a release of the pointer. */
export interface PointerEvent {
  /** On the pointer's plane. */
  readonly position: Vec3;
  /** What is pressed, if anything. */
  readonly over: PickEvent | undefined;
  readonly secondary: boolean;
  readonly source: string;
}

/** Whichever pointer moved last. */
export class Pointer {
  /** Where it points on its plane. It moves smoothly, so it has a derivative. */
  readonly position: Signal<Vec3>;
  /** Fractions of the picture from its top left, as `pin` takes them. */
  readonly screen: Signal<Vec2>;
  readonly down: Signal<boolean>;
  readonly pressed: Events<PointerEvent>;
  readonly released: Events<PointerEvent>;

  /** @internal */
  constructor(run: Run, options: PlaneChoice) {
    const plane = readPlane('pointer', checkOptions('pointer', options, ['plane', 'through']));
    const { desk } = run.production;
    const hand = new Hand<Vec3>(run.timeline, plane[0], POINTER_LAG);
    const [screen, down] = [new Log<Vec2>(run.timeline, [0.5, 0.5]), new Log(run.timeline, 0)];
    const [pressed, released] = [new Events<PointerEvent>(run), new Events<PointerEvent>(run)];
    [this.position, this.screen, this.down] = [hand, screen, down.map((count) => count > 0)];
    [this.pressed, this.released] = [pressed, released];
    const tell = (events: Events<PointerEvent>, change: number, event: Omit<PointerEvent, 'position'>): void => {
      const now = desk.timeIn(run);
      down.write(now, down.at(now) + change);
      events.emit({ ...event, position: hand.at(hand.restsAt(now)) });
    };
    desk.pointers.listen({
      run,
      followsMoves: true,
      get takesAll(): boolean {
        return pressed.isHandled || released.isHandled;
      },
      follow(gesture): void {
        const [now, point] = [desk.timeIn(run), gesture.ray && onPlane(gesture.ray, ...plane)];
        // A finger comes down from nowhere.
        if (point) hand[gesture.phase === 'down' || screen.lines.length === 0 ? 'jump' : 'move'](now, point);
        if (gesture.ray) screen.write(now, gesture.screen ?? screen.at(now));
      },
      press(press) {
        const event = { over: pickOf(press), secondary: press.secondary ?? false, source: press.source };
        tell(pressed, 1, event);
        return { move: () => undefined, release: () => tell(released, -1, event) };
      },
    });
  }
}
