// Freehand drawing on a plane.
import type { Lines } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { checkBoolean, checkList, checkOptions, checkPositive, checkVec3 } from '../../math/check.ts';
import type { ColorLike } from '../../math/css-color.ts';
import { callSite } from '../../math/site.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Animation, meantToBePlayed } from '../../time/animation.ts';
import { Log } from '../../time/log.ts';
import { checked, type Signal, type Varying } from '../../time/signal.ts';
import type { Handle } from '../handle.ts';
import { type Node, nodeOf } from '../node.ts';
import type { Run } from '../run.ts';
import { erased, type Stroke } from './eraser.ts';
import { Events } from './events.ts';
import { onPlane } from './guides.ts';
import { type PlaneChoice, readPlane } from './pointer.ts';
import type { Hold, Press } from './pointers.ts';

/** The options of `stage.sketch`. */
export interface SketchOptions extends PlaneChoice {
  /** What is there to begin with. */
  readonly strokes?: readonly (readonly Vec3[])[];
  readonly color?: Varying<ColorLike>;
  /** In pixels. */
  readonly width?: Varying<number>;
  /** While true, any press erases. Otherwise only the other button does, or a press with shift. */
  readonly erasing?: Varying<boolean>;
  /** The eraser's radius. Unless given, it suits the view. */
  readonly eraser?: number;
}

/** A stroke under way, from its last point back. A point is added without copying those before. */
interface Trace {
  readonly point: Vec3;
  readonly before?: Trace;
}

interface Paper {
  readonly done: readonly Stroke[];
  readonly drawing: ReadonlyMap<Press, Trace>;
}

/** The default eraser, as a share of the distance from the eye. */
const ERASER = 0.014;

function strokeOf(last: Trace): Stroke {
  const points: Vec3[] = [];
  for (let trace: Trace | undefined = last; trace; trace = trace.before) points.push(trace.point);
  return points.reverse();
}

const linesOf = byIdentity((strokes: readonly Stroke[]): Lines => {
  const gap = [Number.NaN, Number.NaN, Number.NaN];
  // A single point is drawn as a dot.
  const numbers = strokes.flatMap((stroke) => [...stroke.flat(), ...(stroke.length === 1 ? stroke[0] : []), ...gap]);
  return { kind: 'lines', positions: Float64Array.from(numbers.slice(0, -3)) };
});

/** What has been drawn by hand. It takes presses for as long as it is on stage and shown. */
export class Sketch {
  /** Each a list of points, the oldest first. Those that are still being drawn come last. */
  readonly strokes: Signal<readonly (readonly Vec3[])[]>;
  /** Each stroke, as it is finished. */
  readonly drawn: Events<readonly Vec3[]>;
  /** Of its lines. */
  readonly handle: Handle;
  readonly #paper: Log<Paper>;
  readonly #run: Run;

  /** @internal */
  constructor(run: Run, options: SketchOptions, add: (node: Node) => Handle) {
    checkOptions('sketch', options, ['plane', 'through', 'strokes', 'color', 'width', 'erasing', 'eraser']);
    const { strokes: first = [], color, width, erasing = false, eraser } = options;
    const plane = readPlane('sketch', options);
    const isErasing = checked('sketch: erasing', erasing, checkBoolean);
    if (eraser !== undefined) checkPositive('sketch: eraser', eraser);
    const done = checkList(checkList(checkVec3, 1))('sketch: strokes', first);
    let last: { readonly paper: Paper; readonly strokes: readonly Stroke[] } | undefined;
    this.#run = run;
    this.#paper = new Log<Paper>(run.timeline, { done, drawing: new Map() });
    this.strokes = this.#paper.map((paper) => {
      if (paper.drawing.size === 0) return paper.done;
      if (last?.paper !== paper)
        last = { paper, strokes: [...paper.done, ...[...paper.drawing.values()].map(strokeOf)] };
      return last.strokes;
    });
    this.drawn = new Events(run);
    const ink = nodeOf({ kind: 'sketch', draws: 'lines', draw: (pen, _, t) => pen.draw(linesOf(this.strokes.at(t))) });
    this.handle = add((color === undefined ? ink : ink.color(color)).stroke({ width }).layer(1).pickable(false));
    const { desk } = run.production;
    const press = (given: Press): Hold | undefined => {
      const [now, start] = [desk.timeIn(run), onPlane(given.ray, ...plane)];
      const isTaken = desk.pointers.listenersOf(given.placed).length > 0;
      if (!start || isTaken || !this.handle.placed.isVisible(now)) return undefined;
      const radius = eraser ?? ERASER * vec.distance(start, given.ray.origin);
      const { add: extend, release } =
        given.secondary || isErasing.at(now) ? this.#erase(start, radius) : this.#draw(given);
      extend(start);
      return {
        release,
        move(ray): void {
          const point = onPlane(ray, ...plane);
          if (point) extend(point);
        },
      };
    };
    desk.pointers.listen({ run, takesAll: true, press });
  }

  /** The animation that wipes it, or puts other strokes in its place, and takes no time. */
  clear(strokes: readonly (readonly Vec3[])[] = []): Animation {
    const [done, site] = [checkList(checkList(checkVec3, 1))('clear: the strokes', strokes), callSite()];
    const animation = new Animation(0, (timeline, start) => {
      const time = timeline.convert(start, this.#run.timeline);
      timeline.cue('clear', { start, site });
      this.#paper.write(time, { ...this.#paper.at(time), done });
    });
    return meantToBePlayed(animation);
  }

  #change(change: (paper: Paper) => Partial<Paper>): void {
    const now = this.#run.production.desk.timeIn(this.#run);
    const paper = this.#paper.at(now);
    this.#paper.write(now, { ...paper, ...change(paper) });
  }

  #draw(press: Press): { add(point: Vec3): void; release(): void } {
    const add = (point: Vec3): void =>
      this.#change(({ drawing }) => {
        const before = drawing.get(press);
        return before && vec.distance(before.point, point) === 0
          ? {}
          : { drawing: new Map(drawing).set(press, { point, before }) };
      });
    const release = (): void => {
      let stroke: Stroke = [];
      this.#change(({ done, drawing }) => {
        stroke = strokeOf(drawing.get(press) as Trace);
        return { done: [...done, stroke], drawing: new Map([...drawing].filter(([other]) => other !== press)) };
      });
      this.drawn.emit(stroke);
    };
    return { add, release };
  }

  #erase(start: Vec3, radius: number): { add(point: Vec3): void; release(): void } {
    const eraser = { at: start };
    const add = (point: Vec3): void => {
      this.#change(({ done }) => ({ done: erased(done, eraser.at, point, radius) }));
      this.#run.production.score.journal.assign(eraser, 'at', point, true);
    };
    return { add, release: () => undefined };
  }
}
