// Arrays and textures in the kernel's memory, kept by identity from one frame to the next.
import type { Positions } from '../../geometry/geometry.ts';
import * as box from '../../math/bounds.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Image } from '../../scene/frame.ts';
import type { Address, Kernel } from './kernel.ts';

/** How much is kept, for each kind of upload, of what served several frames but not the last. */
const IDLE_BYTES = 16 * 2 ** 20;

/** A block of the kernel's memory. */
export interface Upload {
  readonly address: Address;
  readonly bytes: number;
}

/** A mesh's positions, as the kernel's Mesh describes them. */
export interface PackedPositions extends Upload {
  readonly centre: Vec3;
  readonly scale: number;
  readonly half: Vec3;
  readonly radius: number;
}

export interface Texture extends Upload {
  readonly seeThrough: boolean;
}

/** What has been made in the kernel's memory for some objects, for as long as they are in use. */
export class Cache<Key extends object, Value extends Upload> {
  private readonly entries = new Map<Key, { readonly value: Value; readonly born: number; used: number }>();
  private readonly upload: (key: Key) => Value;
  private frame = 0;

  constructor(upload: (key: Key) => Value) {
    this.upload = upload;
  }

  get(key: Key): Value {
    let entry = this.entries.get(key);
    if (!entry) {
      entry = { value: this.upload(key), born: this.frame, used: this.frame };
      this.entries.set(key, entry);
    }
    entry.used = this.frame;
    return entry.value;
  }

  /** Ends a frame. What served only one frame goes at once, as it is most likely a shape that changes in each. */
  sweep(kernel: Kernel): void {
    const idle = [...this.entries].filter(([, { used }]) => used < this.frame).sort(([, a], [, b]) => b.used - a.used);
    let kept = 0;
    for (const [key, { value, born, used }] of idle) {
      // Small arrays count for more than their size, so that their number is bounded too.
      if (used > born) kept += value.bytes + 4096;
      if (used > born && kept <= IDLE_BYTES) continue;
      kernel.exports.release(value.address);
      this.entries.delete(key);
    }
    this.frame++;
  }
}

function copyBytes(kernel: Kernel, array: ArrayBufferView): Upload {
  const address = kernel.allocate(array.byteLength);
  kernel.bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), address);
  return { address, bytes: array.byteLength };
}

function copyAsDoubles(kernel: Kernel, array: Positions): Upload {
  const address = kernel.allocate(8 * array.length);
  new Float64Array(kernel.bytes.buffer, address, array.length).set(array);
  return { address, bytes: 8 * array.length };
}

/** Centres and scales positions in double precision, and stores them in fours: four X, four Y, four Z. */
function packPositions(kernel: Kernel, positions: Positions): PackedPositions {
  const bounds = box.ofPoints(positions);
  const [centreX, centreY, centreZ] = box.centre(bounds);
  // A power of two loses no digits, so a level face stays exactly level.
  const scale = 2 ** Math.ceil(Math.log2(box.diagonal(bounds) || 1));
  const length = 12 * Math.ceil(positions.length / 12);
  const address = kernel.allocate(4 * length);
  const packed = new Float32Array(kernel.bytes.buffer, address, length).fill(0, length - 12);
  let squaredRadius = 0;
  for (let vertex = 0; 3 * vertex < positions.length; vertex++) {
    const x = (positions[3 * vertex] - centreX) / scale;
    const y = (positions[3 * vertex + 1] - centreY) / scale;
    const z = (positions[3 * vertex + 2] - centreZ) / scale;
    const at = 12 * (vertex >> 2) + (vertex & 3);
    packed[at] = x;
    packed[at + 4] = y;
    packed[at + 8] = z;
    if (x * x + y * y + z * z > squaredRadius) squaredRadius = x * x + y * y + z * z;
  }
  const half = vec.scale(box.size(bounds), 0.5 / scale);
  const centre: Vec3 = [centreX, centreY, centreZ];
  return { address, bytes: 4 * length, centre, scale, half, radius: Math.sqrt(squaredRadius) };
}

function makeTexture(kernel: Kernel, { width, height, pixels }: Image): Texture {
  const bytes = kernel.checkSize(1.5 * pixels.length);
  const address = kernel.exports.allocateTexture(width, height);
  kernel.bytes.set(pixels, kernel.exports.texelsOf(address));
  return { address, bytes, seeThrough: kernel.exports.buildMipmaps(address) !== 0 };
}

export class Uploads {
  private readonly kernel: Kernel;
  private readonly arrays = new Cache((array: ArrayBufferView) => copyBytes(this.kernel, array));
  readonly doubles: Cache<Positions, Upload> = new Cache((array) => copyAsDoubles(this.kernel, array));
  readonly packed: Cache<Positions, PackedPositions> = new Cache((array) => packPositions(this.kernel, array));
  readonly textures: Cache<Image, Texture> = new Cache((image) => makeTexture(this.kernel, image));

  constructor(kernel: Kernel) {
    this.kernel = kernel;
  }

  /** An array as it is. */
  array(array: ArrayBufferView | undefined): Address {
    return array ? this.arrays.get(array).address : 0;
  }

  /** Ends a frame, and frees what seems to be needed no more. */
  sweep(): void {
    for (const cache of [this.arrays, this.doubles, this.packed, this.textures]) cache.sweep(this.kernel);
  }
}
