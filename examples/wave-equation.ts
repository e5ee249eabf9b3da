// A drum's skin obeys the wave equation. Three of its modes ring together, each at its own frequency.
import { film, orbit, tex, write } from 'kinora';
import { axes, parametric, parametricSurface } from 'kinora/plot';

/** Bessel's function of the first kind, from its integral. */
function bessel(order: number, x: number): number {
  let sum = 0;
  for (let angle = Math.PI / 32; angle < Math.PI; angle += Math.PI / 16) {
    sum += Math.cos(order * angle - x * Math.sin(angle));
  }
  return sum / 16;
}

// Each k is a zero of its Bessel function, so that the rim stays still.
const MODES = [
  { order: 0, k: 8.6537, size: 0.55 },
  { order: 1, k: 7.0156, size: 0.5 },
  { order: 3, k: 9.761, size: 0.6 },
];
const SPEED = 0.35;

function height(r: number, angle: number, t: number): number {
  const ringing = MODES.map(
    ({ order, k, size }) => size * bessel(order, k * r) * Math.cos(order * angle) * Math.cos(SPEED * k * t),
  );
  return ringing.reduce((sum, mode) => sum + mode);
}

export default film({ duration: 12 }, (stage) => {
  const skin = parametricSurface((r, angle, t) => [r * Math.cos(angle), r * Math.sin(angle), height(r, angle, t)], {
    v: [0, 2 * Math.PI],
    steps: [48, 144],
    colorBy: height,
  });
  const rim = parametric((angle) => [Math.cos(angle), Math.sin(angle), 0], { range: [0, 2 * Math.PI], color: 'white' });
  const colormap = { colors: 'blue-red', range: [-0.6, 0.6], label: 'Displacement $u$ (mm)' } as const;
  stage.add(
    axes({ x: '$x$ (m)', y: '$y$ (m)', z: '$u$ (mm)', size: [6, 6, 2.2], aspect: 'free', colormap }, skin, rim),
  );
  stage.camera(orbit({ period: 48 }));

  const equation = tex`\frac{\partial^2 u}{\partial t^2} = c^2\,\nabla^2 u`.term('u', '#f4a582');
  stage.play(write(equation.pin('top-left'), { lasts: 2 }));
});
