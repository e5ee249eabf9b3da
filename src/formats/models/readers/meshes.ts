// OBJ, STL and PLY files as models.
import type { Geometry } from '../../../geometry/geometry.ts';
import { problem } from '../../../math/error.ts';
import { readMtl } from '../../meshes/mtl.ts';
import { readObj } from '../../meshes/obj.ts';
import { readPly } from '../../meshes/ply.ts';
import { readStl } from '../../meshes/stl.ts';
import type { ModelData, Paint, Surface } from '../data.ts';
import type { ModelFile } from '../kinds.ts';
import { Neighbours } from '../neighbours.ts';
import { type Assembly, partsOfAssembly } from './assembly.ts';

function single(geometry: Geometry): ModelData {
  return { parts: [{ children: [], surfaces: [{ geometry, paint: {} }] }], clips: [], warnings: [] };
}

export function readStlModel({ bytes, file }: ModelFile): ModelData {
  return single(readStl(bytes, file));
}

export function readPlyModel({ bytes, file }: ModelFile): ModelData {
  return single(readPly(bytes, file));
}

async function paintsOf(
  libraries: readonly string[],
  used: ReadonlySet<unknown>,
  source: ModelFile,
  neighbours: Neighbours,
): Promise<Map<string, Paint>> {
  const paints = new Map<string, Paint>();
  for (const library of new Set(libraries)) {
    await neighbours.optional(source.path, async () => {
      const { path, bytes } = await neighbours.read('material library', library, source.path);
      for (const [name, { texture, color, emissive, ...finish }] of readMtl(bytes, source.host.locate(path))) {
        if (!used.has(name)) continue;
        const image = texture ? await neighbours.texture(texture, path) : undefined;
        // Programs in which a map replaces the colour, and does not multiply it, often leave that black.
        const tint = image && !color.toLinear().some(Boolean) ? undefined : color.toLinear();
        paints.set(name, { ...finish, color: tint, emissive: emissive.toLinear(), texture: image });
      }
    });
  }
  return paints;
}

/** An object or a group, which gathers all that a file puts under its name. */
class Folder implements Assembly {
  readonly name: string | undefined;
  readonly surfaces: Surface[] = [];
  readonly #children = new Map<string, Folder>();

  constructor(name?: string) {
    this.name = name;
  }

  get children(): Folder[] {
    return [...this.#children.values()];
  }

  child(name: string): Folder {
    if (!this.#children.has(name)) this.#children.set(name, new Folder(name));
    return this.#children.get(name) as Folder;
  }
}

export async function readObjModel(source: ModelFile): Promise<ModelData> {
  const { bytes, file, host } = source;
  const { libraries, parts, warnings } = readObj(bytes, file);
  const neighbours = new Neighbours(host);
  const used = new Set(parts.flatMap(({ material }) => material ?? []));
  const paints = await paintsOf(libraries, used, source, neighbours);
  const unknown = [...used].filter((name) => !paints.has(name));
  if (unknown.length > 0 && libraries.length > 0 && neighbours.warnings.length === 0) {
    const remedy = `Add it to ${libraries[0]}.`;
    neighbours.warnings.push(problem(`The material "${unknown[0]}" is not defined.`, { remedy, at: { file } }));
  }
  const whole = new Folder();
  for (const { name, material = '', geometry } of parts) {
    const paint = paints.get(material) ?? {};
    const isMapped = geometry.kind === 'mesh' && geometry.uvs !== undefined;
    const folder = (name?.split('/') ?? []).reduce((above, step) => above.child(step), whole);
    folder.surfaces.push({ geometry, paint: isMapped ? paint : { ...paint, texture: undefined } });
  }
  return { parts: partsOfAssembly(whole, file), clips: [], warnings: [...warnings, ...neighbours.warnings] };
}
