// Each tile of a pass has two lists, of what is opaque and of what blends. A list is a chain of runs, and a run
// holds entries of one kind from one owner.
import { elementOf, frameArena } from '../core/memory';
import { round4 } from '../core/simd';
import { type Pass, TILE } from '../layout';

export const TILE_SHIFT: i32 = 6;

export enum RunKind {
  /** The numbers of a Part's triangles. */
  Triangles,
  /** Small copies of meshes, each an Instance, to be projected in the tile. The pass is their owner. */
  Instances,
  Segments,
  Contours,
  /** The rest are sprites, which have one depth each. */
  FacingContours,
  Dots,
}

const HEADER_BYTES: usize = 32;
const SHORTEST_RUN: usize = 96;
const LONGEST_RUN: usize = 6144;

@unmanaged
export class Run {
  next: Run | null;
  owner: usize;
  kind: RunKind;
  end: usize;
  limit: usize;

  /** @inline */
  get start(): usize {
    return changetype<usize>(this) + HEADER_BYTES;
  }

  /** The next run, if it only carries on where this one ran out of room. */
  get sequel(): Run | null {
    const next = this.next;
    return next && next.owner === this.owner ? next : null;
  }

  get lastSequel(): Run {
    let last: Run = this;
    while (last.sequel) last = changetype<Run>(last.next);
    return last;
  }
}

@unmanaged
export class RunList {
  first: Run | null;
  last: Run | null;

  /** Room for an entry, whose size must divide SHORTEST_RUN. @inline */
  append(owner: usize, kind: RunKind, bytes: usize): usize {
    let run = changetype<Run>(this.last);
    if (!run || run.owner !== owner || run.end === run.limit) run = this.extend(owner, kind);
    const entry = run.end;
    run.end = entry + bytes;
    return entry;
  }

  private extend(owner: usize, kind: RunKind): Run {
    const last = this.last;
    const room = last && last.owner === owner ? min(4 * (last.limit - last.start), LONGEST_RUN) : SHORTEST_RUN;
    const run = changetype<Run>(frameArena.take(HEADER_BYTES + room));
    run.next = null;
    run.owner = owner;
    run.kind = kind;
    run.end = run.start;
    run.limit = run.start + room;
    if (last) last.next = run;
    else this.first = run;
    this.last = run;
    return run;
  }
}

@unmanaged
export class Bin {
  /** Two RunLists. */
  lists: v128;

  /** @inline */
  list(blended: bool): RunList {
    return changetype<RunList>(changetype<usize>(this) + (usize(blended) << 3));
  }

  /** @inline */
  get isEmpty(): bool {
    return !v128.any_true(this.lists);
  }
}

/** @inline */
export function tilesAcross(pass: Pass): i32 {
  return (pass.right + TILE - 1) >> TILE_SHIFT;
}

export function tilesDown(pass: Pass): i32 {
  return (pass.bottom + TILE - 1) >> TILE_SHIFT;
}

export function openBins(pass: Pass): void {
  pass.bins = frameArena.takeCleared(tilesAcross(pass) * tilesDown(pass) * offsetof<Bin>());
}

/** @inline */
export function binAt(pass: Pass, column: i32, row: i32): Bin {
  return elementOf<Bin>(pass.bins, row * tilesAcross(pass) + column);
}

/** Instances and Dots are of this size. */
export const RECORD_BYTES: usize = 24;

/** Copies a record to every tile that a box of pixels touches: left, top, right and bottom, all inclusive. @inline */
export function binRecord(pass: Pass, box: v128, blended: bool, owner: usize, kind: RunKind, record: usize): void {
  const tiles = i32x4.shr_s(box, TILE_SHIFT);
  for (let row = i32x4.extract_lane(tiles, 1); row <= i32x4.extract_lane(tiles, 3); row++) {
    for (let column = i32x4.extract_lane(tiles, 0); column <= i32x4.extract_lane(tiles, 2); column++) {
      const entry = binAt(pass, column, row).list(blended).append(owner, kind, RECORD_BYTES);
      store<u64>(entry, load<u64>(record));
      store<u32>(entry, load<u32>(record, 8), 8);
      store<u32>(entry, load<u32>(record, 12), 12);
      store<u32>(entry, load<u32>(record, 16), 16);
      store<u32>(entry, load<u32>(record, 20), 20);
    }
  }
}

/** The pixels of a pass that a box of floats touches, as an inclusive box. See `isEmptyBox`. @inline */
export function pixelsOf(pass: Pass, box: v128): v128 {
  const least = f32x4(f32(pass.left), f32(pass.top), -1, -1);
  const most = f32x4(1e6, 1e6, f32(pass.right - 1), f32(pass.bottom - 1));
  return round4(f32x4.pmin(most, f32x4.pmax(least, f32x4.floor(box))));
}

/** @inline */
export function isEmptyBox(box: v128): bool {
  return (i32x4.bitmask(i32x4.gt_s(box, v128.shuffle<f64>(box, box, 1, 1))) & 3) !== 0;
}
