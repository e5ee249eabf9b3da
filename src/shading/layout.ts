// Where compiled code and what runs it meet in memory. All offsets are in bytes.
import { BATCH, PointPlane } from '../scene/shaders.ts';

/** A float for each lane of a batch. */
export const PLANE: number = 4 * BATCH;

/** A question to the engine: the mask of the lanes that ask, then a vector for each float of the arguments. */
export const QUESTION = 0;
export const MOST_ASKED = 255;
/** A vector for each float of the answer. */
export const ANSWER = 4096;

export const LIGHT_COUNT = 8192;
/** `Os`, as three floats. */
export const OPACITY: number = LIGHT_COUNT + 4;

const PLANES = 8256;

/** The plane at which each global variable starts. The first are those that a renderer fills. */
export const GlobalPlane = {
  P: PointPlane.position,
  I: PointPlane.incident,
  N: PointPlane.normal,
  Ng: PointPlane.facet,
  Cs: PointPlane.color,
  Ci: 15,
  Oi: 18,
  dPdu: 21,
  dPdv: 24,
  s: 27,
  t: 28,
  u: 29,
  v: 30,
  du: 31,
  dv: 32,
  alpha: 33,
  /** Where an illuminance loop has asked for the lights anew. */
  elsewhere: 34,
} as const;

export const FREE_MEMORY: number = PLANES + 37 * PLANE;

/** The planes of a light's record. The first record of a bank sums the ambient lights, and one for each other follows. */
export const LightPlane = {
  L: 0,
  /** The first record has this in place of L: light that `diffuse` takes as it is. */
  bounced: 0,
  Cl: 3,
  __nondiffuse: 6,
  __nonspecular: 7,
  visibility: 8,
} as const;
export const RECORD: number = 11 * PLANE;

/** Each use of a program has a block of its own, which starts with the time, and the bank of lights asked for anew. */
export const BlockField = { time: 0, otherBank: 4, end: 16 } as const;

/** The integer before a parameter's floats says where its value comes from. */
export const Given = { default: 0, uniform: 1, varying: 2 } as const;

export const planeAt = (plane: number): number => PLANES + plane * PLANE;
