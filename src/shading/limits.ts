/** Each is far above what real shaders need. docs/shaders.md lists them. */
export const SHADER_LIMITS = {
  /** After macros and includes are expanded. */
  tokens: 1_000_000,
  /** Of brackets, blocks and macros. */
  nesting: 200,
  includes: 32,
  arrayLength: 1024,
  /** Once every function is expanded where it is called. */
  codeBytes: 4_000_000,
  /** Floats that are held at once. */
  values: 40_000,
  /** Turns of all loops together, for one point. */
  turns: 1_000_000,
  raysPerPoint: 1024,
  /** Different strings that `format` and `concat` may make, and the length of each. */
  strings: 100_000,
  stringLength: 4096,
  /** What displacement may make in a view. Each takes about 100 bytes while it is made and drawn. */
  dicedTriangles: 4_000_000,
} as const;
