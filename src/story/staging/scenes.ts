// Gives each run of a script a stage with its own time, and lays all their commands out in the master's.
import { atLocation, type SourceLocation } from '../../math/site.ts';
import { film } from '../../scene/film.ts';
import type { Stage } from '../../scene/stage.ts';
import { setTimelineBeingBuilt } from '../../time/building.ts';
import { hasReached, type Timeline } from '../../time/timeline.ts';
import { type Call, type Command, Performance, realOf } from '../run/performance.ts';

/** A place in the film: a time of one run, and the line that speaks of it. */
export interface Spot {
  readonly scene: Scene;
  readonly time: number;
  readonly at: SourceLocation;
}

/** A command with its time in the master script, or the end of the run that `ends`. */
export interface Event extends Spot {
  readonly when: number;
  /** Its place among all events. */
  order: number;
  readonly priority: number;
  readonly command: Command;
  readonly ends?: Scene;
}

/** How a subscript came to run. `end` is in the master's time. */
export interface Origin {
  readonly caller: Scene;
  readonly call: Call;
  readonly end: number;
}

export class Scene {
  readonly performance: Performance;
  readonly stage: Stage;
  readonly master: Scene;
  readonly origin: Origin | undefined;

  constructor(performance: Performance, stage: Stage, origin?: Origin) {
    this.origin = origin;
    this.performance = performance;
    this.stage = stage;
    this.master = origin?.caller.master ?? this;
  }

  get timeline(): Timeline {
    return this.stage.current.timeline;
  }

  /** Rounded, so that moments which differ only by the dust of retiming are one. */
  toMaster(time: number): number {
    return this.master === this ? time : Number(this.timeline.convert(time, this.master.timeline).toPrecision(13));
  }

  fromMaster(when: number): number {
    return this.master.timeline.convert(when, this.timeline);
  }
}

/** Does work on a run's stage at one of its times, on behalf of a line. */
export function speak<T>({ scene, time, at }: Spot, work: (stage: Stage) => T): T {
  setTimelineBeingBuilt(scene.timeline);
  return atLocation(at, () => work(scene.stage.at(time)));
}

export class Schedule {
  readonly scenes: Map<Performance, Scene> = new Map();
  /** In order of time; at one time, in the order that the sentences were carried out. */
  readonly events: Event[] = [];
  /** Those that come after the end of their subscript, and never happen. */
  readonly missed: Command[] = [];

  constructor(master: Scene) {
    this.#layOut(master, 0, Infinity);
    this.events.sort((a, b) => a.when - b.when);
    for (const [order, event] of this.events.entries()) event.order = order;
  }

  #layOut(scene: Scene, priority: number, end: number): void {
    this.scenes.set(scene.performance, scene);
    for (const command of scene.performance.commands) {
      const { time, at } = command;
      const when = scene.toMaster(time);
      const isLate = !hasReached(end, when) || (scene !== scene.master && !hasReached(scene.performance.span, time));
      const event = { scene, time, at, when, order: 0, command, priority: priority + realOf(command, 'PRIORITY') };
      if (isLate) this.missed.push(command);
      else if (command.kind === 'run' && command.callee instanceof Performance) this.#open(event, command, end);
      else this.events.push(event);
    }
  }

  /** The subscript's stage starts empty: its cues are written later, in turn with those of all the others. */
  #open(event: Event, call: Call, end: number): void {
    const { name, count, lasts, callee } = call;
    const performance = callee as Performance;
    const stages: Stage[] = [];
    speak(event, (stage) =>
      stage.run(
        film({ duration: performance.span }, (own) => stages.push(own)),
        { lasts, name: `${name}#${count}` },
      ),
    );
    const when = Math.min(end, event.scene.toMaster(event.time + lasts));
    const scene = new Scene(performance, stages[0], { caller: event.scene, call, end: when });
    this.#layOut(scene, event.priority, when);
    this.events.push({ ...event, time: event.scene.fromMaster(when), when, ends: scene });
  }
}
