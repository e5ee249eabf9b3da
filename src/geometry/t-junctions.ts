// Earcut may run a side straight over points that lie in a row. That looks the same, but a solid made so is not closed.

/** Of a side's length: how far from it a point may be and still lie on it. */
const ON_SIDE = 1e-12;

/** A point that lies on the side from `a` to `b`, between its ends. */
function pointOnSide(flat: readonly number[], a: number, b: number): number | undefined {
  const [dx, dy] = [flat[2 * b] - flat[2 * a], flat[2 * b + 1] - flat[2 * a + 1]];
  const squared = dx * dx + dy * dy;
  for (let point = 0; point < flat.length / 2; point++) {
    const x = flat[2 * point] - flat[2 * a];
    const y = flat[2 * point + 1] - flat[2 * a + 1];
    const along = (x * dx + y * dy) / squared;
    if (along > ON_SIDE && along < 1 - ON_SIDE && Math.abs(x * dy - y * dx) <= ON_SIDE * squared) return point;
  }
  return undefined;
}

/** The triangles of a polygon of packed x, y, divided wherever a side passes through one of its points. */
export function withoutTJunctions(flat: readonly number[], triangles: readonly number[]): number[] {
  const keyOf = (a: number, b: number): number => a * flat.length + b;
  const sides = new Set(triangles.map((a, at) => keyOf(a, triangles[at % 3 === 2 ? at - 2 : at + 1])));
  const result: number[] = [];
  // Only a side that is neither on the outline nor shared can pass a point.
  const isLoose = (a: number, b: number): boolean => Math.abs(a - b) !== 1 && !sides.has(keyOf(b, a));
  for (let at = 0; at < triangles.length; at += 3) {
    const corners = triangles.slice(at, at + 3);
    // Each holds a triangle's corners, and for the side that starts at each, whether it has yet to be looked at.
    const waiting = [{ corners, loose: corners.map((a, i) => isLoose(a, corners[(i + 1) % 3])) }];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const first = next.loose.indexOf(true);
      if (first < 0) {
        result.push(...next.corners);
        continue;
      }
      const turned = <T>(three: readonly T[]): T[] => [...three.slice(first), ...three.slice(0, first)];
      const [[a, b, c], [, bc, ca]] = [turned(next.corners), turned(next.loose)];
      const point = pointOnSide(flat, a, b);
      if (point === undefined) waiting.push({ corners: [a, b, c], loose: [false, bc, ca] });
      else
        waiting.push(
          { corners: [a, point, c], loose: [true, false, ca] },
          { corners: [point, b, c], loose: [true, bc, false] },
        );
    }
  }
  return result;
}
