// Primitives, and the solids that are made of them.
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import { Digest } from '../digest.ts';
import { RIB_LIMITS, spelled } from '../limits.ts';
import { within } from '../placement.ts';
import { readBlobby } from '../primitives/blobby.ts';
import { readCurves, readPoints } from '../primitives/curves.ts';
import { emitterOf } from '../primitives/emitter.ts';
import { mergeParts } from '../primitives/merge.ts';
import { readNuPatch, readPatch, readPatchMesh } from '../primitives/patches.ts';
import { POLYGONS } from '../primitives/polygons.ts';
import { QUADRICS } from '../primitives/quadrics.ts';
import type { Context, Shape, ShapeReader } from '../primitives/shape.ts';
import { readSubdivisionMesh } from '../primitives/subdivision.ts';
import type { Part, Solid, Surface } from '../scene.ts';
import type { Handler, Handlers, State } from '../state.ts';
import type { Arguments } from '../syntax/arguments.ts';
import { toneOf } from '../tone.ts';
import { withOwnValues } from './programs.ts';

export const PRIMITIVES: Readonly<Record<string, ShapeReader>> = {
  ...QUADRICS,
  ...POLYGONS,
  Patch: readPatch,
  PatchMesh: readPatchMesh,
  NuPatch: readNuPatch,
  SubdivisionMesh: readSubdivisionMesh,
  HierarchicalSubdivisionMesh: readSubdivisionMesh,
  Points: readPoints,
  Curves: readCurves,
  Blobby: readBlobby,
};

export function contextOf(state: State, { request }: Arguments): Context {
  const { declarations, options, isModel } = state;
  const warn: Context['warn'] = (message, remedy) => state.warn(request, message, remedy);
  const { bases, textureCorners, trimLoops, trimKeeps, isTextured, isShaded, isInPixels } = state.attributes.modelling;
  // A spread here would take a tenth of the time for a file of small polygons.
  const tone = toneOf(options, isModel);
  return { bases, textureCorners, trimLoops, trimKeeps, isTextured, isShaded, isInPixels, declarations, tone, warn };
}

/** What repeats, from frame to frame or from instance to instance, is made once, and back ends see that it is the same. */
export function shapeOf(state: State, name: string, args: Arguments): Shape {
  const { bases, textureCorners, trimLoops, trimKeeps, isTextured, isShaded, isInPixels } = state.attributes.modelling;
  const digest = new Digest().add(name).add(4 * Number(isShaded) + 2 * Number(isTextured) + Number(isInPixels));
  digest.add(textureCorners ?? 0);
  if (/^Patch|^Curves/.test(name)) for (const { matrix, step } of bases) digest.add(matrix).add(step);
  if (name === 'NuPatch') digest.add(JSON.stringify([trimLoops, trimKeeps]));
  for (const value of args.request.values)
    digest.add(typeof value === 'string' ? state.declarations.spell(value) : value);
  const key = digest.toString();
  const made = state.made.shapes.get(key);
  if (made) return made;
  const shape = PRIMITIVES[name](args, contextOf(state, args));
  state.made.shapes.set(key, shape);
  return shape;
}

function addPart(state: State, part: Part): void {
  const solid = state.solids.at(-1);
  const block = state.attributes.block ?? state.scene.root;
  (solid ?? block).parts.push(part);
  for (let named = solid ? undefined : block; named?.isEmpty; named = named.parent) {
    named.placement = part.placement;
    named.isEmpty = false;
  }
}

export function addSurface(state: State, args: Arguments, form: Pick<Surface, 'shape' | 'deform'>): void {
  const { placement, attributes } = state;
  const { color, scope, areaLight } = attributes;
  if (++state.counts.primitives > RIB_LIMITS.primitives)
    throw args.error(
      `a frame may hold ${spelled(RIB_LIMITS.primitives)} primitives at most.`,
      'Join them into meshes.',
    );
  if (areaLight) {
    const { middle, facing, size } = emitterOf(form.shape);
    areaLight.placement = within(placement, mat.translation(middle));
    areaLight.size = size;
    areaLight.facing = facing && vec.scale(facing, attributes.finish.isReversed ? -1 : 1);
    // The light stands within its surface, which must not shade it.
    state.setFinish({ shadows: false });
    state.setAttributes({ areaLight: undefined });
  }
  if (attributes.isHidden || attributes.isOutOfRange) return;
  const finish = withOwnValues(state.attributes.finish, args);
  state.scene.lightLists.add(finish.lights);
  addPart(state, { shape: form.shape, deform: form.deform, placement, finish, color, scope });
}

export const GEOMETRY: Handlers = {
  ...Object.fromEntries(
    Object.keys(PRIMITIVES).map((name): [string, Handler] => [
      name,
      (state, args) => addSurface(state, args, { shape: shapeOf(state, name, args) }),
    ]),
  ),
  SolidBegin(state, args): void {
    const operation = args.choice('the operation', ['primitive', 'union', 'intersection', 'difference']);
    const solid: Solid = { operation, placement: state.placement, parts: [] };
    addPart(state, solid);
    state.beginScope('Solid', args);
    state.solids.push(solid);
    state.hasSolids ||= operation !== 'primitive';
  },
  SolidEnd(state, args): void {
    state.endScope('Solid', args);
    const solid = state.solids.pop() as Solid;
    if (solid.operation === 'primitive') solid.parts = mergeParts(solid.parts, state.made.shapes);
  },
};
