// Level curves of samples in rows. Each is packed x, y, counted in samples, and has the higher values on its left.

export interface Samples {
  /** X changes fastest. NaN is a gap. */
  readonly values: ArrayLike<number>;
  readonly counts: readonly [across: number, along: number];
}

/** Joins the pieces that lead from one edge to the next, open paths first. A loop ends with its first edge. */
function chain(next: Map<number, number>): number[][] {
  const reached = new Set(next.values());
  const starts = [...next.keys()];
  return [...starts.filter((edge) => !reached.has(edge)), ...starts].flatMap((first) => {
    const path = [first];
    for (let edge = next.get(first); edge !== undefined; edge = next.get(edge)) {
      next.delete(path[path.length - 1]);
      path.push(edge);
    }
    return path.length > 1 ? [path] : [];
  });
}

/** An edge is named 2 * its lower sample + its axis. */
function piecesOf({ values, counts: [nx, ny] }: Samples, level: number): Map<number, number> {
  const next = new Map<number, number>();
  for (let j = 0; j < ny - 1; j++) {
    for (let at = j * nx; at < (j + 1) * nx - 1; at++) {
      const a = values[at];
      const b = values[at + 1];
      const c = values[at + nx + 1];
      const d = values[at + nx];
      const high = (a >= level ? 1 : 0) | (b >= level ? 2 : 0) | (c >= level ? 4 : 0) | (d >= level ? 8 : 0);
      if (high === 0 || high === 15 || [a, b, c, d].some(Number.isNaN)) continue;
      const edges = [2 * at, 2 * at + 3, 2 * (at + nx), 2 * at + 1];
      const isHigh = (corner: number): boolean => ((high >> (corner & 3)) & 1) === 1;
      // Two high corners that are diagonal are joined if the bilinear patch is high at its saddle.
      const turn = (high === 5 || high === 10) && (a * c - b * d) / (a + c - b - d) >= level ? 1 : 3;
      for (let from = 0; from < 4; from++) {
        if (!isHigh(from) || isHigh(from + 1)) continue;
        let to = from + turn;
        while (isHigh(to) || !isHigh(to + 1)) to += turn;
        next.set(edges[from], edges[to & 3]);
      }
    }
  }
  return next;
}

/** The curves on which samples equal `level`. One that closes ends with its first point; others end at a gap or the border. */
export function marchingSquares(samples: Samples, level: number): number[][] {
  const { values, counts } = samples;
  return chain(piecesOf(samples, level)).map((edges) =>
    edges.flatMap((edge) => {
      const [from, axis] = [Math.floor(edge / 2), edge % 2];
      const share = (level - values[from]) / (values[from + (axis ? counts[0] : 1)] - values[from]);
      // Only an infinite first sample gives NaN, and it pushes the crossing to the other end.
      const amount = Number.isNaN(share) ? 1 : share;
      return [(from % counts[0]) + (1 - axis) * amount, Math.floor(from / counts[0]) + axis * amount];
    }),
  );
}

/** Gives the loops around where samples reach a level: anticlockwise, and clockwise around holes. */
export function regionsOf({ values, counts: [nx, ny] }: Samples): (level: number) => number[][] {
  // A rim of bottomless samples closes each curve along the border.
  const rimmed = new Float64Array((nx + 2) * (ny + 2)).fill(-Infinity);
  for (let j = 0, at = 0; j < ny; j++) {
    for (let i = 0; i < nx; i++, at++) if (!Number.isNaN(values[at])) rimmed[(j + 1) * (nx + 2) + i + 1] = values[at];
  }
  return (level) =>
    marchingSquares({ values: rimmed, counts: [nx + 2, ny + 2] }, level).map((loop) => loop.map((place) => place - 1));
}
