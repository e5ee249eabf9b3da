import { srgbToLinear } from '../../src/math/color.ts';
import { type TraceOptions, Tracer } from '../../src/render/trace/tracer.ts';
import type { Frame, Image } from '../../src/scene/frame.ts';

export const tracer = await Tracer.create();

export function trace(frames: Frame | Frame[], options: TraceOptions = {}): Image {
  const [width, height] = options.size ?? [frames].flat()[0].size;
  return { width, height, pixels: tracer.drawRgba([frames].flat(), options).slice() };
}

/** Linear light, unclipped. `at` counts from the bottom left, as `flatCamera` does. */
export function measure(frames: Frame | Frame[], options: TraceOptions = {}) {
  const [width, height] = options.size ?? [frames].flat()[0].size;
  const floats = tracer.drawFloats([frames].flat(), { unclipped: true, ...options });
  const light = floats.map((value, i) => (i % 4 === 3 ? value : srgbToLinear(value)));
  const at = (x: number, y: number, k = 0) => light[4 * ((height - 1 - y) * width + x) + k];
  const channel = (k = 0) => [...light.filter((_, i) => i % 4 === k)];
  const column = (x: number) => mean(Array.from({ length: height }, (_, y) => at(x, y)));
  return { at, channel, column };
}

export const mean = (values: readonly number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Lambert's law exactly, with no coat. */
export const MATTE = {
  reflectance: { ambient: 1, diffuse: 1, facing: 0, specular: [0, 0, 0], exponent: 1, tinted: false },
} as const;
