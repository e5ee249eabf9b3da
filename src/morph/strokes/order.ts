import * as box from '../../math/bounds.ts';

/** Packed points in an order that keeps neighbours together: halved along X, each half along Y, and so on. */
function spatialOrder(points: ArrayLike<number>): number[] {
  const size = box.size(box.ofPoints(points));
  const axes = [0, 1, 2].filter((axis) => size[axis] > 0);
  const order = (some: number[], depth: number): number[] => {
    if (some.length < 2 || axes.length === 0) return some;
    const axis = axes[depth % axes.length];
    some.sort((a, b) => points[3 * a + axis] - points[3 * b + axis]);
    return order(some.slice(0, some.length >> 1), depth + 1).concat(order(some.slice(some.length >> 1), depth + 1));
  };
  const all = Array.from({ length: points.length / 3 }, (_, i) => i);
  return order(
    all.filter((i) => !Number.isNaN(points[3 * i] + points[3 * i + 1] + points[3 * i + 2])),
    0,
  );
}

/**
 * For each of some crowds, which of its members each traveller is. Crowds of one size keep their numbers, as a data
 * set that changes does. Otherwise they go by position, and those of a smaller crowd split.
 */
export function matchCrowds(crowds: readonly ArrayLike<number>[]): number[][] {
  if (crowds.every(({ length }) => length === crowds[0].length))
    return crowds.map(({ length }) => Array.from({ length: length / 3 }, (_, i) => i));
  const orders = crowds.map(spatialOrder);
  const most = Math.max(...orders.map(({ length }) => length));
  return orders.map((order) =>
    Array.from({ length: most }, (_, i) => order[Math.floor(((i + 0.5) * order.length) / most)]),
  );
}
