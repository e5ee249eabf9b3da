// Digests of what has been binned, by which a tile is known to be as it was in the last picture.
import type { Instance } from './bin-meshes';
import type { Fill } from './bin-outlines';
import { type Bin, RECORD_BYTES, type Run, RunKind, type RunList } from './bins';
import type { Part } from './placement';

/** The golden ratio's fraction, in 64 bits. */
const SCRAMBLER: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

/** @inline */
export function digestWith(digest: u64, value: u64): u64 {
  const product = (digest ^ value) * SCRAMBLER;
  return (product ^ (product >> 29)) + 1;
}

/** @inline */
function withCopy(digest: u64, kind: RunKind, stamp: u32, instance: i32): u64 {
  return digestWith(digest + u64(kind), (u64(stamp) << 32) | u64(u32(instance)));
}

function withList(digest: u64, list: RunList): u64 {
  for (let run = changetype<Run>(list.first); run; run = changetype<Run>(run.next)) {
    if (run.kind === RunKind.Instances) {
      for (let at = run.start; at < run.end; at += RECORD_BYTES) {
        const small = changetype<Instance>(at);
        digest = withCopy(digest, run.kind, small.placement.draw.stamp, small.number);
      }
    } else {
      const isFill = run.kind === RunKind.Contours || run.kind === RunKind.FacingContours;
      const part = isFill ? changetype<Fill>(run.owner).part : changetype<Part>(run.owner);
      digest = withCopy(digest, run.kind, part.draw.stamp, part.instance);
    }
  }
  return digest;
}

/** Which copies of which draws are in a bin. For a given pass, all else in it follows from that. */
export function digestWithBin(digest: u64, bin: Bin): u64 {
  return withList(withList(digest, bin.list(false)), bin.list(true));
}
