// Frames built by hand, so that the rasteriser is tested apart from the scene.
import type { Geometry, Mesh, Outline } from '../../src/geometry/geometry.ts';
import { linearToSrgb, srgbToLinear } from '../../src/math/color.ts';
import * as mat from '../../src/math/mat4.ts';
import type { Vec3 } from '../../src/math/vec3.ts';
import { Rasteriser, type RasterOptions } from '../../src/render/raster/rasteriser.ts';
import type { Camera, Frame, Image, Item, Material, Size, View } from '../../src/scene/frame.ts';
import { CLEAR_VIEW, PLAIN_MATERIAL } from '../../src/scene/frame-defaults.ts';

export const rasteriser = await Rasteriser.create();

export const SIZE: Size = [160, 128];
export const SPHERE: Geometry = { kind: 'solid', shape: 'sphere' };
export const [RED, GREEN, BLUE, WHITE, BLACK]: Vec3[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
  [1, 1, 1],
  [0, 0, 0],
];

export const fromBytes = (...bytes: number[]) => bytes.map((byte) => srgbToLinear(byte / 255)) as unknown as Vec3;
export const toByte = (linear: number) => 255 * linearToSrgb(Math.min(1, linear));

export function mesh(corners: readonly Vec3[], indices: number[], more: Partial<Mesh> = {}): Mesh {
  return { kind: 'mesh', positions: Float64Array.from(corners.flat()), indices: Uint32Array.from(indices), ...more };
}

export const quad = (corners: readonly Vec3[], more?: Partial<Mesh>) => mesh(corners, [0, 1, 2, 0, 2, 3], more);

export const rectangle = (left: number, bottom: number, right: number, top: number, z = 0, more?: Partial<Mesh>) =>
  quad(
    [
      [left, bottom, z],
      [right, bottom, z],
      [right, top, z],
      [left, top, z],
    ],
    more,
  );

export const floor = (half: number, y = 0) =>
  quad([
    [-half, y, half],
    [half, y, half],
    [half, y, -half],
    [-half, y, -half],
  ]);

export const lines = (...points: Vec3[]): Geometry => ({ kind: 'lines', positions: Float64Array.from(points.flat()) });
export const points = (...at: Vec3[]): Geometry => ({ kind: 'points', positions: Float64Array.from(at.flat()) });

/** Each contour is x, y, x, y… */
export function outline(...contours: number[][]): Outline {
  const verbs = contours.flatMap((contour) => Array.from({ length: contour.length / 2 }, (_, i) => Math.min(i, 1)));
  return { kind: 'outline', verbs: Uint8Array.from(verbs), points: Float64Array.from(contours.flat()) };
}

export function lit(geometry: Geometry, material: Partial<Material> = {}, more: Partial<Item> = {}): Item {
  return { id: 'item', geometry, matrix: mat.IDENTITY, material: { ...PLAIN_MATERIAL, ...material }, ...more };
}

export const plain = (geometry: Geometry, color: Vec3, material: Partial<Material> = {}, more: Partial<Item> = {}) =>
  lit(geometry, { color, unlit: true, ...material }, more);

export const placed = (position: Vec3, size: number) => ({
  matrix: mat.compose({ position, scale: [size, size, size] }),
});

/** With this camera X and Y are pixels from the bottom left corner. */
export function flatCamera([width, height]: Size = SIZE): Camera {
  const matrix = mat.translation([width / 2, height / 2, 100]);
  return { matrix, projection: 'orthographic', screen: { distance: 100, size: height }, shift: [0, 0] };
}

export function cameraAt(eye: Vec3, target: Vec3 = [0, 0, 0], more: Partial<Camera> = {}): Camera {
  const distance = Math.hypot(eye[0] - target[0], eye[1] - target[1], eye[2] - target[2]);
  const screen = { distance, size: 0.7 * distance };
  return { matrix: mat.lookAt(eye, target, [0, 1, 0]), projection: 'perspective', screen, shift: [0, 0], ...more };
}

export function viewOf(items: readonly Item[], more: Partial<View> = {}): View {
  return { ...CLEAR_VIEW, id: 'view', camera: flatCamera(), lights: [], items, ...more };
}

export function frameOf(items: readonly Item[], view: Partial<View> = {}, more: Partial<Frame> = {}): Frame {
  const background = { color: BLACK, opacity: 1 };
  return { time: 0, size: SIZE, background, views: [viewOf(items, view)], overlay: [], ...more };
}

export const CLEAR = { background: { color: BLACK, opacity: 0 } };

export function draw(frame: Frame, options: RasterOptions = {}): Image {
  const [width, height] = options.size ?? frame.size;
  return { width, height, pixels: rasteriser.drawRgba(frame, options).slice() };
}

/** The pixel whose bottom left corner is at x, y for `flatCamera`. */
export function at({ width, height, pixels }: Image, x: number, y: number): number[] {
  const index = 4 * ((height - 1 - Math.floor(y)) * width + Math.floor(x));
  return [...pixels.subarray(index, index + 4)];
}

export const channel = ({ pixels }: Image, index: number) => pixels.filter((_, i) => i % 4 === index);

/** How many pixels' worth of one channel there is. */
export const area = (image: Image, index = 0) => channel(image, index).reduce((sum, value) => sum + value, 0) / 255;
