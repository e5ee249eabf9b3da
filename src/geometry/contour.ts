// Closed polygons in the XY plane.

/** Packed x, y. The first point is not repeated. */
export type Contour = readonly number[];

/** Twice the area of a polygon of packed x, y: positive if it runs anticlockwise. */
export function signedArea(polygon: Contour): number {
  let area = 0;
  for (let i = 0, last = polygon.length - 2; i < polygon.length; last = i, i += 2) {
    area += polygon[last] * polygon[i + 1] - polygon[i] * polygon[last + 1];
  }
  return area;
}

/** How many times a polygon goes round a point anticlockwise. */
export function windingOf(polygon: Contour, x: number, y: number): number {
  let turns = 0;
  for (let i = 0, j = polygon.length - 2; i < polygon.length; j = i, i += 2) {
    const [y1, y2] = [polygon[j + 1], polygon[i + 1]];
    if (y1 > y !== y2 > y && x < polygon[j] + ((y - y1) / (y2 - y1)) * (polygon[i] - polygon[j]))
      turns += Math.sign(y2 - y1);
  }
  return turns;
}
