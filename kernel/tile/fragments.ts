// What blends is kept as a stack of fragments for each pixel, to be sorted once the tile has them all.
import { tileArena } from '../core/memory';
import { all4, choose4, max4, min4, mul4 } from '../core/simd';
import { FACETS, FARTHEST, ROW_CELLS, SCREEN_CELLS, STACK, stackedCells, TRANSMITTED } from './canvas';

/** What lets less light than this through hides what is behind it. */
const FAINTEST: f32 = 1 / f32(512);

@unmanaged
export class Fragment {
  /** For each sample; minus infinity where it is absent or hidden. */
  depths: v128;
  /** A word, whose alpha multiplies `alpha`. Shading fills in a surface's. */
  color: u32;
  alpha: f32;
  below: Fragment | null;
  /** A surface's Facet, or 0 for a line, a point or an outline. */
  facet: usize;
  /** Two fragments lie in one plane if their depths differ by less than their slopes times their reaches. */
  slope: f32;
  reach: f32;
  rank: i32;
  /** The depth by which it is sorted. */
  key: f32;
  /** For a line: see Segment. */
  stroke: u32;
  order: i32;
}

/** Whether a cell has a stack, and marks that it has. @inline */
function claim(cell: usize): bool {
  const index = u32((cell - SCREEN_CELLS) >> 4);
  const row = index / u32(ROW_CELLS);
  const word = stackedCells + (row << 3);
  const bit = u64(1) << u64(index - row * ROW_CELLS);
  const marked = load<u64>(word);
  store<u64>(word, marked | bit);
  return (marked & bit) !== 0;
}

/** The fragment that was last added to a pixel. @inline */
export function topFragment(cell: usize, column: i32, row: i32): Fragment | null {
  return (load<u64>(stackedCells + (row << 3)) >> column) & 1 ? load<Fragment>(cell, STACK) : null;
}

/**
 * Notes that a cell's samples have been dimmed. Those that no longer let light through hide what comes behind. @inline
 */
export function dim(cell: usize, depths: v128, alpha: f32): void {
  const present = f32x4.gt(depths, all4(-Infinity));
  const transmitted = mul4(v128.load(cell, TRANSMITTED), choose4(present, all4(1 - alpha), all4(1)));
  const farthest = min4(v128.load(cell, FARTHEST), v128.or(depths, v128.not(present)));
  v128.store(cell, transmitted, TRANSMITTED);
  v128.store(cell, farthest, FARTHEST);
  const dark = f32x4.lt(transmitted, all4(FAINTEST));
  if (!v128.any_true(dark)) return;
  const hiding = alpha > 1 - FAINTEST ? max4(farthest, depths) : farthest;
  const raised = v128.and(dark, f32x4.gt(hiding, v128.load(cell)));
  v128.store(cell, choose4(raised, hiding, v128.load(cell)));
  v128.store(cell, v128.andnot(v128.load(cell, FACETS), raised), FACETS);
}

/** Adds a fragment to a pixel, for the caller to fill in. @inline */
export function push(cell: usize, depths: v128, alpha: f32): Fragment {
  if (!claim(cell)) {
    v128.store(cell, all4(1), TRANSMITTED);
    v128.store(cell, all4(Infinity), FARTHEST);
    store<u64>(cell, 0, STACK);
  }
  const fragment = changetype<Fragment>(tileArena.take(offsetof<Fragment>()));
  fragment.depths = depths;
  fragment.alpha = alpha;
  fragment.below = load<Fragment>(cell, STACK);
  fragment.stroke = 0;
  store<Fragment>(cell, fragment, STACK);
  store<i32>(cell, load<i32>(cell, STACK + 4) + 1, STACK + 4);
  return fragment;
}
