// Shadow maps. All of a view's lie side by side in one atlas: one or two for a sun, one for a far lamp, and six for a near one.
import {
  DepthTexture,
  LessEqualCompare,
  LinearFilter,
  RedFormat,
  RGBAFormat,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { DirectLight } from '../../render/raster/casters.ts';
import type { ViewSpace } from '../../render/raster/view-space.ts';
import { projected, projectionOf } from './lens.ts';
import { NEAR_CASCADE } from './lighting-shader.ts';
import type { Draw, Programs, Uniforms } from './programs.ts';
import type { Store } from './store.ts';

export interface Sheet {
  /** From view space to the sheet's cube. */
  readonly matrix: Mat4;
  /** Its side: a length for a sun, and for a lamp, the length at distance 1. */
  readonly side: number;
}

/** A sun's shadows are mapped out to this many times the distance that the camera looks at. */
const REACH = 8;
/** Room at a sheet's edge for the filter. */
const MARGIN = 1.03;
const LARGEST_ATLAS = 4096;
const FACES: readonly Vec3[] = [vec.X, vec.Y, vec.Z].flatMap((axis) => [axis, vec.scale(axis, -1)]);

/** To the axes of something at `eye` that looks along `ahead`. */
function facing(eye: Vec3, ahead: Vec3, up = vec.perpendicular(ahead)): Mat4 {
  return mat.invert(mat.lookAt(eye, vec.add(eye, ahead), up)) ?? mat.IDENTITY;
}

function sunSheet(space: ViewSpace, toSun: Vec3, casters: readonly Vec3[], range: readonly number[]): Sheet {
  const upright = space.direction(vec.Y);
  const axes = facing(vec.ZERO, vec.scale(toSun, -1), Math.abs(vec.dot(upright, toSun)) < 0.999 ? upright : undefined);
  const [left, top, width, height] = space.rect;
  const slice = range.flatMap((distance) =>
    [0, 1, 2, 3].map((corner) => space.unproject(left + (corner & 1) * width, top + (corner >> 1) * height, distance)),
  );
  const [cast, seen] = [casters, slice].map((points) => box.ofPoints(points.flat(), axes));
  const least = [0, 1].map((i) => Math.max(cast[0][i], seen[0][i]));
  const most = [0, 1].map((i) => Math.min(cast[1][i], seen[1][i]));
  const side = MARGIN * Math.max(most[0] - least[0], most[1] - least[1], 0.25);
  const [x, y] = [0, 1].map((i) => (least[i] + most[i]) / side);
  const depths = [-cast[1][2] - 0.01 * side, -cast[0][2] + 0.05 * side];
  return { matrix: projected(projectionOf([2 / side, 0, 0, -x], [0, 2 / side, 0, -y], depths, false), axes), side };
}

/** In a wide scene, what the camera looks at has a finer sheet of its own. */
function sunSheets(space: ViewSpace, toSun: Vec3, casters: readonly Vec3[], [near, far]: readonly number[]): Sheet[] {
  if (!space.perspective) return [sunSheet(space, toSun, casters, [near, far])];
  const [fine, wide] = [NEAR_CASCADE, REACH].map((reach) =>
    sunSheet(space, toSun, casters, [near, Math.min(far, reach)]),
  );
  return near < NEAR_CASCADE && wide.side > 1.5 * fine.side ? [fine, wide] : [wide];
}

function lampSheets(lamp: Vec3, casters: readonly Vec3[], spot?: { ahead: Vec3; angle: number }): Sheet[] {
  const far = 1.1 * Math.max(...casters.map((corner) => vec.distance(corner, lamp)));
  const sheet = (ahead: Vec3, angle: number, near = far / 2000): Sheet => {
    const half = MARGIN * Math.tan(angle);
    const lens = projectionOf([1 / half, 0, 0, 0], [0, 1 / half, 0, 0], [near, far], true);
    return { matrix: projected(lens, facing(lamp, ahead)), side: 2 * half };
  };
  const rays = casters.map((corner) => vec.sub(corner, lamp));
  const ahead = vec.normalize(rays.map(vec.normalize).reduce(vec.add));
  const angle = Math.acos(Math.min(0.9999, ...rays.map((ray) => vec.dot(vec.normalize(ray), ahead))));
  if (spot && spot.angle < Math.min(angle, 1.1)) return [sheet(spot.ahead, spot.angle)];
  if (angle < 1) return [sheet(ahead, angle, 0.9 * Math.min(...rays.map((ray) => vec.dot(ray, ahead))))];
  return FACES.map((face) => sheet(face, Math.PI / 4));
}

/** `casters` is in the world, and `range` holds the depths that are seen. */
export function sheetsOf(light: DirectLight, space: ViewSpace, casters: Bounds, range: readonly number[]): Sheet[] {
  const corners = box.corners(casters).map((corner) => space.point(corner));
  if (light.kind === 'sun') return sunSheets(space, space.direction(light.direction), corners, range);
  const spot = light.kind === 'spot' ? { ahead: space.direction(light.direction), angle: light.angle } : undefined;
  return lampSheets(space.point(light.position), corners, spot);
}

function newAtlas(side: number, hasColors: boolean): WebGLRenderTarget {
  const filtered = { compareFunction: LessEqualCompare, minFilter: LinearFilter, magFilter: LinearFilter };
  const depthTexture = Object.assign(new DepthTexture(side, side), filtered);
  return new WebGLRenderTarget(side, side, { depthTexture, format: hasColors ? RGBAFormat : RedFormat });
}

/** A surface's draw, as one that shades nothing. */
function casterOf(draw: Draw, shader: 'caster' | 'tint', TINTS: boolean): Draw {
  const { TEXTURE, COPIES, COLORS, SEE_THROUGH } = draw.switches;
  const switches = { TEXTURE, COPIES, COLORS: TINTS && COLORS, SEE_THROUGH, TINTS };
  return {
    ...draw,
    shader,
    switches,
    uniforms: { ...draw.uniforms, lifting: [0, 0, 0] },
    writesDepth: shader === 'caster',
  };
}

/** Draws the casters into each sheet, and gives the uniforms by which surfaces read them. */
export function drawShadows(
  { renderer, programs, store }: { renderer: WebGLRenderer; programs: Programs; store: Store },
  sheets: readonly Sheet[],
  { opaque, seeThrough }: Readonly<Record<'opaque' | 'seeThrough', readonly Draw[]>>,
  viewHeight: number,
): Uniforms {
  const columns = Math.ceil(Math.sqrt(sheets.length));
  const texels = Math.min(viewHeight > 400 ? 2048 : 1024, Math.floor(LARGEST_ATLAS / columns));
  const drawAtlas = (kind: 'plain' | 'tinted' | 'nearest', draws: readonly Draw[]): WebGLRenderTarget => {
    const atlas = store.get(newAtlas, `${kind} ${columns * texels}`, () =>
      newAtlas(columns * texels, kind === 'tinted'),
    );
    renderer.setRenderTarget(atlas);
    renderer.setClearColor(0xffffff, 1);
    renderer.clear(kind === 'tinted', true);
    renderer.setClearColor(0, 0);
    for (const [index, { matrix }] of sheets.entries()) {
      atlas.viewport.set((index % columns) * texels, Math.floor(index / columns) * texels, texels, texels);
      renderer.setRenderTarget(atlas);
      programs.run(draws, { projection: matrix });
    }
    return atlas;
  };
  const isTinted = seeThrough.length > 0;
  const atlas = drawAtlas(isTinted ? 'tinted' : 'plain', [
    ...opaque.map((draw) => casterOf(draw, 'caster', false)),
    ...seeThrough.map((draw) => casterOf(draw, 'tint', true)),
  ]);
  const nearest = seeThrough.map((draw) => casterOf(draw, 'caster', true));
  return {
    atlas: atlas.depthTexture,
    ...(isTinted && { tints: atlas.texture, tintAtlas: drawAtlas('nearest', nearest).depthTexture }),
    sheetPlaces: sheets.flatMap(({ side }, index) => [
      (index % columns) / columns,
      Math.floor(index / columns) / columns,
      1 / columns,
      side / texels,
    ]),
    sheetMatrices: sheets.flatMap(({ matrix }) => matrix),
  };
}
