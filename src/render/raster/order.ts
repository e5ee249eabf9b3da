// The order in which pieces are drawn. It depends only on what they are, so that the order of items changes nothing.
import { byIdentity } from '../../geometry/memo.ts';
import type { Piece, Shape } from './pieces.ts';

/** Within a layer, those that come first are in front. */
const KINDS: Record<Shape['kind'], number> = { points: 0, lines: 1, wire: 2, contours: 3, solid: 4, mesh: 4 };

function compareLists(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}

/** A few numbers that tell most shapes apart, such as the parts of one model. */
const glimpseOf = byIdentity((shape: Shape): number[] => {
  const positions = shape.kind === 'solid' ? [] : shape.positions;
  const samples = Array.from({ length: 7 }, (_, i) => positions[Math.floor((i * positions.length) / 7)] || 0);
  return [positions.length, ...samples];
});

const hashOfArray = byIdentity((array: ArrayBufferView): number => {
  const bytes = new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash;
});

/** Fields that change no pixel. */
const UNSEEN = new Set(['id', 'patches', 'shaders']);

/** All that there is to a piece, as text. It reads every array, so it is the last resort. */
const contentOf = byIdentity((piece: Piece): string =>
  JSON.stringify(piece, (key, value) => (ArrayBuffer.isView(value) ? hashOfArray(value) : UNSEEN.has(key) ? 0 : value)),
);

function compareContent(a: Piece, b: Piece): number {
  return contentOf(a) < contentOf(b) ? -1 : Number(contentOf(a) > contentOf(b));
}

/** From front to back, as they would be if they all lay in one plane. */
export function comparePieces(a: Piece, b: Piece): number {
  return (
    b.material.layer - a.material.layer ||
    KINDS[a.shape.kind] - KINDS[b.shape.kind] ||
    a.material.width - b.material.width ||
    compareLists(a.material.color, b.material.color) ||
    a.material.opacity - b.material.opacity ||
    compareLists(a.matrix, b.matrix) ||
    compareLists(glimpseOf(a.shape), glimpseOf(b.shape)) ||
    compareContent(a, b)
  );
}
