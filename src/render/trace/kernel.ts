// One instance of the ray tracer's WebAssembly, which is a module apart from the rasteriser's.
import { type Address, type Exports, Kernel } from '../raster/kernel.ts';

/** See kernel/trace/index.ts. */
interface TraceExports extends Exports {
  buildMesh(positions: Address, indices: Address, triangleCount: number, outer: number, inner: number): Address;
  deformNextMesh(ends: Address, scale: number, x: number, y: number, z: number): void;
  buildScene(scene: Address): Address;
  bytesOfTree(tree: Address): number;
  tabulate(pixels: Address, width: number, height: number): Address;
  castRays(scene: Address, rays: Address, count: number, distances: Address): void;
  drawShot(shot: Address): void;
  drawPasses(shot: Address): void;
  visibilityOfLamp(batch: Address, count: number, lamp: number, isPlain: boolean, shares: Address): void;
  visibilityInAir(batch: Address, point: number, lamp: number, ...place: number[]): number;
  traceForShader(batch: Address, rays: Address, count: number, results: Address): void;
  fillPixels(to: Address, count: number, ...color: number[]): void;
  layWords(to: Address, words: Address, count: number): void;
  layMarks(to: Address, onBlack: Address, onWhite: Address, count: number): void;
  layView(to: Address, from: Address, count: number, opacity: number, adds: boolean, channels: number): void;
  toWords(words: Address, from: Address, count: number): void;
}

/** Some paths that wait for a shader. See kernel/trace/core/host.ts. */
export interface Parked {
  readonly draw: number;
  readonly paths: Address;
  readonly count: number;
  readonly points: Address;
  readonly answers: Address;
}

/** What runs the shaders of each of the frame's scenes that has any, by the scene's address. */
export type Shaders = Map<Address, (parked: Parked) => void>;

/** The ray tracer's memory and functions. */
export class TraceKernel extends Kernel {
  declare readonly exports: TraceExports;
  readonly shaders: Shaders;
  readonly #blocks = new Map<string, { address: Address; bytes: number }>();

  constructor(module: WebAssembly.Module) {
    const shaders: Shaders = new Map();
    const runShader = (scene: Address, ...[draw, paths, count, points, answers]: number[]): void =>
      shaders.get(scene)?.({ draw, paths, count, points, answers });
    super(module, { runShader });
    this.shaders = shaders;
  }

  /** A view of some floats. Any allocation may leave it empty. */
  floatsAt(address: Address, count: number): Float32Array {
    return new Float32Array(this.bytes.buffer, address, count);
  }

  /** Memory for one purpose, which is not cleared, and lasts until more is asked for that purpose. */
  block(purpose: string, bytes: number): Address {
    let block = this.#blocks.get(purpose);
    if (!block || block.bytes < bytes) {
      if (block) this.exports.release(block.address);
      block = { address: this.allocate(bytes), bytes };
      this.#blocks.set(purpose, block);
    }
    return block.address;
  }

  /** A copy of an array in such a block. */
  copy(purpose: string, array: ArrayBufferView): Address {
    const address = this.block(purpose, array.byteLength);
    this.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
    return address;
  }
}
