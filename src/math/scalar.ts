export const TAU: number = 2 * Math.PI;

export function clamp(x: number, least: number, most: number): number {
  return Math.min(Math.max(x, least), most);
}

/** From `a` at 0 to `b` at 1, exact at both ends. */
export function mix(a: number, b: number, amount: number): number {
  return amount === 1 ? b : a + (b - a) * amount;
}

/** An angle given in degrees, in radians. */
export function degrees(angle: number): number {
  return (angle * Math.PI) / 180;
}

/** An angle given in radians, in degrees. */
export function inDegrees(angle: number): number {
  return (angle * 180) / Math.PI;
}

/** How many leading entries of an ordered sequence pass `test`, by bisection. */
export function countWhile(length: number, test: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}
