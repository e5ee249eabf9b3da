import { Rasteriser } from '../../render/raster/rasteriser.ts';
import type { Frame, Size, SurfaceStyle } from '../../scene/frame.ts';

/** Something that puts Frames on a canvas. */
export interface Screen {
  readonly kind: 'webgl' | 'raster';
  readonly canvas: HTMLCanvasElement;
  /** How many of its own pixels it would draw across each of the page's. */
  readonly density: number;
  draw(frame: Frame, size: Size, style: SurfaceStyle): void;
  close(): void;
}

/** Makes a canvas hold some RGBA. */
export function putPixels(canvas: HTMLCanvasElement, { buffer, byteOffset, length }: Uint8Array, size: Size): void {
  if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
  const pixels = new Uint8ClampedArray(buffer as ArrayBuffer, byteOffset, length);
  canvas.getContext('2d')?.putImageData(new ImageData(pixels, ...size), 0, 0);
}

/** Kinora's own rasteriser, for a browser without WebGL. */
export async function rasterScreen(): Promise<Screen> {
  const rasteriser = await Rasteriser.create();
  const canvas = document.createElement('canvas');
  return {
    kind: 'raster',
    canvas,
    get density(): number {
      return Math.min(devicePixelRatio, 2);
    },
    draw(frame, size, style): void {
      putPixels(canvas, rasteriser.drawRgba(frame, { size, style }), size);
    },
    close(): void {
      canvas.width = 0;
    },
  };
}
