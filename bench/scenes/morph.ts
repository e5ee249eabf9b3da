// Two meshes of about 50,000 triangles each, of a kind that `pair` names, and the morph between them.
import { film, mesh, type Node, time } from 'kinora';
import { morph } from 'kinora/morph';

type Point = [number, number, number];

/** A closed grid: round the first angle, and either round the second too or from pole to pole. */
function grid(across: number, isRing: boolean, at: (u: number, v: number) => Point): Node {
  const along = Math.round(25_000 / across);
  const points: Point[] = [];
  const faces: number[][] = [];
  for (let j = 0; j <= along; j++) {
    for (let i = 0; i < across; i++) {
      points.push(at((2 * Math.PI * i) / across, ((isRing ? 2 : 1) * Math.PI * j) / along));
      const [here, next] = [j * across + i, j * across + ((i + 1) % across)];
      if (j > 0) faces.push([here - across, next - across, next], [here - across, next, here]);
    }
  }
  return mesh({ points, faces });
}

const ball = (across: number, radius: (u: number, v: number) => number, bend = 0): Node =>
  grid(across, false, (u, v) => {
    const [r, y] = [radius(u, v) * Math.sin(v), radius(u, v) * Math.cos(v)];
    return bend
      ? [0.35 * r * Math.cos(u) + bend * Math.sin(3 * y), 1.2 * y, 0.5 * r * Math.sin(u)]
      : [r * Math.cos(u), y, r * Math.sin(u)];
  });
const bumpy =
  (count: number) =>
  (u: number, v: number): number =>
    1 + 0.12 * Math.sin(count * u) * Math.sin(count * v) * Math.sin(v);
const ring = (): Node =>
  grid(250, true, (u, v) => [
    (1 + 0.4 * Math.cos(v)) * Math.cos(u),
    0.4 * Math.sin(v),
    (1 + 0.4 * Math.cos(v)) * Math.sin(u),
  ]);

const PAIRS: Record<string, () => [Node, Node]> = {
  vertices: () => [ball(200, bumpy(5)), ball(200, bumpy(8))],
  rigid: () => [ball(200, bumpy(5), 0.1), ball(200, bumpy(5), 0.5)],
  star: () => [ball(200, bumpy(5)), ball(250, bumpy(4))],
  sphere: () => [ball(200, bumpy(5), 0.6), ball(250, bumpy(4), -0.5)],
  field: () => [ball(200, bumpy(5)), ring()],
};

export default film({ duration: 1.2 }, (stage) => {
  const pair = stage.param('pair', 'star');
  const [from, to] = PAIRS[pair]();
  const options = pair === 'rigid' ? { rigid: true } : { method: pair as 'star' };
  const amount = time.map((t) => 0.1 + t / 1.5);
  stage.add((stage.param('still', false) ? from : morph(from, to, amount, options)).rotate([0, 1, 0], time));
  stage.camera({ at: [0, 2, 4.4] });
});
