// A Frame's geometry as primitives.
import { localBounds } from '../../geometry/extent.ts';
import { fillContours } from '../../geometry/fill.ts';
import type { Geometry, Lines, Mesh, Outline, Points } from '../../geometry/geometry.ts';
import { byIdentity } from '../../geometry/memo.ts';
import { flattenOutline } from '../../geometry/outline.ts';
import { meshOfSolid } from '../../geometry/solid.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Material } from '../../scene/frame.ts';
import { patchRequests, solidRequests, tinted } from './patches.ts';
import { array, parameter } from './text.ts';

/** Of an outline's height. */
const OUTLINE_TOLERANCE = 1e-3;
/** A solid that has to be written as triangles is divided as if its radius were this many pixels. */
const SOLID_PIXELS = 500;

const filled = byIdentity((outline: Outline): Mesh => {
  const [width, height] = box.size(localBounds(outline));
  const corners = fillContours(flattenOutline(outline, OUTLINE_TOLERANCE * Math.min(width, height) || 1), 'non-zero');
  const vertices = new Map([...new Set(corners)].map((corner, i) => [corner, i]));
  const positions = Float64Array.from([...vertices.keys()].flatMap(([x, y]) => [x, y, 0]));
  return { kind: 'mesh', positions, indices: Uint32Array.from(corners, (corner) => vertices.get(corner) as number) };
});

function meshRequest(
  { positions, indices, normals, uvs, colors, faceColors, edges }: Mesh,
  material: Material,
): string {
  const showsEdges = edges && (material.edges || material.style === 'wire');
  return [
    `PointsPolygons ${array(new Uint8Array(indices.length / 3).fill(3))} ${array(indices)} "P" ${array(positions)}`,
    parameter('N', normals),
    parameter('st', (material.texture || material.programs) && uvs),
    parameter('Cs', colors && tinted(colors, material.color)),
    parameter('uniform color Cs', faceColors && tinted(faceColors, material.color)),
    showsEdges ? parameter(`constant integer[${edges.length}] kinora_edges`, edges) : '',
  ].join('');
}

/** The runs of points between gaps. A line of one point has it twice. */
function runsOf({ kind, positions }: Lines | Points): number[][] {
  const runs: number[][] = [[]];
  for (let i = 0; i < positions.length / 3; i++) {
    if (Number.isNaN(positions[3 * i] + positions[3 * i + 1] + positions[3 * i + 2])) runs.push([]);
    else runs[runs.length - 1].push(i);
  }
  return runs
    .filter((run) => run.length > 0)
    .map((run) => (kind === 'lines' && run.length === 1 ? [run[0], run[0]] : run));
}

function markRequests(marks: Lines | Points, material: Material, pixelAt: (point: Vec3) => number): string[] {
  const { positions, colors, opacities } = marks;
  const runs = runsOf(marks);
  const kept = runs.flat();
  if (kept.length === 0) return [];
  const sizes = marks.kind === 'points' ? marks.sizes : undefined;
  const widths = kept.map((i) => material.width * (sizes?.[i] ?? 1) * pixelAt(vec.read(positions, i)));
  const head =
    marks.kind === 'points' ? 'Points' : `Curves "linear" ${array(runs.map((run) => run.length))} "nonperiodic"`;
  const parameters = [
    parameter('width', widths),
    parameter(
      'Cs',
      colors &&
        tinted(
          kept.flatMap((i) => vec.read(colors, i)),
          material.color,
        ),
    ),
    parameter('Os', opacities && kept.flatMap((i) => vec.scale(vec.ONE, opacities[i] * material.opacity))),
    parameter('varying float kinora_size', sizes && kept.map((i) => sizes[i])),
  ];
  return [`${head} "P" ${array(kept.flatMap((i) => vec.read(positions, i)))}${parameters.join('')}`];
}

/** `pixelAt` gives the length of a pixel at a point, both in the geometry's own coordinates. */
export function geometryRequests(geometry: Geometry, material: Material, pixelAt: (point: Vec3) => number): string[] {
  if (geometry.kind === 'lines' || geometry.kind === 'points') return markRequests(geometry, material, pixelAt);
  if (geometry.kind === 'solid') {
    // A solid's texture lies otherwise than a quadric's, and its facets may be meant to show.
    const isExact = !geometry.steps && !material.texture;
    return isExact ? solidRequests(geometry) : [meshRequest(meshOfSolid(geometry, SOLID_PIXELS), material)];
  }
  const mesh = geometry.kind === 'outline' ? filled(geometry) : geometry;
  const style = { tint: mesh.colors && material.color, isOneSided: material.oneSided };
  if (mesh.patches) return mesh.patches.flatMap((patch) => [...patchRequests(patch, style)]);
  return mesh.indices.length > 0 ? [meshRequest(mesh, material)] : [];
}
