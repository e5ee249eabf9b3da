// The surfaces of a view over one stretch of the shutter's time, and their Draws.
import type { Instances, Mesh, Positions } from '../../geometry/geometry.ts';
import { clamp } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Item, SurfaceStyle, View } from '../../scene/frame.ts';
import { glassOpacity } from '../../scene/frame-defaults.ts';
import type { Projection } from '../../scene/projection.ts';
import { isSame } from '../../time/reuse.ts';
import type { Address } from '../raster/kernel.ts';
import { piecesOf } from '../raster/pieces.ts';
import { meshFor } from '../raster/solids.ts';
import { surfaceKey, writeSurface } from '../raster/surfaces.ts';
import type { ViewSpace } from '../raster/view-space.ts';
import type { Draw } from './kernel.generated.ts';
import { isTraced } from './marks.ts';
import type { Store } from './store.ts';

/** A view at one moment, with its camera worked out. */
export interface Moment {
  readonly view: View;
  readonly projection: Projection;
  readonly space: ViewSpace;
}

/** An item that is traced. */
export interface Body {
  readonly item: Item;
  /** There is none for an exact sphere. */
  readonly mesh?: Mesh;
  readonly flat: boolean;
}

/** Copies of a solid share one mesh, which looks round at this many pixels for each unit. */
const INSTANCED_DETAIL = 150;
/** Each layer is this share of its distance nearer than the one below, which parts them where they lie in one plane. */
const LAYER_LIFT = 4e-5;
/** See-through things in one plane must each be met, so they are parted too, in this many finer steps. */
const SHEER_STEPS = 6;

function bodyOf(item: Item, look: Parameters<typeof piecesOf>[1]): Body[] {
  const { geometry, material } = item;
  const [piece] = piecesOf(item, look);
  if (!piece) return [];
  const { shape, flat } = piece;
  // Shaders need triangles, and RenderMan's built-in surfaces are to look just as their shaders do.
  const needsTriangles = flat || material.edges || material.texture || material.programs || material.reflectance;
  if (geometry.kind === 'solid' && geometry.shape === 'sphere' && !geometry.steps && !needsTriangles)
    return [{ item, flat }];
  return [{ item, flat, mesh: shape.kind === 'solid' ? meshFor(shape, INSTANCED_DETAIL) : (shape as Mesh) }];
}

/** `scale` is the pixels drawn for each of the Frame's. */
export function bodiesOf({ view, projection }: Moment, style: SurfaceStyle, scale: number): Body[] {
  // Reflections and shadows show a solid larger, or nearer, than the camera does.
  const look = { projection, style, scale: 2 * scale, shadowed: true };
  return view.items.filter((item) => isTraced(item, style)).flatMap((item) => bodyOf(item, look));
}

/** From an item to view space, and then towards the eye by some layers. */
function placing(item: Item, { space, projection }: Moment, lift: number): number[] {
  const affine = space.affine(projection.worldMatrixOf(item));
  const nearer = LAYER_LIFT * lift;
  if (space.perspective) return affine.map((value) => value * (1 - nearer));
  return affine.map((value, i) => value + nearer * ([-space.lean[0], -space.lean[1], 1][i - 9] ?? 0));
}

/** Where a mesh's vertices end up, if they move and its triangles stay the same. */
function endsOf({ item: { geometry } }: Body, later: Item | undefined): Positions | undefined {
  const next = later?.geometry;
  if (geometry.kind !== 'mesh' || next?.kind !== 'mesh' || next.positions.length !== geometry.positions.length)
    return undefined;
  return !isSame(geometry.positions, next.positions) && isSame(geometry.indices, next.indices)
    ? next.positions
    : undefined;
}

const endCopies = (start?: Instances, end?: Instances): Instances | undefined =>
  start?.count === end?.count ? end : start;

const SPHERE = { address: 0, centre: vec.ZERO, scale: 1, half: vec.ONE, radius: 1 };

/** Writes what the Draws of some bodies refer to. They move to where they are at the `end`, if there is one. */
export function drawsOf(store: Store, bodies: readonly Body[], start: Moment, end?: Moment): Draw[] {
  const { kernel, uploads } = store;
  const laterItems = new Map(end?.view.items.map((item) => [item.id, item]));
  const layers = [...new Set(bodies.map(({ item }) => item.material.layer))].sort((a, b) => a - b);
  const surfaces = new Map<string, Address>();
  let sheer = 0;
  return bodies.map((body, index): Draw => {
    const { item, mesh, flat } = body;
    const { material, instances } = item;
    const later = laterItems.get(item.id);
    const ends = endsOf(body, later);
    const tree = mesh ? store.treeOf(mesh, ends) : SPHERE;
    const texture = material.texture && mesh?.uvs ? uploads.textures.get(material.texture) : undefined;
    const key = surfaceKey(material, texture);
    if (!surfaces.has(key)) surfaces.set(key, writeSurface(kernel, { ...material, programs: undefined }, texture));
    const opacity = material.opacity / glassOpacity(material.glass);
    const lift =
      layers.indexOf(material.layer) + (opacity < 0.9999 ? 1 + (sheer++ % (SHEER_STEPS - 1)) : 0) / SHEER_STEPS;
    const own = material.programs?.opacity;
    const shader = start.view.shading && material.programs?.surface;
    return {
      centreX: tree.centre[0],
      centreY: tree.centre[1],
      centreZ: tree.centre[2],
      scale: tree.scale,
      radius: tree.radius,
      tree: tree.address,
      indices: uploads.array(mesh?.indices),
      normals: uploads.array(flat ? undefined : mesh?.normals),
      uvs: uploads.array(texture && mesh?.uvs),
      colors: uploads.array(mesh?.colors),
      faceColors: uploads.array(mesh?.faceColors),
      matrix: kernel.doubles(placing(item, start, lift)),
      endMatrix: end ? kernel.doubles(placing(later ?? item, end, lift)) : 0,
      instanceCount: instances?.count ?? 1,
      instanceMatrices: uploads.array(instances?.matrices),
      endInstanceMatrices: uploads.array(endCopies(instances, later?.instances)?.matrices),
      instanceColors: uploads.array(instances?.colors),
      instanceOpacities: uploads.array(instances?.opacities),
      surface: surfaces.get(key) as Address,
      red: material.color[0],
      green: material.color[1],
      blue: material.color[2],
      opacity: opacity > 0.9999 ? 1 : opacity,
      shadowOpacity: own ? clamp(vec.dot(own, vec.ONE) / 3, 0, 1) : 1,
      transmission: material.glass?.transmission ?? 0,
      ior: material.glass?.ior ?? 1,
      index,
      casts: material.shadows && !material.castsNoShadow,
      bounces: material.shadows,
      oneSided: material.oneSided ?? false,
      isThin: !ends && tree.half.includes(0),
      hasShader: shader !== undefined,
      shaderSetsOpacity: shader?.program.setsOpacity ?? false,
    };
  });
}
