import type { Method } from '../method.ts';
import { OUTLINES } from '../outlines/method.ts';
import { BLOBS } from './blobs.ts';
import { COPIES } from './copies.ts';
import { CSG } from './csg.ts';
import { FIELD } from './field.ts';
import { LINES } from './lines.ts';
import { PATCHES } from './patches.ts';
import { SCALE } from './scale.ts';
import { SPHERE, STAR } from './spherical.ts';
import { VERTICES } from './vertices.ts';

/** The best first. The last applies to anything. */
export const METHODS: readonly Method[] = [
  OUTLINES,
  VERTICES,
  BLOBS,
  CSG,
  PATCHES,
  STAR,
  SPHERE,
  FIELD,
  LINES,
  COPIES,
  SCALE,
];
