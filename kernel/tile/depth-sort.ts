// Puts a tile's sprites or instances in order from front to back. The sort is stable: of those that are equally
// deep, the first to be added stays first.
import { tileArena } from '../core/memory';

/** A key, in which less is nearer, and an address. */
export const SORTED_BYTES: usize = 8;
const MOST_FOR_INSERTION: usize = 40;
const starts = memory.data(256 * 4, 16);

/** @inline */
export function setSorted(at: usize, depth: f32, address: usize): void {
  const bits = reinterpret<i32>(depth);
  store<u32>(at, bits ^ (~(bits >> 31) & 0x7fffffff));
  store<usize>(at, address, 4);
}

/** @inline */
export function sortedAddress(at: usize): usize {
  return load<usize>(at, 4);
}

function sortByInsertion(list: usize, bytes: usize): void {
  for (let at = list + SORTED_BYTES; at < list + bytes; at += SORTED_BYTES) {
    const moving = load<u64>(at);
    let to = at;
    for (; to > list && load<u32>(to - SORTED_BYTES) > u32(moving); to -= SORTED_BYTES) {
      store<u64>(to, load<u64>(to - SORTED_BYTES));
    }
    store<u64>(to, moving);
  }
}

/** One pass of a radix sort. Tells whether it moved them, which it does not if they all have the same byte. */
function sortByByte(to: usize, from: usize, bytes: usize, byte: usize): bool {
  memory.fill(starts, 0, 256 * 4);
  for (let at = from + byte; at < from + bytes; at += SORTED_BYTES) {
    const bucket = starts + (usize(load<u8>(at)) << 2);
    store<usize>(bucket, load<usize>(bucket) + SORTED_BYTES);
  }
  if (load<usize>(starts + (usize(load<u8>(from + byte)) << 2)) === bytes) return false;
  for (let bucket = starts, start = to; bucket < starts + 256 * 4; bucket += 4) {
    const size = load<usize>(bucket);
    store<usize>(bucket, start);
    start += size;
  }
  for (let at = from; at < from + bytes; at += SORTED_BYTES) {
    const bucket = starts + (usize(load<u8>(at + byte)) << 2);
    store<u64>(load<usize>(bucket), load<u64>(at));
    store<usize>(bucket, load<usize>(bucket) + SORTED_BYTES);
  }
  return true;
}

/** Returns the list, or a sorted copy of it. */
export function sortByDepth(list: usize, bytes: usize): usize {
  if (bytes <= MOST_FOR_INSERTION * SORTED_BYTES) {
    sortByInsertion(list, bytes);
    return list;
  }
  let spare = tileArena.take(bytes);
  for (let byte: usize = 0; byte < 4; byte++) {
    if (!sortByByte(spare, list, bytes, byte)) continue;
    const sorted = spare;
    spare = list;
    list = sorted;
  }
  return list;
}
