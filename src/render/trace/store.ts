// What the tracer keeps from one frame to the next: arrays, textures, and the tree of each mesh.
import type { Mesh, Positions } from '../../geometry/geometry.ts';
import * as vec from '../../math/vec3.ts';
import type { Panorama } from '../../scene/frame.ts';
import type { Address } from '../raster/kernel.ts';
import { roundnessOf } from '../raster/solids.ts';
import { Cache, type PackedPositions, type Upload, Uploads } from '../raster/uploads.ts';
import type { TraceKernel } from './kernel.ts';

/** Its address is that of the tree, and the rest says where the tree's coordinates are in the mesh's. */
export type MeshTree = PackedPositions;

/** Triangles, and where their corners end up if they move. */
interface Form {
  readonly positions: Positions;
  readonly indices: Uint32Array;
  readonly ends?: Positions;
  /** See `roundnessOf`. */
  readonly roundness: number;
}

/** The same arrays are the same form, whatever colours or normals their meshes have. */
const forms = new WeakMap<Positions, WeakMap<Uint32Array, Form>>();

function formOf(mesh: Mesh): Form {
  const { positions, indices } = mesh;
  const known = forms.get(positions) ?? new WeakMap();
  const form = known.get(indices) ?? { positions, indices, roundness: roundnessOf(mesh) };
  forms.set(positions, known.set(indices, form));
  return form;
}

/** All that is kept in one kernel's memory. */
export class Store {
  readonly kernel: TraceKernel;
  readonly uploads: Uploads;
  readonly #trees = new Cache((form: Form) => this.#build(form));
  readonly #tables = new Cache((map: Panorama) => this.#tabulate(map));
  #sceneTrees: Address[] = [];

  constructor(kernel: TraceKernel) {
    this.kernel = kernel;
    this.uploads = new Uploads(kernel);
  }

  /** Takes back what was written for the last frame. */
  beginFrame(): void {
    for (const tree of this.#sceneTrees.splice(0)) this.kernel.exports.release(tree);
    this.kernel.beginFrame();
    this.kernel.shaders.clear();
  }

  /** Frees what the frame that has now been written does not need. */
  sweep(): void {
    this.uploads.sweep();
    this.#trees.sweep(this.kernel);
    this.#tables.sweep(this.kernel);
  }

  treeOf(mesh: Mesh, ends?: Positions): MeshTree {
    return this.#trees.get(ends ? { ...formOf(mesh), ends } : formOf(mesh));
  }

  /** What a panorama is sampled by. */
  tableOf(map: Panorama): Address {
    return this.#tables.get(map).address;
  }

  /** Builds the tree of a scene's instances, which lasts for the frame. */
  plant(scene: Address): void {
    this.#sceneTrees.push(this.kernel.exports.buildScene(scene));
  }

  #build({ positions, indices, ends, roundness }: Form): MeshTree {
    const { exports } = this.kernel;
    const start = this.uploads.packed.get(positions);
    const end = ends && this.uploads.packed.get(ends);
    if (end) {
      const shift = vec.scale(vec.sub(end.centre, start.centre), 1 / start.scale);
      exports.deformNextMesh(end.address, end.scale / start.scale, ...shift);
    }
    // What deforms may leave the ball that it starts in.
    const radius = end ? 1e15 : start.radius;
    const address = exports.buildMesh(
      start.address,
      this.uploads.array(indices),
      indices.length / 3,
      radius,
      end ? 0 : roundness * radius,
    );
    return { ...start, address, bytes: exports.bytesOfTree(address), radius };
  }

  #tabulate({ width, height, pixels }: Panorama): Upload {
    const address = this.kernel.exports.tabulate(this.uploads.array(pixels), width, height);
    return { address, bytes: 4 * width * height };
  }
}
