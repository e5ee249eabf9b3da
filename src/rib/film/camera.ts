// RenderMan's camera looks along +Z with X to the right and Y up. A Frame's looks along -Z, so as a rule it is a
// reflection, and the file's own coordinates stand.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, degrees, mix } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Camera, Size } from '../../scene/frame.ts';
import { inverseOf } from '../placement.ts';
import type { Options } from '../scene.ts';

export const DEFAULT_CLIPPING = [1e-10, 1e38] as const;

/** The largest picture of the frame's shape that the format holds. */
function wholeSizeOf({ format: [width, height, pixelAspect], frameAspect }: Options): Size {
  const excess = frameAspect ? (width * pixelAspect) / height / frameAspect : 1;
  return [Math.round(width / Math.max(1, excess)) || 1, Math.round(height * Math.min(1, excess)) || 1];
}

/** The left, right, top and bottom of the crop window, in whole pixels. */
function cropOf(options: Options): number[] {
  const size = wholeSizeOf(options);
  const [left, right, top, bottom] = options.cropWindow.map((share, i) =>
    clamp(Math.ceil(size[i >> 1] * share - 1e-6), 0, size[i >> 1]),
  );
  return [left, Math.max(right, left + 1), top, Math.max(bottom, top + 1)];
}

export function sizeOf(options: Options): Size {
  const [left, right, top, bottom] = cropOf(options);
  return [right - left, bottom - top];
}

/** The left, right, top and bottom of what is seen, in the camera's units; in perspective, at a depth of 1. */
function windowOf(options: Options): number[] {
  const { format, fov, screenMatrix } = options;
  const aspect = options.frameAspect ?? (format[0] * format[2]) / format[1];
  const [wide, high] = [Math.max(1, aspect), Math.max(1, 1 / aspect)];
  const [left, right, bottom, top] = options.screenWindow ?? [-wide, wide, -high, high];
  const [width, height] = wholeSizeOf(options);
  const spread = fov === undefined ? 1 : Math.tan(degrees(fov) / 2);
  return cropOf(options).map((pixel, i) => {
    const axis = i >> 1;
    const onScreen = axis === 0 ? mix(left, right, pixel / width) : mix(top, bottom, pixel / height);
    return (spread * (onScreen - screenMatrix[12 + axis])) / (screenMatrix[5 * axis] || 1);
  });
}

/** The world's lengths that one unit of depth covers. */
export function depthUnitOf(toCamera: Mat4): number {
  return vec.length(mat.column(inverseOf(toCamera), 2));
}

function lensOf({ depthOfField }: Options, unit: number): Camera['lens'] {
  if (!depthOfField) return undefined;
  const [fStop, focalLength, distance] = depthOfField;
  const isPinhole = !(fStop > 0 && fStop < 1e30 && focalLength > 0 && distance > 0);
  return isPinhole ? undefined : { aperture: (unit * focalLength) / fStop, focus: unit * distance };
}

export function cameraOf(options: Options, toCamera: Mat4): Camera {
  const toWorld = inverseOf(toCamera);
  const [x, y, z] = [0, 1, 2].map((axis) => mat.column(toWorld, axis));
  const [left, right, top, bottom] = windowOf(options).map((side, i) => side * vec.length(i < 2 ? x : y));
  const back = vec.normalize(vec.scale(z, -1));
  const up = vec.normalize(vec.reject(y, back));
  const across = vec.normalize(vec.reject(vec.reject(x, back), up));
  // A window whose left is greater than its right turns the picture over.
  const [sideways, upward] = [Math.sign(right - left), Math.sign(top - bottom)];
  const matrix = mat.fromAxes(vec.scale(across, sideways), vec.scale(up, upward), back, mat.origin(toWorld));
  const middle = [(sideways * (left + right)) / 2, (upward * (top + bottom)) / 2] as const;
  const [width, height] = sizeOf(options);
  const stretch = Math.abs((right - left) / (top - bottom)) / (width / height);
  const { fov, depthOfField, isSrgb, exposure, clipping = fov ? undefined : DEFAULT_CLIPPING } = options;
  const unit = vec.length(z);
  const depth =
    [depthOfField && depthOfField[0] < 1e30 ? depthOfField[2] : 0, toCamera[14], 1].find((it) => it > 0) ?? 1;
  const scale = fov ? depth : 1;
  return {
    matrix: fov ? matrix : mat.multiply(matrix, mat.translation([...middle, 0])),
    projection: fov ? 'perspective' : 'orthographic',
    screen: { distance: depth * unit, size: Math.abs(top - bottom) * scale },
    shift: fov ? [middle[0] * scale, middle[1] * scale] : [0, 0],
    lens: fov ? lensOf(options, unit) : undefined,
    clip: clipping && [clipping[0] * unit, clipping[1] * unit],
    stretch: Math.abs(stretch - 1) * width < 0.05 ? undefined : stretch,
    ...(Math.abs(unit - 1) > 1e-6 && { unit }),
    exposure: isSrgb ? undefined : exposure,
  };
}
