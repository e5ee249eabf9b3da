// A pendulum wave. Each pendulum swings once more in a cycle than the one before, so the row falls into waves and
// then splits into strands. `npm start` renders this film.
import {
  ambient,
  cylinder,
  film,
  group,
  hsl,
  lamp,
  line,
  ode,
  plane,
  sphere,
  spot,
  tex,
  text,
  trail,
  type Vec3,
  write,
} from 'kinora';
import { liveGraph } from 'kinora/plot';

const { sin, cos, PI } = Math;
const [GRAVITY, COUNT, CYCLE, SWING] = [9.81, 16, 40, 0.5];
const [TOP, SPACING] = [1.2, 0.135];

/** The angle of a pendulum that swings `swings` times in a cycle, from the full equation, and its length. */
function pendulum(swings: number) {
  const period = CYCLE / swings / (1 + SWING ** 2 / 16);
  const length = GRAVITY * (period / (2 * PI)) ** 2;
  const state = ode({ initial: [SWING, 0], rate: ([angle, rate]) => [rate, (-GRAVITY / length) * sin(angle)] });
  return { length, angle: state.map(([angle]) => angle) };
}

export default film({ duration: 14, background: '#0d1117' }, (stage) => {
  const bearing = (t: number) => t / 16 - 1.25;
  const camera = (t: number): Vec3 => [4.1 * sin(bearing(t)), 1.9, 4.1 * cos(bearing(t))];
  stage.camera({ at: camera, lookAt: (t) => [0.45 * cos(bearing(t)), 0.52, -0.45 * sin(bearing(t))], fov: 30 });
  stage.add(
    spot({ at: [-0.6, 4.5, 0.9], angle: 0.5, penumbra: 1, intensity: 75 }),
    lamp({ at: camera, intensity: 14, shadows: false }),
    ambient({ intensity: 0.25 }),
  );

  const end = (SPACING * COUNT) / 2 + 0.1;
  const post = (x: number) => cylinder({ from: [x, 0, 0], to: [x, TOP, 0], radius: 0.014 });
  const frame = group(
    post(-end),
    post(end),
    cylinder({ from: [-end - 0.04, TOP, 0], to: [end + 0.04, TOP, 0], radius: 0.018 }),
  );
  stage.add(plane({ size: 200 }).color('#434d5c'), frame.color('#aab4c2'));

  const pendulums = Array.from({ length: COUNT }, (_, i) => pendulum(20 + i));
  pendulums.forEach(({ length, angle }, i) => {
    const x = SPACING * (i - (COUNT - 1) / 2);
    const bob = angle.map((a): Vec3 => [x, TOP - length * cos(a), length * sin(a)]);
    const color = hsl(0.58 - (0.6 * i) / COUNT, 0.85, 0.58);
    stage.add(
      line([[x, TOP, 0], bob], { width: 1.5 }).opacity(0.6),
      sphere({ radius: 0.058 }).move(bob).color(color).material({ roughness: 0.25 }),
      trail(bob, { lasts: 0.35, color }),
    );
  });

  stage.add(text('A pendulum wave', { bold: true }).pin('top-left'));
  stage.add(liveGraph({ longest: pendulums[0].angle, next: pendulums[1].angle }, { y: '$\\theta$ (rad)' }));
  stage.play(write(tex`\ddot\theta = -\frac{g}{\ell} \sin\theta`.pin('top-right'), { lasts: 2 }));
});
