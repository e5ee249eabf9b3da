import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { Node } from '../../scene/node.ts';
import { nodeOf } from '../../scene/node.ts';

const MOST_CELLS = 80;
/** The points along each line, between which it fades. */
const STEPS = 16;

/** A grid that fades at its rim, below all the places of something that moves. `up` is the index of an axis. */
export function floorUnder(places: readonly Bounds[], up: number): Node {
  const all = places.reduce(box.union);
  const size = box.diagonal(places[0]) || 1;
  const radius = box.diagonal(all) / 2 + 1.5 * size;
  const cell = Math.max(size / 4, (2 * radius) / MOST_CELLS);
  const cells = Math.ceil(radius / cell);
  // Not the very lowest point, since a foot may dip through the floor.
  const level = places.map(([min]) => min[up]).sort((a, b) => a - b)[places.length >> 2];
  const [positions, opacities]: number[][] = [[], []];
  const [first, second] = [0, 1, 2].filter((axis) => axis !== up);
  for (const [along, across] of [
    [first, second],
    [second, first],
  ]) {
    for (let row = -cells; row <= cells; row++) {
      for (let step = 0; step <= STEPS; step++) {
        const [point, distance] = [[...box.centre(all)], radius * ((2 * step) / STEPS - 1)];
        point[up] = level;
        point[along] += distance;
        point[across] += row * cell;
        positions.push(...point);
        opacities.push(0.3 * Math.max(0, 1 - (Math.hypot(distance, row * cell) / radius) ** 2));
      }
      positions.push(Number.NaN, Number.NaN, Number.NaN);
      opacities.push(0);
    }
  }
  const lines = {
    kind: 'lines',
    positions: Float64Array.from(positions),
    opacities: Float32Array.from(opacities),
  } as const;
  return nodeOf({
    kind: 'floor',
    draw: (pen) => pen.draw(lines, { unbounded: true, look: { width: Math.max(1, 1.5 * pen.pixelScale) } }),
  });
}
