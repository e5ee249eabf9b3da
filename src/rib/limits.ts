/** Far above real use; past them, a file is refused before it takes all the memory or time. */
export const RIB_LIMITS = {
  /** Numbers in one array. */
  array: 200_000_000,
  /** Bytes of one string. */
  string: 1_000_000,
  /** Values of one request, of which an array is one. */
  values: 1_000_000,
  /** A gzipped file may unpack to this many bytes, or to `packing` times its size if that is more. */
  unpacked: 256_000_000,
  packing: 100,
  /** Blocks within blocks, and archives and objects within each other. */
  nesting: 400,
  /** Requests that instances and archives repeat, for one frame. */
  repeats: 10_000_000,
  /** Primitives in one frame. */
  primitives: 2_000_000,
  /** Of a NURBS or a trim curve. */
  order: 32,
  /** Corners of the faces of one subdivision mesh. */
  cageCorners: 6_000_000,
  /** Operations of one Blobby, counting each use of one. */
  blobOperations: 1_000_000,
} as const;

export const spelled = (count: number): string => count.toLocaleString('en');
