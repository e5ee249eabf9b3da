// A segment of pictures: each one's length, as four bytes, and then its bytes.
import { open } from 'node:fs/promises';

const LENGTH_BYTES = 4;

/** A copy of a picture, as it stands in a segment. */
export function packPicture(bytes: Uint8Array): Buffer {
  const packed = Buffer.allocUnsafe(LENGTH_BYTES + bytes.length);
  packed.writeUInt32BE(bytes.length);
  packed.set(bytes, LENGTH_BYTES);
  return packed;
}

/** The pictures in a segment's file, each in memory of its own. */
export async function* picturesIn(path: string): AsyncGenerator<Uint8Array> {
  const file = await open(path);
  try {
    const head = Buffer.alloc(LENGTH_BYTES);
    while ((await file.read(head)).bytesRead === LENGTH_BYTES) {
      const picture = new Uint8Array(head.readUInt32BE());
      await file.read(picture);
      yield picture;
    }
  } finally {
    await file.close();
  }
}
