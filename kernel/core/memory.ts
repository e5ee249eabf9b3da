// Memory for a frame comes from arenas, which hand it out by moving a cursor and take it all back at once.

const CHUNK_BYTES: usize = 1 << 20;
/** Vector loads may read this far past the end of an array. */
const OVERRUN: usize = 64;

/** Stays set if the heap traps, which is how the host tells that memory has run out. */
export let allocating: bool = false;

/** Memory that lasts until `release`. It is not cleared. */
export function allocate(bytes: usize): usize {
  allocating = true;
  const block = heap.alloc(bytes + OVERRUN);
  allocating = false;
  return block;
}

export function release(block: usize): void {
  heap.free(block);
}

@unmanaged
class Chunk {
  previous: Chunk | null;
  limit: usize;
}

@unmanaged
export class Arena {
  cursor: usize;
  limit: usize;
  chunk: Chunk | null;
  /** The bytes of all its chunks. */
  held: usize;

  /** Aligned for vectors, and not cleared. @inline */
  take(bytes: usize): usize {
    const rounded = (bytes + 15) & ~15;
    const block = this.reserve(rounded);
    this.cursor = block + rounded;
    return block;
  }

  takeCleared(bytes: usize): usize {
    const block = this.take(bytes);
    memory.fill(block, 0, bytes);
    return block;
  }

  /** Makes room at the cursor and returns it, for the caller to move. @inline */
  reserve(bytes: usize): usize {
    if (bytes > this.limit - this.cursor) this.grow(bytes);
    return this.cursor;
  }

  /** Takes back all that was handed out since the cursor stood at `mark`. 0 takes back everything. */
  rewind(mark: usize): void {
    let chunk = this.chunk;
    while (chunk && (mark <= changetype<usize>(chunk) || mark > chunk.limit)) {
      const previous = chunk.previous;
      this.held -= chunk.limit - changetype<usize>(chunk);
      release(changetype<usize>(chunk));
      chunk = previous;
    }
    this.chunk = chunk;
    this.cursor = mark;
    this.limit = chunk ? chunk.limit : 0;
  }

  private grow(bytes: usize): void {
    const size = max(bytes + 16, CHUNK_BYTES);
    const block = allocate(size);
    const chunk = changetype<Chunk>(block);
    chunk.previous = this.chunk;
    chunk.limit = block + size;
    this.chunk = chunk;
    this.cursor = block + 16;
    this.limit = block + size;
    this.held += size;
  }
}

/** For what lasts until the next frame. */
export const frameArena = changetype<Arena>(memory.data(offsetof<Arena>(), 16));
/** For what lasts while one tile is drawn. */
export const tileArena = changetype<Arena>(memory.data(offsetof<Arena>(), 16));

/** An element of an array of structs, each of which starts on a multiple of 16 bytes. @inline */
export function elementOf<T>(array: usize, index: i32): T {
  return changetype<T>(array + usize(index) * ((offsetof<T>() + 15) & ~15));
}
