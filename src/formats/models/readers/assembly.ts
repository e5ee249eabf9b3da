// Formats whose vertices are all in the file's coordinates say nothing of a part's frame. Each gets one at its middle.
import { localBounds } from '../../../geometry/extent.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import * as box from '../../../math/bounds.ts';
import * as mat from '../../../math/mat4.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import * as vec from '../../../math/vec3.ts';
import type { Part, Surface } from '../data.ts';
import { checkLimit } from '../limits.ts';

export interface Assembly {
  readonly name?: string;
  readonly surfaces: readonly Surface[];
  readonly children: readonly Assembly[];
}

const boundsOf: (assembly: Assembly) => box.Bounds = byIdentity(({ surfaces, children }) =>
  [...surfaces.map(({ geometry }) => localBounds(geometry)), ...children.map(boundsOf)].reduce(box.union, box.EMPTY),
);

export function partsOfAssembly(whole: Assembly, file: string): Part[] {
  const parts: Part[] = [];
  const add = (assembly: Assembly, above: Vec3, depth: number): number => {
    checkLimit('levels of parts within parts', depth, file);
    checkLimit('parts', parts.length, file);
    const origin = depth === 0 || box.isEmpty(boundsOf(assembly)) ? above : box.centre(boundsOf(assembly));
    const matrix = mat.translation(vec.scale(origin, -1));
    const children: number[] = [];
    const surfaces = assembly.surfaces.map((surface) => ({ ...surface, matrix }));
    const index =
      parts.push({
        name: depth > 0 ? assembly.name : undefined,
        position: vec.sub(origin, above),
        surfaces,
        children,
      }) - 1;
    for (const child of assembly.children) children.push(add(child, origin, depth + 1));
    return index;
  };
  add(whole, vec.ZERO, 0);
  return parts;
}
