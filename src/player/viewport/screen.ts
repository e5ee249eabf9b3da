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

/** Kinora's own rasteriser, for a browser without WebGL. */
export async function rasterScreen(): Promise<Screen> {
  const rasteriser = await Rasteriser.create();
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d');
  return {
    kind: 'raster',
    canvas,
    get density(): number {
      return Math.min(devicePixelRatio, 2);
    },
    draw(frame, size, style): void {
      if (canvas.width !== size[0] || canvas.height !== size[1]) [canvas.width, canvas.height] = size;
      const { buffer, byteOffset, length } = rasteriser.drawRgba(frame, { size, style });
      context?.putImageData(
        new ImageData(new Uint8ClampedArray(buffer as ArrayBuffer, byteOffset, length), ...size),
        0,
        0,
      );
    },
    close(): void {
      canvas.width = 0;
    },
  };
}
