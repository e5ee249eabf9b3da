// Puts a tile's points or instances in order from front to back, near enough that most hidden ones can be skipped.
import { tileArena } from '../core/memory';
import { clamp, floorToInt, greater, lesser } from '../core/simd';
import type { Run, Sprite } from '../geometry/bins';

export const SPRITE_BYTES: usize = offsetof<Sprite>();
const MOST_BUCKETS: i32 = 4096;
const starts = memory.data((MOST_BUCKETS + 1) * 4, 16);

/** The end of the array that `sortSprites` last returned. */
export let spritesEnd: usize = 0;

/** @inline */
function bucketOf(sprite: usize, nearest: f32, scale: f32, buckets: i32): usize {
  const place = clamp((nearest - changetype<Sprite>(sprite).depth) * scale, 0, f32(buckets - 1));
  return starts + (floorToInt(place) << 2);
}

/** A counting sort of a run and its sequels. It is stable, so those that are equally deep keep their order. */
export function sortSprites(firstRun: Run): usize {
  let bytes: usize = 0;
  let nearest: f32 = -Infinity;
  let farthest: f32 = Infinity;
  for (let run: Run | null = firstRun; run; run = run.sequel) {
    bytes += run.end - run.start;
    for (let at = run.start; at < run.end; at += SPRITE_BYTES) {
      nearest = greater(nearest, changetype<Sprite>(at).depth);
      farthest = lesser(farthest, changetype<Sprite>(at).depth);
    }
  }
  const buckets = min(i32(bytes / SPRITE_BYTES), MOST_BUCKETS);
  const scale = f32(buckets) / (nearest - farthest);
  memory.fill(starts, 0, (buckets + 1) << 2);
  for (let run: Run | null = firstRun; run; run = run.sequel) {
    for (let at = run.start; at < run.end; at += SPRITE_BYTES) {
      const bucket = bucketOf(at, nearest, scale, buckets);
      store<usize>(bucket, load<usize>(bucket, 4) + SPRITE_BYTES, 4);
    }
  }
  const sorted = tileArena.take(bytes);
  store<usize>(starts, sorted);
  for (let bucket = starts; bucket < starts + (buckets << 2); bucket += 4) {
    store<usize>(bucket, load<usize>(bucket) + load<usize>(bucket, 4), 4);
  }
  for (let run: Run | null = firstRun; run; run = run.sequel) {
    for (let at = run.start; at < run.end; at += SPRITE_BYTES) {
      const bucket = bucketOf(at, nearest, scale, buckets);
      v128.store(load<usize>(bucket), v128.load(at));
      store<usize>(bucket, load<usize>(bucket) + SPRITE_BYTES);
    }
  }
  spritesEnd = sorted + bytes;
  return sorted;
}
