import {
  type BooleanOperation,
  type BooleanResult,
  combineSolids,
  loadBooleans,
  type PlacedMesh,
} from '../../geometry/csg.ts';
import { localBounds, matrixOfInstance } from '../../geometry/extent.ts';
import type { Mesh, Solid } from '../../geometry/geometry.ts';
import { meshOfPatches } from '../../geometry/patches/tessellate.ts';
import { meshOfSolid, SOLID_SAG } from '../../geometry/solid.ts';
import * as box from '../../math/bounds.ts';
import { mustBe } from '../../math/check.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Item } from '../frame.ts';
import { checkNode, loadTree, type Node, type Nodes, nodeOf } from '../node.ts';
import { roomOfItem } from '../sheet.ts';
import { Detail, drawPicked } from './detail.ts';

export interface Shape {
  readonly geometry: Mesh | Solid;
  readonly matrix: mat.Mat4;
}

/** An item for each of an item's copies. */
export function copiesOf(item: Item): Item[] {
  const { instances, material } = item;
  if (!instances) return [item];
  return Array.from({ length: instances.count }, (_, i) => ({
    ...item,
    id: `${item.id}.${i}`,
    matrix: mat.multiply(item.matrix, matrixOfInstance(instances, i)),
    material: {
      ...material,
      color: instances.colors ? vec.read(instances.colors, i) : material.color,
      opacity: material.opacity * (instances.opacities?.[i] ?? 1),
    },
    instances: undefined,
  }));
}

function surfacesOf(item: Item): (Item & Shape)[] {
  const isSurface = (item.geometry.kind === 'mesh' || item.geometry.kind === 'solid') && !item.billboard;
  return isSurface ? (copiesOf(item) as (Item & Shape)[]) : [];
}

/** What a combined solid was made of, in its own coordinates. */
export interface Combination {
  readonly operation: BooleanOperation;
  readonly operands: readonly (readonly Item[])[];
}

const combinations = new WeakMap<Mesh['positions'], Combination>();

/** The combination that a mesh is one face of, if it is. */
export function combinationOf(mesh: Mesh): Combination | undefined {
  return combinations.get(mesh.positions);
}

/** A surface's triangles, within a tolerance. */
export function placedMesh({ geometry, matrix }: Shape, tolerance: number): PlacedMesh {
  const own = tolerance / mat.largestScale(matrix);
  if (geometry.kind === 'solid') return { mesh: meshOfSolid(geometry, SOLID_SAG / own), matrix };
  return { mesh: geometry.patches ? meshOfPatches(geometry.patches, own) : geometry, matrix };
}

function detailOf(operation: BooleanOperation, operands: readonly (readonly Shape[])[]): Detail<BooleanResult> {
  // What is taken away may be far larger than what it is taken from.
  const sizes = operands.map((shapes) =>
    box.diagonal(shapes.reduce((all, shape) => box.union(all, roomOfItem(shape as Item, false).bounds), box.EMPTY)),
  );
  const size = { union: Math.max(...sizes), intersection: Math.min(...sizes), difference: sizes[0] }[operation];
  return new Detail(size / 3, (tolerance) =>
    combineSolids(
      operation,
      operands.map((shapes) => shapes.map((shape) => placedMesh(shape, tolerance))),
    ),
  );
}

function combination(operation: BooleanOperation, given: Nodes): Node {
  const nodes = given.flat().map((node) => checkNode(`${operation}: each argument`, node));
  if (nodes.length === 0) throw mustBe(`${operation}: its arguments`, 'one or more solids', nodes);
  const detailFor = reuseLast(detailOf);
  return nodeOf({
    kind: operation,
    async load(host) {
      await loadBooleans();
      for (const node of nodes) await loadTree(node, host);
    },
    draw(pen) {
      const operands = nodes.map((node, i) => pen.collect(node, String(i)).flatMap(surfacesOf));
      const detail = detailFor(
        operation,
        operands.map((items) => items.map(({ geometry, matrix }) => ({ geometry, matrix }))),
      );
      for (const index of detail.first.open) {
        pen.warn(
          `its part ${index + 1} is not a closed solid, and is drawn whole.`,
          'Close it, so that each edge lies between two faces.',
        );
      }
      const combination = { operation, operands };
      const triangles = detail.first.meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0);
      const whole = detail.first.meshes.reduce((all, mesh) => box.union(all, localBounds(mesh)), box.EMPTY);
      for (const [i, { id, material }] of operands.flat().entries()) {
        const pick = ({ meshes }: BooleanResult): Mesh => {
          combinations.set(meshes[i].positions, combination);
          return meshes[i];
        };
        drawPicked(pen, detail, pick, { key: id, material, whole }, triangles);
      }
    },
  });
}

/** All that is in any of some closed solids, with no surfaces left inside. Each keeps its own look. */
export function union(...solids: Nodes): Node {
  return combination('union', solids);
}

/** What is in all of some closed solids. */
export function intersection(...solids: Nodes): Node {
  return combination('intersection', solids);
}

/** The first solid with the others cut out of it. A cut face has the look of the solid that made it. */
export function difference(...solids: Nodes): Node {
  return combination('difference', solids);
}
