// Figure 4 of the SLAC animation generator's paper: a small stellated dodecahedron tumbles, in stereo.
//
//   kinora render examples/stellated-dodecahedron.ts --style lines --stereo side-by-side -o star.mp4
//   kinora render examples/stellated-dodecahedron.ts --stereo anaglyph -o star.mp4
import { degrees, film, hsl, polyhedron, type Vec3 } from 'kinora';

const { sin, cos, sqrt, min, max, PI } = Math;

const FPS = 24;
/** The first and last pictures are held for this many frames. */
const HELD = 24;
/** Pictures in which it turns, a degree at a time. */
const MOVING = 240;

const scaled = ([x, y, z]: Vec3, k: number): Vec3 => [k * x, k * y, k * z];
const sum = (a: Vec3, b: Vec3): Vec3 => [a[0] + b[0], a[1] + b[1], a[2] + b[2]];
const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = ([a, b, c]: Vec3, [x, y, z]: Vec3): Vec3 => [b * z - c * y, c * x - a * z, a * y - b * x];

// The twelve tips are an icosahedron's corners: a pole, a ring of five, and their opposites.
const upper = [0, 1, 2, 3, 4].map((i): Vec3 => scaled([2 * cos(0.4 * PI * i), 2 * sin(0.4 * PI * i), 1], 1 / sqrt(5)));
const half: Vec3[] = [[0, 0, 1], ...upper];
const tips = [...half, ...half.map((tip) => scaled(tip, -1))];
const areNeighbours = (a: Vec3, b: Vec3): boolean => a !== b && dot(a, b) > 0;

// A corner of the core dodecahedron lies under each three neighbouring tips. Its faces, extended, meet at the
// tips, so they are 1 / √5 from the centre.
const corner = (a: Vec3, b: Vec3, c: Vec3): Vec3 => scaled(sum(a, sum(b, c)), 1 / (2 + sqrt(5)));

// Each tip has a face towards each of its five neighbours. It lies in the core's face under that neighbour.
const faces = tips.flatMap((tip) =>
  tips
    .filter((other) => areNeighbours(tip, other))
    .map((other) => {
      const [a, b] = tips.filter((third) => areNeighbours(third, tip) && areNeighbours(third, other));
      const [first, second] = dot(cross(a, b), tip) > 0 ? [a, b] : [b, a];
      return { corners: [tip, corner(tip, other, first), corner(tip, other, second)], plane: tips.indexOf(other) };
    }),
);

/** The paper's VIEW at a time: the direction of sight, and the screen's horizontal. */
function view(t: number): { forward: Vec3; right: Vec3 } {
  const angle = degrees(min(max(t * FPS - HELD, 0), MOVING - 1));
  const [s, c] = [sin(angle), cos(angle)];
  return {
    forward: [-c * c, s * c * (1 + s), s * (c * c - s)],
    right: [s * c, c * c - s * s * s, -s * c * (1 + s)],
  };
}

// Side by side, each eye has the paper's square screen of 1024 points.
export default film({ duration: (HELD + MOVING + HELD) / FPS, fps: FPS, size: [2048, 1024] }, (stage) => {
  stage.camera({
    at: (t) => scaled(view(t).forward, -9),
    up: (t) => cross(view(t).right, view(t).forward),
    screen: { distance: 10, size: 2.5 },
    eyes: 0.7,
  });
  stage.add(
    polyhedron({
      points: faces.flatMap(({ corners }) => corners),
      faces: faces.map((_, i) => [3 * i, 3 * i + 1, 3 * i + 2]),
      // The five faces of one pentagram share a colour with those of the opposite one.
      faceColor: (i) => hsl(0.02 + (faces[i].plane % 6) / 6, 0.6, 0.64),
    })
      .edges({ color: '#101418', width: 2 })
      .named('star'),
  );
});
