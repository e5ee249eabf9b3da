// One instance of the WebAssembly kernel, and the writing of data into its memory.
import { KinoraError } from '../../math/error.ts';
import { WASM } from './kernel.generated.ts';

/** A place in the kernel's memory. 0 stands for nothing. */
export type Address = number;

/** How to write one of the structs of kernel/layout.ts. */
export interface Struct<Fields> {
  readonly bytes: number;
  write(view: DataView, at: Address, fields: Fields): void;
}

/** See kernel/index.ts. */
export interface Exports {
  readonly memory: WebAssembly.Memory;
  readonly allocating: WebAssembly.Global;
  allocate(bytes: number): Address;
  release(block: Address): void;
  beginFrame(): void;
  takeForFrame(bytes: number): Address;
  drawPicture(picture: Address): void;
  allocateTexture(width: number, height: number): Address;
  texelsOf(texture: Address): Address;
  buildMipmaps(texture: Address): number;
}

/** The kernel's heap has no larger block. */
const LARGEST_BLOCK = 2 ** 30 - 2 ** 16;

function outOfMemory(): KinoraError {
  return new KinoraError('this picture needs more than the 2 GB of memory that a renderer can have', {
    remedy: 'Use fewer triangles, instances or points, smaller textures, or a smaller --size.',
  });
}

export function compileKernel(base64: string = WASM): Promise<WebAssembly.Module> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return WebAssembly.compile(bytes);
}

export class Kernel {
  readonly exports: Exports;
  /** For each table that the kernel fills on demand in this frame, what makes an entry. See kernel/core/host.ts. */
  private readonly makers = new Map<Address, (a: number, b: number, c: number) => unknown>();
  private bytesView = new Uint8Array();
  private dataView: DataView = new DataView(new ArrayBuffer(0));

  /** `host` is what the module imports beside its tables. */
  constructor(module: WebAssembly.Module, host: WebAssembly.ModuleImports = {}) {
    const make = (table: Address, a: number, b: number, c: number): unknown => this.makers.get(table)?.(a, b, c) ?? 0;
    const tables = { meshAtLevel: make, sheetFor: make, runProgram: make, runImager: make };
    const instance = new WebAssembly.Instance(module, { host: { ...tables, ...host } });
    this.exports = instance.exports as unknown as Exports;
  }

  /** All of memory. Any allocation may leave an earlier view empty. */
  get bytes(): Uint8Array {
    if (this.bytesView.length === 0) {
      this.bytesView = new Uint8Array(this.exports.memory.buffer);
      this.dataView = new DataView(this.exports.memory.buffer);
    }
    return this.bytesView;
  }

  /** As `bytes`. */
  get view(): DataView {
    return this.bytes && this.dataView;
  }

  /** What was thrown while drawing, in words that a user can act on where that is possible. */
  explain(thrown: unknown): unknown {
    return thrown instanceof WebAssembly.RuntimeError && this.exports.allocating.value ? outOfMemory() : thrown;
  }

  checkSize(bytes: number): number {
    if (bytes > LARGEST_BLOCK) throw outOfMemory();
    return bytes;
  }

  /** Memory that lasts until it is released. */
  allocate(bytes: number): Address {
    return this.exports.allocate(this.checkSize(bytes));
  }

  /** Takes back what was written for the last frame: all that the methods below return. */
  beginFrame(): void {
    this.exports.beginFrame();
    this.makers.clear();
  }

  struct<Fields>(struct: Struct<Fields>, fields: Fields): Address {
    const at = this.exports.takeForFrame(struct.bytes);
    struct.write(this.view, at, fields);
    return at;
  }

  structs<Fields>(struct: Struct<Fields>, elements: readonly Fields[]): Address {
    const at = this.exports.takeForFrame(struct.bytes * elements.length);
    const view = this.view;
    for (let i = 0; i < elements.length; i++) struct.write(view, at + i * struct.bytes, elements[i]);
    return at;
  }

  floats(values: readonly number[]): Address {
    const at = this.exports.takeForFrame(4 * values.length);
    const view = this.view;
    for (let i = 0; i < values.length; i++) view.setFloat32(at + 4 * i, values[i], true);
    return at;
  }

  addresses(values: readonly Address[]): Address {
    const at = this.exports.takeForFrame(4 * values.length);
    for (const [i, value] of values.entries()) this.view.setUint32(at + 4 * i, value, true);
    return at;
  }

  doubles(values: readonly number[]): Address {
    const at = this.exports.takeForFrame(8 * values.length);
    const view = this.view;
    for (let i = 0; i < values.length; i++) view.setFloat64(at + 8 * i, values[i], true);
    return at;
  }

  /** An address by which the kernel can call a function. */
  callback(call: (a: number, b: number, c: number) => void): Address {
    const handle = this.exports.takeForFrame(4);
    this.makers.set(handle, call);
    return handle;
  }

  /** A table of addresses, each of which is made only if the kernel comes to need it. */
  tableOnDemand(length: number, make: (a: number, b: number) => Address): Address {
    const table = this.exports.takeForFrame(4 * length);
    this.makers.set(table, make);
    return table;
  }
}
