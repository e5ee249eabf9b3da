// Shading is a row of stages, each a short loop over one batch of points, four at a time.
import type { Facet } from '../tile/canvas';

/** The most groups of four in a batch. */
export const BATCH_GROUPS: i32 = 32;

/** A request to shade a point. */
@unmanaged
export class Request {
  facet: Facet;
  /** In pixels from the tile's corner. */
  x: f32;
  y: f32;
  /** Where the colour goes: see Shape. */
  target: usize;
}

export const REQUEST_BYTES: usize = offsetof<Request>();

/** Four points, one in each lane. Fields are filled in by the stages, in this order. */
@unmanaged
export class Lanes {
  /** As in Request. */
  facets: v128;
  x: v128;
  y: v128;
  targets: v128;

  normalX: v128;
  normalY: v128;
  normalZ: v128;
  depth: v128;
  red: v128;
  green: v128;
  blue: v128;
  /** How far the normal turns from one pixel to the next, which widens highlights so that they do not sparkle. */
  curvature: v128;
  /** A shade, in the top half of a word. */
  alpha: v128;
  /** For the corners of a square: any lane is set if it must be split. */
  vetoed: v128;

  /** In view space. */
  positionX: v128;
  positionY: v128;
  positionZ: v128;
  /** The unit vector to the eye, and its cosine with the normal. */
  viewX: v128;
  viewY: v128;
  viewZ: v128;
  facingView: v128;
  /** GGX's alpha squared, the view's part of its masking, and the light that single scattering loses. */
  width: v128;
  viewMasking: v128;
  lost: v128;

  /** For the light in hand: the unit vector to it, its cosine with the normal, and the share that arrives. */
  lightX: v128;
  lightY: v128;
  lightZ: v128;
  facingLight: v128;
  strength: v128;
  /** 1 over the distance to a lamp. */
  nearness: v128;

  /** The light leaving towards the eye. */
  outRed: v128;
  outGreen: v128;
  outBlue: v128;

  /** Seldom used: the share of ambient light that arrives, and of the light in hand, that of each primary. */
  openness: v128;
  tintRed: v128;
  tintGreen: v128;
  tintBlue: v128;
  /** How much of a glass surface is paint. */
  body: v128;
}

export const LANES_BYTES: usize = offsetof<Lanes>();
export const batchLanes = memory.data(BATCH_GROUPS * i32(LANES_BYTES), 64);
