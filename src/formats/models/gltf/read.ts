import type { Material, Mesh, Node } from '@gltf-transform/core';
import type { Light } from '@gltf-transform/extensions';
import { KinoraError } from '../../../math/error.ts';
import type { ModelData, Part, Surface } from '../data.ts';
import type { ModelFile } from '../kinds.ts';
import { checkLimit } from '../limits.ts';
import { Neighbours } from '../neighbours.ts';
import { clipOf } from './clips.ts';
import { damaged } from './container.ts';
import { type OpenGltf, openGltf } from './document.ts';
import { cameraOf, instancesOf, lightOf, skinOf } from './fittings.ts';
import { type Coating, coatingOf } from './materials.ts';
import { surfaceOf } from './primitives.ts';

/** The surfaces of each mesh that one of the nodes uses. */
async function surfacesOf(nodes: readonly Node[], gltf: OpenGltf, file: string): Promise<Map<Mesh | null, Surface[]>> {
  const used = new Set(nodes.map((node) => node.getMesh()));
  const coatings = new Map<Material | null, Coating>([[null, { paint: {} }]]);
  const meshes = new Map<Mesh | null, Surface[]>();
  for (const [index, mesh] of gltf.document.getRoot().listMeshes().entries()) {
    const surfaces: Surface[] = [];
    for (const [i, primitive] of used.has(mesh) ? mesh.listPrimitives().entries() : []) {
      const material = primitive.getMaterial();
      if (material && !coatings.has(material)) coatings.set(material, await coatingOf(material, gltf));
      const surface = surfaceOf(primitive, coatings.get(material) as Coating, {
        name: `meshes[${index}].primitives[${i}]`,
        file,
      });
      if (surface) surfaces.push(surface);
    }
    meshes.set(mesh, surfaces);
  }
  return meshes;
}

function topOf(node: Node): Node {
  const parent = node.getParentNode();
  return parent ? topOf(parent) : node;
}

const withDescendants = (node: Node): Node[] => [node, ...node.listChildren().flatMap(withDescendants)];

/** The topmost nodes of the scene, or of the file if it has none; then those of joints that the scene leaves out. */
function rootsOf({ document }: OpenGltf): Node[] {
  const root = document.getRoot();
  const scene = root.getDefaultScene() ?? root.listScenes()[0];
  if (!scene && root.listNodes().length === 0)
    for (const mesh of root.listMeshes()) document.createNode().setMesh(mesh);
  const roots = scene?.listChildren() ?? root.listNodes().map(topOf);
  const joints = [...new Set(roots)].flatMap(withDescendants).flatMap((node) => node.getSkin()?.listJoints() ?? []);
  return [...new Set([...roots, ...joints.map(topOf)])];
}

function checkParts(parts: readonly Part[], file: string): void {
  let triangles = 0;
  for (const { name = '', surfaces, skin } of parts) {
    for (const { geometry, instances, influences } of surfaces) {
      triangles += (geometry.kind === 'mesh' ? geometry.indices.length / 3 : 0) * (instances?.count ?? 1);
      const stray =
        skin && influences?.joints.find((joint, i) => joint >= skin.joints.length && influences.weights[i] !== 0);
      if (stray !== undefined)
        throw damaged(`A vertex of "${name}" follows joint ${stray}, but its skin has ${skin?.joints.length}.`, file);
    }
  }
  checkLimit('triangles, counting each copy', triangles, file);
}

async function read(source: ModelFile): Promise<ModelData> {
  const { file, host } = source;
  const neighbours = new Neighbours(host);
  const gltf = await openGltf(source, neighbours);
  const roots = rootsOf(gltf);
  const nodes = roots.flatMap(withDescendants);
  const indices = new Map(nodes.map((node, i) => [node, i + 1]));
  const indexOf = (node: Node): number => indices.get(node) as number;
  const meshes = await surfacesOf(nodes, gltf, file);
  const partOf = (node: Node): Part => {
    const [mesh, camera, skin] = [node.getMesh(), node.getCamera(), node.getSkin()];
    const light = node.getExtension<Light>('KHR_lights_punctual');
    const instances = instancesOf(node, file);
    return {
      name: String(node.getName() || (mesh ?? camera ?? light)?.getName() || (camera ? 'camera' : '')),
      children: node.listChildren().map(indexOf),
      surfaces: meshes.get(mesh)?.map((surface) => (instances ? { ...surface, instances } : surface)) ?? [],
      position: node.getTranslation(),
      rotation: node.getRotation(),
      scale: node.getScale(),
      weights: (node.getWeights().length > 0 ? node : mesh)?.getWeights().map((weight) => Number(weight) || 0),
      skin: skin ? skinOf(skin, indexOf, file) : undefined,
      camera: camera ? cameraOf(camera) : undefined,
      light: light ? lightOf(light) : undefined,
    };
  };
  const parts = [{ children: roots.map(indexOf), surfaces: [] }, ...nodes.map(partOf)];
  checkParts(parts, file);
  const clips = gltf.document
    .getRoot()
    .listAnimations()
    .map((animation, i) => clipOf(animation, i, indices, file));
  return { parts, clips, warnings: neighbours.warnings };
}

export async function readGltf(source: ModelFile): Promise<ModelData> {
  try {
    return await read(source);
  } catch (thrown) {
    if (thrown instanceof KinoraError) throw thrown;
    // A decoder may give up.
    throw damaged(
      `This is not valid glTF (${thrown instanceof Error ? thrown.message : thrown}).`,
      source.file,
      thrown,
    );
  }
}
