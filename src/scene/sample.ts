import { byIdentity } from '../geometry/memo.ts';
import { asKinoraError, KinoraError } from '../math/error.ts';
import * as mat from '../math/mat4.ts';
import { Bookmark, LOOK_AHEAD } from '../time/bookmark.ts';
import { hasReached } from '../time/timeline.ts';
import { boundsOfNode } from './measure.ts';
import type { Placed } from './placed.ts';
import type { Production, Watch } from './production.ts';
import type { ObjectSample, Sample } from './take.ts';

/** A value as JSON holds it: rotations and transforms as arrays, colours as text, and no -0. */
function plain(value: unknown): unknown {
  if (typeof value === 'number') return value + 0;
  if (typeof value !== 'object' || value === null) return value;
  if ('toJSON' in value && typeof value.toJSON === 'function') return plain(value.toJSON());
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as unknown[], plain);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, plain(field)]));
}

function sampleObject(placed: Placed, takeTime: number): ObjectSample {
  const { run, space } = placed;
  const own = run.timeline.fromTake(takeTime);
  // Off stage, its functions may be undefined, so it is reported where it comes on or went off.
  const t = Math.min(Math.max(own, placed.since), Math.max(placed.since, placed.until));
  try {
    const { position, rotation, scale } = mat.decompose(placed.worldMatrix(t));
    const visible = run.isPlaying(takeTime) && space.isShown(takeTime) && placed.isVisible(own);
    return plain({
      visible,
      position,
      rotation,
      scale,
      bounds: boundsOfNode(placed, t),
      properties: placed.properties(t),
    }) as ObjectSample;
  } catch (thrown) {
    throw placed.explain(thrown, t);
  }
}

const departed = byIdentity((_: Placed): { readonly bookmark: Bookmark; until?: number; sample?: ObjectSample } => ({
  bookmark: new Bookmark(),
}));

/** What has left is sampled once, since finding where a body went off takes its simulation back to then. */
function sampleOnce(placed: Placed, takeTime: number): ObjectSample {
  const { run, until } = placed;
  if (!hasReached(run.timeline.fromTake(takeTime), until)) return sampleObject(placed, takeTime);
  const known = departed(placed);
  const isStale = known.bookmark.changedFrom(run.timeline) - LOOK_AHEAD <= until || known.until !== until;
  if (isStale) known.sample = undefined;
  known.until = until;
  known.sample ??= sampleObject(placed, takeTime);
  return plain(known.sample) as ObjectSample;
}

function sampleValue(name: string, { signal, run, site }: Watch, t: number): unknown {
  try {
    return plain(signal.at(run.timeline.fromTake(t)));
  } catch (thrown) {
    const { message, remedy, location } = asKinoraError(thrown, site);
    throw new KinoraError(`value "${name}" at t = ${Number(t.toFixed(4))}: ${message}`, {
      remedy,
      at: location,
      cause: thrown,
    });
  }
}

export function sampleProduction({ named, watches }: Production, t: number): Sample {
  return {
    t,
    objects: Object.fromEntries([...named].map(([path, placed]) => [path, sampleOnce(placed, t)])),
    values: Object.fromEntries([...watches].map(([name, watch]) => [name, sampleValue(name, watch, t)])),
  };
}
