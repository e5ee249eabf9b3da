/** Smaller arrays are cheaper to copy into each thread than to share. */
const LEAST_SHARED_BYTES = 65_536;

function sharedCopy(array: ArrayBufferView): ArrayBufferView {
  const buffer = new SharedArrayBuffer(array.byteLength);
  new Uint8Array(buffer).set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
  return new (array.constructor as new (buffer: SharedArrayBuffer) => ArrayBufferView)(buffer);
}

/** The same plain data, with its large arrays in memory that threads share. What was one object still is. */
export function inSharedMemory<T>(data: T): T {
  const copies = new Map<object, unknown>();
  const copyOf = (value: object): unknown => {
    // A small view of a large buffer would take all of that to each thread.
    if (ArrayBuffer.isView(value)) return value.buffer.byteLength < LEAST_SHARED_BYTES ? value : sharedCopy(value);
    if (Array.isArray(value)) return value.map(visit);
    if (Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, visit(field)]));
  };
  const visit = (value: unknown): unknown => {
    if (typeof value !== 'object' || value === null) return value;
    if (!copies.has(value)) copies.set(value, copyOf(value));
    return copies.get(value);
  };
  return visit(data) as T;
}
