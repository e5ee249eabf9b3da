// Shapes given by level cross-sections, as a tailor or a surveyor would take them.
import type { Mesh } from '../../geometry/geometry.ts';
import { gridOf } from '../../geometry/grid.ts';
import { clamp, countWhile, TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';

/** At a height: half its breadth, the Z of its front and of its back, and the X of its middle. */
export type Section = readonly [y: number, half: number, front: number, back: number, x: number];

export interface Loft {
  /** From the lowest up. */
  readonly sections: readonly Section[];
  /** The heights of the domes that close it below its first section and above its last. */
  readonly domes: readonly [below: number, above: number];
  /** The exponent of its sections: 2 is an ellipse, and more is squarer. */
  readonly squareness: number;
}

/** The heights of its lowest and its highest point. */
export function endsOf({ sections, domes }: Loft): readonly [number, number] {
  return [sections[0][0] - domes[0], sections[sections.length - 1][0] + domes[1]];
}

/**
 * A smooth curve through one column of rows that rise in their first. It never overshoots, so measures and limits hold.
 * Past its ends it is level, unless it `goesOn` straight.
 */
export function curveThrough(rows: readonly (readonly number[])[], x: number, column = 1, goesOn = false): number {
  const last = rows.length - 1;
  const chord = (i: number): number => (rows[i + 1][column] - rows[i][column]) / (rows[i + 1][0] - rows[i][0]);
  const end = x <= rows[0][0] ? 0 : x >= rows[last][0] ? last : undefined;
  const slope = (i: number): number => {
    if (i === 0 || i === last) return chord(i && i - 1) || 0;
    const [before, after] = [chord(i - 1), chord(i)];
    return before * after > 0 ? (2 * before * after) / (before + after) : 0;
  };
  if (end !== undefined) return rows[end][column] + (goesOn ? slope(end) * (x - rows[end][0]) : 0);
  const i = countWhile(last, (row) => rows[row][0] <= x) - 1;
  const span = rows[i + 1][0] - rows[i][0];
  const s = (x - rows[i][0]) / span;
  const bow = s * (1 - s) * (slope(i) * (1 - s) - slope(i + 1) * s);
  return rows[i][column] + span * (chord(i) * s * s * (3 - 2 * s) + bow);
}

/** Its section at any height, `swell` wider all round. */
export function sectionAt({ sections, domes }: Loft, y: number, swell = 0): Section {
  const [half, front, back, x] = [1, 2, 3, 4].map((column) => curveThrough(sections, y, column, true));
  const [below, above] = [sections[0][0] - y, y - sections[sections.length - 1][0]];
  const intoDome = below > 0 ? below / domes[0] : above > 0 ? above / domes[1] : 0;
  const shrink = Math.sqrt(Math.max(0, 1 - intoDome ** 2));
  const [middle, depth] = [(front + back) / 2, Math.max(0, (front - back) / 2 + swell) * shrink];
  return [y, Math.max(0, half + swell) * shrink, middle + depth, middle - depth, x];
}

/** The point of a section at an angle from its front towards +X. */
export function pointOn([y, half, front, back, x]: Section, angle: number, squareness: number): Vec3 {
  const [sine, cosine] = [Math.sin(angle), Math.cos(angle)];
  const radius = (Math.abs(sine) ** squareness + Math.abs(cosine) ** squareness) ** (-1 / squareness);
  return [x + half * radius * sine, y, (front + back) / 2 + ((front - back) / 2) * radius * cosine];
}

/** Heights from `from` to `to`, at most `gap` apart, with one at each section and `domeSteps` over each dome. */
export function heightsOf(loft: Loft, from: number, to: number, gap: number, domeSteps: number): number[] {
  const { sections, domes } = loft;
  const rises = Array.from({ length: domeSteps }, (_, i) => Math.sin(((i + 1) / domeSteps) * (Math.PI / 2)));
  const marks = [
    ...rises.map((rise) => sections[0][0] - domes[0] * rise).reverse(),
    ...sections.map(([y]) => y),
    ...rises.map((rise) => sections[sections.length - 1][0] + domes[1] * rise),
  ];
  const [low, high] = [from, to].map((y) => clamp(y, ...endsOf(loft)));
  const stops = [low, ...marks.filter((y) => y > low + 1e-6 && y < high - 1e-6), high];
  return stops.flatMap((y, i) => {
    const steps = i === 0 ? 1 : Math.max(1, Math.ceil((y - stops[i - 1]) / gap));
    return Array.from({ length: steps }, (_, k) => (i === 0 ? y : y - ((y - stops[i - 1]) * (steps - 1 - k)) / steps));
  });
}

/** Angles once round, from the back to the back. */
export function anglesAround(steps: number): number[] {
  return Array.from({ length: steps + 1 }, (_, i) => TAU * (i / steps - 0.5));
}

const NUDGE = 1e-4;

/**
 * A mesh through `rows(v)(u)` for each pair, facing along u crossed with v. Its normals are the surface's own, so
 * that two meshes cut from one surface meet without a seam.
 */
export function sheetOf(us: readonly number[], vs: readonly number[], rows: (v: number) => (u: number) => Vec3): Mesh {
  const { indices, edges } = gridOf(us.length - 1, vs.length - 1);
  const positions = new Float32Array(3 * us.length * vs.length);
  const normals = new Float32Array(positions.length);
  for (const [j, v] of vs.entries()) {
    const [row, lower, upper] = [rows(v), rows(v - NUDGE), rows(v + NUDGE)];
    for (const [i, u] of us.entries()) {
      const point = row(u);
      const along = vec.sub(upper(u), lower(u));
      const normal = vec.cross(vec.sub(row(u + NUDGE), point), along);
      vec.write(positions, j * us.length + i, point);
      // At a pole the rows have no length.
      vec.write(normals, j * us.length + i, vec.length(normal) > 1e-15 ? vec.normalize(normal) : [0, j ? 1 : -1, 0]);
    }
  }
  return { kind: 'mesh', positions, indices, normals, edges };
}

/** A loft's surface at some heights. `relief` may move each point. */
export function meshOfLoft(
  loft: Loft,
  angles: readonly number[],
  heights: readonly number[],
  { swell = 0, relief = (point) => point }: { swell?: number; relief?: (point: Vec3, angle: number) => Vec3 } = {},
): Mesh {
  return sheetOf(angles, heights, (y) => {
    const section = sectionAt(loft, y, swell);
    return (angle) => relief(pointOn(section, angle, loft.squareness), angle);
  });
}

/** A bell curve that is 1 at `centre`. */
export function bell(x: number, centre: number, width: number): number {
  return Math.exp(-(((x - centre) / width) ** 2));
}

/** From 0 at `from` to 1 at `to`, with no kink at either. */
export function ramp(x: number, from: number, to: number): number {
  const s = clamp((x - from) / (to - from), 0, 1);
  return s * s * (3 - 2 * s);
}
