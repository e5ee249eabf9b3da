// Which film is being built. Free functions such as `variable` and `image` need to know, also after an await, and a
// browser has no async context to carry it. So takes are built one at a time, and this is empty between them.
import type { Timeline } from './timeline.ts';

let current: Timeline | undefined;
let queue: Promise<unknown> = Promise.resolve();

export function timelineBeingBuilt(): Timeline | undefined {
  return current;
}

export function setTimelineBeingBuilt(timeline: Timeline | undefined): void {
  current = timeline;
}

/** Runs `build` when no other take is being built. */
export function buildInTurn<T>(build: () => Promise<T>): Promise<T> {
  const result = queue.then(build).finally(() => setTimelineBeingBuilt(undefined));
  queue = result.catch(() => undefined);
  return result;
}
