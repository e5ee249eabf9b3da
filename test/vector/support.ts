import { film } from 'kinora';
import { load } from 'kinora/node';
import { svgOf } from '../../src/render/vector/index.ts';

export const noPicture = () => Promise.reject(new Error('This figure should need no picture.'));

/** The first Frame of some nodes, 800x600 unless the options say otherwise. */
export async function frameOf(camera, nodes, options = {}) {
  const take = await load(
    film({ duration: 1, size: [800, 600], ...options }, (stage) => {
      stage.camera(camera);
      stage.add(...nodes);
    }),
  );
  return take.at(0);
}

function pointsOf(data) {
  const points = [...data.matchAll(/[ML]([-\d.e]+) ([-\d.e]+)/g)].map(([, x, y]) => [Number(x), Number(y)]);
  return data.endsWith('Z') ? [...points, points[0]] : points;
}

/** The opaque strokes of an SVG document, as lists of points. */
export function strokesIn(svg) {
  const strokes = { visible: [], hidden: [] };
  for (const [, attributes, body] of svg.matchAll(/<g ([^>]*stroke=[^>]*)>(.*?)<\/g>/gs)) {
    const paths = [...body.matchAll(/ d="([^"]*)"/g)].map(([, data]) => pointsOf(data));
    strokes[attributes.includes('class="hidden"') ? 'hidden' : 'visible'].push(...paths);
  }
  return strokes;
}

export const lineSvg = (frame, options = {}) => svgOf(frame, { style: 'lines', picture: noPicture, ...options });

/** The visible and the hidden paths of a Frame. */
export const linesOf = async (frame) => strokesIn(await lineSvg(frame, { hidden: 'dashed' }));

export const segmentsOf = (paths) => paths.flatMap((path) => path.slice(1).map((point, i) => [path[i], point]));

export const between = (a, b, t) => a.map((value, i) => value + t * (b[i] - value));

export const lengthOf = (paths) =>
  segmentsOf(paths).reduce((sum, [a, b]) => sum + Math.hypot(b[0] - a[0], b[1] - a[1]), 0);

/** How far a point is from the nearest of some segments. */
export function distanceTo(segments, [x, y]) {
  return segments.reduce((least, [[ax, ay], [bx, by]]) => {
    const [dx, dy] = [bx - ax, by - ay];
    const t = Math.min(1, Math.max(0, ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0));
    return Math.min(least, Math.hypot(x - ax - t * dx, y - ay - t * dy));
  }, Infinity);
}
