// Three double pendulums, let go a ten-thousandth of a radian apart. Their energy stays as it was; their paths do not.
import { component, cylinder, film, group, jointChain, ode, sphere, text, trail, type Vec2 } from 'kinora';

const { sin, cos } = Math;
const G = 9.81;

/** The angles of both rods from the vertical, and their rates. The rods are 1 m long, and each bob is 1 kg. */
type State = { angle: Vec2; spin: Vec2 };

function rate({ angle: [a, b], spin: [p, q] }: State): State {
  const [c, s] = [cos(a - b), sin(a - b)];
  const [upper, lower] = [-q * q * s - 2 * G * sin(a), p * p * s - G * sin(b)];
  return { angle: [p, q], spin: [(upper - c * lower) / (2 - c * c), (2 * lower - c * upper) / (2 - c * c)] };
}

function energy({ angle: [a, b], spin: [p, q] }: State): number {
  return p * p + (q * q) / 2 + p * q * cos(a - b) - G * (2 * cos(a) + cos(b));
}

export default film({ duration: 16 }, (stage) => {
  stage.camera({ at: [0, -0.1, 9], lookAt: [0, -0.1, 0], fov: 30 });
  stage.add(cylinder({ from: [0, 0, -0.4], to: [0, 0, 0.1], radius: 0.06 }).color('#c8d0da'));

  const rods = jointChain([{ link: [0, -1, 0] }, { link: [0, -1, 0] }]);
  const rod = cylinder({ from: [0, 0, 0], to: [0, -1, 0], radius: 0.018 }).color('#c8d0da');

  for (const [i, color] of ['#ff7a59', '#5cc8ff', '#ffd166'].entries()) {
    const state = ode<State>({ initial: { angle: [2.2 + i * 1e-4, 2.6], spin: [0, 0] }, rate });
    const posture = rods.pose(component(state, 'angle').map(([a, b]) => [a, b - a]));
    const link = group(rod, sphere({ radius: 0.09 }).move([0, -1, 0]).color(color));
    stage.add(
      group(posture.dress(link, link), trail(posture.position, { lasts: 2, color, width: 4 })).move([0, 0, -0.15 * i]),
    );
    stage.watch(`energy ${i + 1}`, state.map(energy));
    if (i === 0) stage.add(text`Energy: ${state.map((now) => energy(now).toFixed(6))} J`.pin('bottom-right'));
  }
});
