import { join } from 'node:path';
import { load, render } from 'kinora/node';
import type { Mesh } from '../../src/geometry/geometry.ts';
import { meshOfSolid } from '../../src/geometry/solid.ts';
import * as mat from '../../src/math/mat4.ts';
import * as vec from '../../src/math/vec3.ts';
import type { Item } from '../../src/scene/frame.ts';
import { accurateMeshOf } from '../../src/scene/shapes/detail.ts';
import { folderWith } from '../support/folder.ts';
import { readPicture } from '../support/pictures.ts';

type Files = Record<string, string | Uint8Array>;

/** The path of a new scene.rib, with other files beside it. */
export function ribFile(text: string | Uint8Array, others: Files = {}) {
  return join(folderWith({ 'scene.rib': text, ...others }).root, 'scene.rib');
}

/** A world seen square on from 10 away, in which a unit is 20 pixels. The origin is at pixel 40, 40. */
export const world = (body: string, options = '') =>
  `Format 80 80 1\nScreenWindow -2 2 -2 2\n${options}\nTranslate 0 0 10\nWorldBegin\n${body}\nWorldEnd\n`;

export const open = (text: string | Uint8Array, others?: Files) => load(ribFile(text, others));

export async function pictureOf(film: Parameters<typeof render>[0], options: Parameters<typeof render>[2] = {}) {
  const out = join(folderWith().root, 'out.png');
  await render(film, out, { workers: 1, onWarning: () => undefined, ...options });
  return readPicture(out);
}

/** The area and the signed volume of what a world holds, as it is divided for a model file. */
export async function measure(body: string) {
  const take = await open(world(body));
  return measureItems(take.at(0).views[0].items);
}

function measureItems(items: readonly Item[]) {
  let [area, volume] = [0, 0];
  for (const { geometry, matrix } of items) {
    const { positions, indices } =
      geometry.kind === 'solid' ? meshOfSolid(geometry, 300) : accurateMeshOf(geometry as Mesh);
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b, c] = [0, 1, 2].map((k) => mat.transformPoint(matrix, vec.read(positions, indices[at + k])));
      area += vec.length(vec.cross(vec.sub(b, a), vec.sub(c, a))) / 2;
      volume += vec.dot(a, vec.cross(b, c)) / 6;
    }
  }
  return { area, volume };
}
