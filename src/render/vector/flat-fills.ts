// Unlit meshes that face the screen, such as the bars of a chart, as filled paths.
import { exactBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import * as box from '../../math/bounds.ts';
import type { LinearRgb } from '../../math/color.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Item } from '../../scene/frame.ts';
import { type Copy, tinted } from './copies.ts';
import { type Mark, type Paint, type Polyline, UNMOVED } from './drawing.ts';
import { type Lens, toClip } from './hidden/lens.ts';
import { topologyOf } from './hidden/topology.ts';
import { listFor } from './lists.ts';
import { outlineOfPolygons } from './outlines.ts';
import { simplify } from './paths.ts';
import type { Pending, Sketch } from './sketch.ts';

/** More separate fills than this are better off in a picture. */
const MOST_FILLS = 5000;
/** The most that a colour may change across a face that is filled with one. */
const EVEN = 0.04;
/** A line this wide round each of several abutting fills keeps the paper from showing between them. */
const BLEED = 0.5;

function hasEvenFaces({ colors, indices }: Mesh): boolean {
  if (!colors) return true;
  const first = (corner: number): vec.Vec3 => vec.read(colors, indices[corner - (corner % 3)]);
  return indices.every((vertex, corner) => vec.distance(vec.read(colors, vertex), first(corner)) < EVEN);
}

/** Whether an item is a flat fill: at one depth, and of even colours that the lights leave alone. */
export function isFlatFill(item: Item, lens: Lens): boolean {
  const { geometry, material, instances } = item;
  if (geometry.kind !== 'mesh' || !material.unlit || material.texture || material.shadowOnly) return false;
  if (material.haze || material.oneSided || lens.camera.exposure) return false;
  const fills = (instances?.count ?? 1) * (geometry.colors || geometry.faceColors ? geometry.indices.length / 3 : 1);
  if (fills > MOST_FILLS || !hasEvenFaces(geometry)) return false;
  const toCamera = mat.multiply(lens.toCamera, lens.worldMatrixOf(item));
  const matrices = instances
    ? Array.from({ length: instances.count }, (_, i) => mat.multiply(toCamera, matrixOfInstance(instances, i)))
    : [toCamera];
  return matrices.every((matrix) => {
    const [width, height, depth] = box.size(exactBounds(geometry, matrix));
    return !(depth > 1e-6 * Math.max(width, height));
  });
}

function colorOfFace({ colors, faceColors, indices }: Mesh, face: number, color: LinearRgb): LinearRgb {
  if (!colors) return tinted(color, faceColors, face);
  const [a, b, c] = [0, 1, 2].map((i) => tinted(color, colors, indices[3 * face + i]));
  return vec.scale(vec.add(vec.add(a, b), c), 1 / 3);
}

/** The loops around some faces: their sides, all turned one way round, less those that cancel. */
function loopsAround(faces: readonly number[], corners: Uint32Array, clip: Float64Array): Polyline[] {
  const x = (vertex: number): number => clip[4 * vertex] / clip[4 * vertex + 3];
  const y = (vertex: number): number => clip[4 * vertex + 1] / clip[4 * vertex + 3];
  const onward = new Map<number, number[]>();
  for (const face of faces) {
    const [a, b, c] = corners.subarray(3 * face, 3 * face + 3);
    const ring = (x(b) - x(a)) * (y(c) - y(a)) < (x(c) - x(a)) * (y(b) - y(a)) ? [a, c, b] : [a, b, c];
    for (const [i, from] of ring.entries()) {
      const to = ring[(i + 1) % 3];
      const opposite = listFor(onward, to).lastIndexOf(from);
      if (opposite >= 0) listFor(onward, to).splice(opposite, 1);
      else listFor(onward, from).push(to);
    }
  }
  const loops: Polyline[] = [];
  for (const [start, ways] of onward) {
    while (ways.length > 0) {
      const loop: number[] = [];
      for (let at: number | undefined = start; at !== undefined; at = onward.get(at)?.pop()) loop.push(x(at), y(at));
      loops.push(simplify(loop));
    }
  }
  return loops;
}

/** Sketches one copy of a mesh that `isFlatFill`. */
export function sketchFlatFill(sketch: Sketch, mesh: Mesh, copy: Copy, layer: number): Pending {
  const { lens } = sketch;
  const [[left, bottom], [right, top, z]] = exactBounds(mesh, mat.multiply(lens.toCamera, copy.matrix));
  const around = toClip(
    Float64Array.of(left, top, z, right, top, z, right, bottom, z, left, bottom, z),
    lens.clipMatrix(lens.camera.matrix),
  );
  const sheet = sketch.addSheet(
    [0, 4, 8, 12].map((at) => [...around.subarray(at, at + 4)]),
    layer,
  );

  return () => {
    if (!sheet.isSeen) return [];
    const clip = toClip(mesh.positions, lens.clipMatrix(copy.matrix));
    const { corners } = topologyOf(mesh);
    const ink = sketch.ink.forColors(mesh.colors ?? mesh.faceColors);
    const facesByPaint = new Map<Paint, number[]>();
    for (let face = 0; face < corners.length / 3; face++) {
      listFor(facesByPaint, ink.paint(colorOfFace(mesh, face, copy.color), copy.opacity)).push(face);
    }
    const regions = Array.from(facesByPaint, ([paint, faces]) => ({ paint, paths: loopsAround(faces, corners, clip) }));
    const { windows } = sheet;
    const bleeds = regions.length > 1 && copy.opacity === 1 && !windows ? regions : [];
    return [
      ...bleeds.map((region): Mark => ({ kind: 'strokes', width: BLEED, ...region })),
      ...regions.map(
        ({ paint, paths }): Mark => ({
          kind: 'fill',
          paint,
          outline: outlineOfPolygons(paths),
          matrix: UNMOVED,
          windows,
        }),
      ),
    ];
  };
}
