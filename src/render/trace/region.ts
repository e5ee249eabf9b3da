// Rectangles of pixels, and the rows of them that lie in the tracer's memory.
import type { Rect, Size } from '../../scene/frame.ts';
import type { Address } from '../raster/kernel.ts';

/** Whole pixels, up to the right and the bottom but not those. */
export interface Region {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Where the pixels of a region are, row by row. */
export interface Plane {
  readonly address: Address;
  readonly region: Region;
  readonly pixelBytes: number;
}

export const widthOf = ({ left, right }: Region): number => right - left;

export const areaOf = (region: Region): number => widthOf(region) * (region.bottom - region.top);

/** The part of a region that a rectangle covers, if it covers any. */
export function within(region: Region, [x, y, width, height]: Rect): Region | undefined {
  const [left, top] = [Math.max(region.left, x), Math.max(region.top, y)];
  const [right, bottom] = [Math.min(region.right, x + width), Math.min(region.bottom, y + height)];
  return left < right && top < bottom ? { left, top, right, bottom } : undefined;
}

/** Parts of a region, none larger than a size, that cover it. */
export function* tilesOf(region: Region, [width, height]: Size): Generator<Region> {
  for (let top = region.top; top < region.bottom; top += height) {
    for (let left = region.left; left < region.right; left += width)
      yield within(region, [left, top, width, height]) as Region;
  }
}

export function addressIn({ address, region, pixelBytes }: Plane, x: number, y: number): Address {
  return address + pixelBytes * ((y - region.top) * widthOf(region) + x - region.left);
}

/** Calls `work` with where each row of a region starts in each of some planes. */
export function eachRow(
  region: Region,
  planes: readonly Plane[],
  work: (rows: Address[], width: number) => void,
): void {
  for (let y = region.top; y < region.bottom; y++) {
    work(
      planes.map((plane) => addressIn(plane, region.left, y)),
      widthOf(region),
    );
  }
}
