// The cost and the accuracy of signals, differential equations and inverse kinematics.
import { add, derivative, jointChain, mul, ode, type Signal, time, type Vec3 } from 'kinora';
import { cpuSeconds, report } from '../harness/index.ts';

/** The CPU seconds that one reading takes, over `count` frames. */
async function frameCostOf(signal: Signal<unknown>, count: number): Promise<number> {
  const seconds = await cpuSeconds(() => {
    for (let frame = 1; frame <= count; frame++) signal.at(frame / 30);
  });
  return seconds / count;
}

let chain = time;
for (let i = 0; i < 5000; i++) chain = add(mul(chain, 0.999), 1);
derivative(chain).at(0);
report('an operator, in a chain of 10,000', (await frameCostOf(chain, 1000)) * 1e5, 'CPU ns');

const orbit = ode({
  initial: [0.4, 0, 0, 2],
  rate: ([x, y, u, v]) => [u, v, -x / Math.hypot(x, y) ** 3, -y / Math.hypot(x, y) ** 3],
});
report('10 Kepler orbits of eccentricity 0.6', 1e3 * (await cpuSeconds(() => orbit.at(20 * Math.PI))), 'CPU ms');
const [x, y] = orbit.at(20 * Math.PI);
report('their distance from closing', 1e6 * Math.hypot(x - 0.4, y), 'millionths', { atMost: 10 });

const lorenz = ode({ initial: [1, 1, 1], rate: ([x, y, z]) => [10 * (y - x), x * (28 - z) - y, x * y - (8 / 3) * z] });
const whole = await cpuSeconds(() => lorenz.at(3000));
const back = await cpuSeconds(() => {
  for (let t = 2000; t > 0; t -= 100) lorenz.at(t);
});
report('3,000 s of the Lorenz system', whole, 'CPU s');
report('a seek back in it', (100 * back) / 20 / whole, '% of the run', { atMost: 2 });

const arm = jointChain(
  Array.from({ length: 6 }, (_, i) => ({ axis: i % 2 ? [0, 0, 1] : [0, 1, 0], link: [0.5, 0, 0] })),
);
const posture = arm.reach((t): Vec3 => [2 * Math.cos(t), 0.5, 2 * Math.sin(t)]);
report('a frame of inverse kinematics, 6 joints', 1e3 * (await frameCostOf(posture.position, 900)), 'CPU ms');
