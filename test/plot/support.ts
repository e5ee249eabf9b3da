import { film } from 'kinora';
import { load } from 'kinora/node';
import { exactBounds } from '../../src/geometry/extent.ts';
import * as mat from '../../src/math/mat4.ts';
import { Projection } from '../../src/scene/projection.ts';

export const open = (build, options = {}) => load(film({ duration: 4, ...options }, build));

export const takeOf = (node, options = {}) => open((stage) => stage.add(node), options);

export const itemsOf = (take, t = 0) => take.at(t).views[0].items;

/** The items of the node with this name. */
export const named = (take, name, t = 0) => itemsOf(take, t).filter((item) => item.name === name);

/** An item's points in the world. Gaps are NaN. */
export function pointsOf({ geometry: { positions }, matrix }) {
  return Array.from({ length: positions.length / 3 }, (_, i) =>
    mat.transformPoint(matrix, [...positions.subarray(3 * i, 3 * i + 3)]),
  );
}

/** The unbroken runs of an item's lines. */
export function pathsOf(item) {
  const paths = [[]];
  for (const point of pointsOf(item)) {
    if (Number.isNaN(point[0])) paths.push([]);
    else paths.at(-1).push(point);
  }
  return paths.filter((path) => path.length > 1);
}

/** The signed area of an outline that has straight sides. */
export function areaOf({ verbs, points }) {
  let [sum, first] = [0, 0];
  for (let i = 0; i < verbs.length; i++) {
    if (verbs[i] === 0) first = i;
    const next = verbs[i + 1] ? i + 1 : first;
    sum += points[2 * i] * points[2 * next + 1] - points[2 * next] * points[2 * i + 1];
  }
  return sum / 2;
}

/** Each text of the main view, with the corners of its ink on screen. */
export function textsOf(take, t = 0) {
  const [view] = take.at(t).views;
  const projection = new Projection(view.camera, take.size);
  return view.items
    .filter(({ geometry }) => geometry.text)
    .map((item) => {
      const [[x0, y0], [x1, y1]] = exactBounds(item.geometry, mat.IDENTITY);
      const toWorld = projection.worldMatrixOf(item);
      const corners = [
        [x0, y0],
        [x1, y0],
        [x1, y1],
        [x0, y1],
      ].map(([x, y]) => projection.project(mat.transformPoint(toWorld, [x, y, 0])));
      return {
        id: item.id,
        text: item.geometry.text,
        opacity: item.material.opacity,
        anchor: item.billboard?.anchor,
        corners,
      };
    });
}

/** The numbers along one axis (0, 1 or 2), or along `'colour bar 0'`. */
export function numbersOf(take, axis, t = 0) {
  const key = typeof axis === 'number' ? `:axis ${axis} ` : `:${axis} `;
  return textsOf(take, t)
    .filter(({ id }) => id.includes(key) && !id.endsWith('label'))
    .map(({ text }) => text);
}

/** Axes in which the data's coordinates are the scene's. */
export const LIFE_SIZE = { x: [-5, 5], y: [-5, 5], size: [10, 10] };
