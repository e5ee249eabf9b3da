// The Frames that stand for the time for which a shutter is open.
import type { Frame } from '../../scene/frame.ts';
import { isSame } from '../../time/reuse.ts';

/** Between two Frames things move in straight lines, which with this many stretches follow half a turn to 2%. */
const MOST_STRETCHES = 8;
/** Fewer are taken where they would hold more instances and changing triangles than this. */
const MOST_COPIES = 2_000_000;
/** The shutter closes just before its time, at which the next frame of a RIB file, or a cut, may begin. */
const CLOSING = 1 - 1e-4;

function copiesIn(first: Frame, last: Frame): number {
  const lasting = new Set(last.views.flatMap(({ items }) => items.map(({ geometry }) => geometry)));
  let copies = 0;
  for (const { geometry, instances } of first.views.flatMap(({ items }) => items)) {
    const changes = geometry.kind === 'mesh' && !lasting.has(geometry);
    copies += (instances?.count ?? 1) + (changes ? geometry.indices.length / 3 : 0);
  }
  return copies;
}

/** Frames at even steps from `time` through the next `seconds`; or just the first, if nothing changes meanwhile. */
export function framesOfExposure(frameAt: (t: number) => Frame, time: number, seconds: number): Frame[] {
  const first = frameAt(time);
  if (!(seconds > 0)) return [first];
  const last = frameAt(time + seconds * CLOSING);
  const stretches = Math.max(1, Math.min(MOST_STRETCHES, Math.floor(MOST_COPIES / copiesIn(first, last))));
  const between = Array.from({ length: stretches - 1 }, (_, i) => frameAt(time + (seconds * (i + 1)) / stretches));
  const frames = [first, ...between, last];
  return frames.every(({ views }) => isSame(views, first.views)) ? [first] : frames;
}
