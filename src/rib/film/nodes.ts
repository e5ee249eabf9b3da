// A file's scenes as one tree of nodes. A name that several frames use is one node, which moves.
import { loadBooleans } from '../../geometry/csg.ts';
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { inverseOf, matrixAt } from '../placement.ts';
import type { Block, RibFile, Scene } from '../scene.ts';
import { type Moment, Painter } from './painter.ts';

/** The block that one node is in each scene that has it. */
type Role = Map<Scene, Block>;

/** From a block's coordinates to the world. One that is flattened keeps only its position, to leave room for others. */
function frameOf(block: Block | undefined, time: number): Mat4 {
  const matrix = block ? matrixAt(block.placement, time) : mat.IDENTITY;
  return matrix === mat.IDENTITY || mat.determinant(matrix) !== 0 ? matrix : mat.translation(mat.origin(matrix));
}

/** Children are matched from scene to scene by their names, and those of one name by their order. */
function rolesBelow(role: Role): Role[] {
  const roles = new Map<string, Role>();
  for (const [scene, { children }] of role) {
    const uses = new Map<string | undefined, number>();
    for (const child of children) {
      uses.set(child.name, (uses.get(child.name) ?? 0) + 1);
      const key = `${uses.get(child.name)} ${child.name}`;
      roles.set(key, (roles.get(key) ?? new Map()).set(scene, child));
    }
  }
  return [...roles.values()];
}

/** `momentAt` says what a time of the film shows. */
export function nodeOfFile(file: RibFile, momentAt: (t: number) => Moment, isModel: boolean): Node {
  const painter = new Painter(isModel);
  const nodeFor = (role: Role): Node => {
    const [first] = role.values();
    const node = nodeOf({
      kind: 'RIB block',
      children: rolesBelow(role).map(nodeFor),
      place(_values, _up, _placed, t): Mat4 {
        const { scene, time } = momentAt(t);
        const block = role.get(scene) ?? first;
        return mat.multiply(inverseOf(frameOf(block.parent, time)), frameOf(block, time));
      },
      draw(pen, _, t): void {
        const moment = momentAt(t);
        const block = role.get(moment.scene) ?? first;
        const toNode = inverseOf(frameOf(block, moment.time));
        const [isRecolored, isRefinished] = [pen.placed.hasOwnColor(t), !!pen.placed.spec.look.finish];
        painter.draw(pen, block.parts, { ...moment, toNode, isRecolored, isRefinished });
      },
      ...(first.name === undefined && {
        load: async () => void (file.hasSolids && (await loadBooleans())),
        mount({ run }): void {
          for (const warning of file.warnings) run.timeline.score.warn(JSON.stringify(warning), () => warning);
        },
      }),
    });
    const named = first.name === undefined ? node : node.named(first.name);
    return role.size === file.scenes.length ? named : named.visible((t) => role.has(momentAt(t).scene));
  };
  return nodeFor(new Map(file.scenes.map((scene) => [scene, scene.root])));
}
