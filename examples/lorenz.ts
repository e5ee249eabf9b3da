// The Lorenz attractor. Two paths start a thousandth apart, stay together for a while, and then have nothing in common.
import { curve, film, ode, sphere, tex, trail, type Vec3 } from 'kinora';

const [SIGMA, RHO, BETA] = [10, 28, 8 / 3];

const lorenz = (initial: Vec3) =>
  ode({ initial, rate: ([x, y, z]) => [SIGMA * (y - x), x * (RHO - z) - y, x * y - BETA * z] });

export default film({ duration: 24, up: 'z' }, (stage) => {
  stage.camera({
    at: (t) => [95 * Math.cos(t / 20 - 1.4), 95 * Math.sin(t / 20 - 1.4), 38],
    lookAt: [0, 0, 25],
    fov: 34,
  });

  const long = lorenz([-6, -9, 19]);
  stage.add(
    curve((s) => long.at(s), { range: [0, 60], steps: 12_000 })
      .color('#2a3a50')
      .stroke({ width: 1.5 }),
  );

  for (const [i, color] of ['#5cc8ff', '#ffb454'].entries()) {
    const point = lorenz([-8 + i / 1000, 8, 27]).speed(0.8);
    stage.add(trail(point, { lasts: 4, color, width: 4 }), sphere({ radius: 0.7 }).move(point).color(color));
  }

  stage.add(
    tex`\begin{aligned} \dot x &= \sigma (y - x) \\ \dot y &= x (\rho - z) - y \\ \dot z &= x y - \beta z \end{aligned}`.pin(
      'top-left',
    ),
  );
});
