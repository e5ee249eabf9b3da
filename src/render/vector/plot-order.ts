import type { Polyline } from './drawing.ts';

function reversed(path: Polyline): Polyline {
  return path.map((_, i) => path[(path.length - 1 - i) ^ 1]);
}

/** The ends of paths by square cells, from which the nearest to the pen is taken. End 2i starts path i. */
class Ends {
  private readonly xs: number[];
  private readonly ys: number[];
  private readonly cells: number[][];
  private readonly across: number;
  private readonly left: number;
  private readonly top: number;
  private readonly side: number;

  constructor(paths: readonly Polyline[]) {
    this.xs = paths.flatMap((path) => [path[0], path[path.length - 2]]);
    this.ys = paths.flatMap((path) => [path[1], path[path.length - 1]]);
    const least = (values: number[]): number => values.reduce((a, b) => Math.min(a, b));
    const most = (values: number[]): number => values.reduce((a, b) => Math.max(a, b));
    this.left = least(this.xs);
    this.top = least(this.ys);
    this.across = Math.ceil(Math.sqrt(paths.length));
    this.side = (Math.max(most(this.xs) - this.left, most(this.ys) - this.top) + 1) / this.across;
    this.cells = Array.from({ length: this.across ** 2 }, () => []);
    for (let end = 0; end < this.xs.length; end++) this.cellOf(end).push(end);
  }

  /** The nearest end to a point, searched for in widening rings. Both ends of its path are then gone. */
  take(x: number, y: number): number {
    const [column, row] = this.locate(x, y);
    let [nearest, distance] = [-1, Infinity];
    for (let ring = 0; ring < this.across && (ring - 1) * this.side < distance; ring++) {
      for (let j = Math.max(0, row - ring); j <= Math.min(this.across - 1, row + ring); j++) {
        const step = Math.abs(j - row) === ring ? 1 : 2 * ring;
        for (let i = column - ring; i <= column + ring; i += step) {
          if (i < 0 || i >= this.across) continue;
          for (const end of this.cells[j * this.across + i]) {
            const away = Math.hypot(this.xs[end] - x, this.ys[end] - y);
            if (away < distance) [nearest, distance] = [end, away];
          }
        }
      }
    }
    for (const end of [nearest, nearest ^ 1]) this.cellOf(end).splice(this.cellOf(end).indexOf(end), 1);
    return nearest;
  }

  private locate(x: number, y: number): number[] {
    return [x - this.left, y - this.top].map((offset) =>
      Math.max(0, Math.min(this.across - 1, Math.floor(offset / this.side))),
    );
  }

  private cellOf(end: number): number[] {
    const [column, row] = this.locate(this.xs[end], this.ys[end]);
    return this.cells[row * this.across + column];
  }
}

/** Orders and turns paths so that a plotter's pen, from the top left corner, always goes on to the nearest. */
export function inPlottingOrder(paths: readonly Polyline[]): readonly Polyline[] {
  if (paths.length < 2) return paths;
  const ends = new Ends(paths);
  let last: Polyline = [0, 0];
  return paths.map(() => {
    const end = ends.take(last[last.length - 2], last[last.length - 1]);
    last = end % 2 === 0 ? paths[end >> 1] : reversed(paths[end >> 1]);
    return last;
  });
}
