// IGES 5.3, in millimetres. Each face is a B-spline surface (entity 128) with a colour (314).
import type { Mesh } from '../../geometry/geometry.ts';
import type { Nurbs, Patch } from '../../geometry/patches/patch.ts';
import { controlCount } from '../../geometry/patches/spline.ts';
import { Color, type LinearRgb } from '../../math/color.ts';
import { KinoraError } from '../../math/error.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { type BakedPart, meshesAmong, tinted } from './baked.ts';

const MILLIMETRES = 1000;
/** Keeps the file's line numbers within their seven digits, and its size within what CAD programs open. */
const MOST_FACES = 500_000;

const real = (value: number): string =>
  String(Number(value.toPrecision(12)))
    .toUpperCase()
    .replace(/^(-?\d+)(E|$)/, '$1.$2');
const hollerith = (text: string): string => `${text.length}H${text}`;
const record = (text: string, section: string, index: number): string =>
  `${text.padEnd(72)}${section}${String(index + 1).padStart(7)}\n`;
const columns = (...fields: readonly (number | string)[]): string =>
  fields.map((field) => String(field).padStart(8)).join('');

/** Fields with commas between and a semicolon after, in lines of at most `width`. */
function wrapped(fields: readonly (number | string)[], width: number): string[] {
  const lines = [''];
  for (const [i, field] of fields.entries()) {
    const text = `${field}${i === fields.length - 1 ? ';' : ','}`;
    if (lines[lines.length - 1].length + text.length > width) lines.push('');
    lines[lines.length - 1] += text;
  }
  return lines;
}

class Entities {
  readonly directory: string[] = [];
  readonly parameters: string[] = [];
  readonly #colors = new Map<string, number>();

  surface(fields: readonly (number | string)[], color: LinearRgb, name = ''): void {
    const { r, g, b } = Color.fromLinear(color);
    const percentages = [r, g, b].map((channel) => real(Math.round(1000 * channel) / 10));
    const pointer = this.#colors.get(String(percentages)) ?? this.#add(314, percentages, { status: '00000200' });
    this.#colors.set(String(percentages), pointer);
    const label = (name.split('/').at(-1) ?? '').replace(/[^\w.-]/g, '_').slice(0, 8);
    this.#add(128, fields, { color: -pointer, label });
  }

  #add(type: number, fields: readonly (number | string)[], { color = 0, label = '', status = '00000000' }): number {
    const pointer = this.directory.length + 1;
    const lines = wrapped([type, ...fields], 64);
    this.directory.push(
      record(columns(type, this.parameters.length + 1, 0, 0, 0, 0, 0, 0, status), 'D', pointer - 1),
      record(columns(type, 0, color, lines.length, 0, '', '', label, 0), 'D', pointer),
    );
    for (const line of lines)
      this.parameters.push(record(line.padEnd(64) + columns(pointer), 'P', this.parameters.length));
    return pointer;
  }
}

function surfaceFields({ u, v, points, matrix: own = mat.IDENTITY }: Nurbs, matrix: Mat4): (number | string)[] {
  const toFile = mat.multiply(mat.scaling([MILLIMETRES, MILLIMETRES, MILLIMETRES]), mat.multiply(matrix, own));
  const weights = Array.from({ length: points.length / 4 }, (_, i) => points[4 * i + 3]);
  const places = weights.flatMap((weight, i) =>
    mat.transformPoint(toFile, vec.scale([points[4 * i], points[4 * i + 1], points[4 * i + 2]], 1 / weight)),
  );
  const ranges = [u, v].flatMap((axis) => axis.range ?? [axis.knots[axis.order - 1], axis.knots[controlCount(axis)]]);
  const isPolynomial = Number(weights.every((weight) => weight === 1));
  const sizes = [controlCount(u) - 1, controlCount(v) - 1, u.order - 1, v.order - 1, 0, 0, isPolynomial, 0, 0];
  return [...sizes, ...[...u.knots, ...v.knots, ...weights, ...places, ...ranges].map(real)];
}

const STRAIGHT = { order: 2, knots: [0, 0, 1, 1] };

/** The flat face through four corners in order, of which the last two are the same for a triangle. */
function flatFace([a, b, c, d]: readonly Vec3[]): Nurbs {
  return { kind: 'nurbs', u: STRAIGHT, v: STRAIGHT, points: [a, b, d, c].flatMap((corner) => [...corner, 1]) };
}

/** Two triangles as the corners of one face, if together they make a flat, convex one. */
function joined(first: readonly Vec3[], second: readonly Vec3[]): Vec3[] | undefined {
  const isIn = (triangle: readonly Vec3[], point: Vec3): boolean =>
    triangle.some((corner) => vec.distance(corner, point) === 0);
  const [apex, extras] = [
    first.findIndex((corner) => !isIn(second, corner)),
    second.filter((corner) => !isIn(first, corner)),
  ];
  if (apex < 0 || extras.length !== 1) return undefined;
  const quad = [first[apex], first[(apex + 1) % 3], extras[0], first[(apex + 2) % 3]];
  const turns = quad.map((corner, i) =>
    vec.normalize(vec.cross(vec.sub(quad[(i + 1) % 4], corner), vec.sub(quad[(i + 3) % 4], corner))),
  );
  return turns.every((turn) => vec.dot(turn, turns[0]) > 1 - 1e-10) ? quad : undefined;
}

const isWholeNurbs = (patch: Patch): patch is Nurbs => patch.kind === 'nurbs' && !patch.trim;

function addPart(entities: Entities, part: BakedPart): void {
  const { positions, elements, name } = part;
  const { patches, colors, faceColors } = part.shape as Mesh;
  if (patches?.every(isWholeNurbs)) {
    for (const patch of patches) entities.surface(surfaceFields(patch, part.matrix), part.material.color, name);
    return;
  }
  const triangleAt = (at: number): Vec3[] =>
    Array.from(elements.subarray(at, at + 3), (vertex) => vec.read(positions, vertex));
  const colorAt = (at: number): LinearRgb =>
    faceColors ? tinted(part, faceColors, at / 3) : tinted(part, colors, elements[at]);
  for (let at = 0; at < elements.length; ) {
    const [a, b, c] = triangleAt(at);
    const quad =
      faceColors && String(colorAt(at)) !== String(colorAt(at + 3)) ? undefined : joined([a, b, c], triangleAt(at + 3));
    const hasArea = vec.length(vec.cross(vec.sub(b, a), vec.sub(c, a))) > 0;
    if (hasArea) entities.surface(surfaceFields(flatFace(quad ?? [a, b, c, c]), mat.IDENTITY), colorAt(at), name);
    at += quad ? 6 : 3;
  }
}

/** The lines of an IGES file of faces. Untrimmed NURBS stay exact; everything else is flat faces. */
export function igesOf(parts: readonly BakedPart[]): string[] {
  const meshes = meshesAmong(parts, 'IGES');
  const triangles = meshes.reduce((sum, { elements }) => sum + elements.length / 3, 0);
  if (triangles > MOST_FACES) {
    throw new KinoraError(
      `That is ${triangles.toLocaleString('en')} faces, and an IGES file takes at most ${MOST_FACES.toLocaleString('en')}.`,
      {
        remedy: 'Write .stl or .glb instead.',
      },
    );
  }
  const entities = new Entities();
  for (const part of meshes) addPart(entities, part);
  // The date is fixed, so that the same film gives the same file.
  const [product, date] = [hollerith('Kinora'), hollerith('20000101.000000')];
  const sender = [hollerith(','), hollerith(';'), product, product, product, product, 32, 38, 6, 308, 15, product];
  const global = wrapped([...sender, '1.', 2, hollerith('MM'), 1, '1.', date, '1.E-6', '0.', '', '', 11, 0], 72);
  const { directory, parameters } = entities;
  const totals = Object.entries({ S: 1, G: global.length, D: directory.length, P: parameters.length }).map(
    ([section, count]) => section + String(count).padStart(7),
  );
  return [
    record('Written by Kinora', 'S', 0),
    ...global.map((line, i) => record(line, 'G', i)),
    ...directory,
    ...parameters,
    record(totals.join(''), 'T', 0),
  ];
}
