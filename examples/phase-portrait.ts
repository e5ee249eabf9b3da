// A damped pendulum in its phase plane. The field says where each state goes next, and one swing follows it.
import { film, ode } from 'kinora';
import { axes, streamlines, trace, vectorField } from 'kinora/plot';

const rate = (angle: number, speed: number) => [speed, -Math.sin(angle) - 0.22 * speed];

export default film({ duration: 12 }, (stage) => {
  const swing = ode({ initial: [-6, 2.9], rate: ([angle, speed]) => rate(angle, speed) }).speed(2);
  stage.add(
    axes(
      {
        title: '$\\ddot\\theta + 0.22\\,\\dot\\theta + \\sin\\theta = 0$',
        x: { label: 'Angle $\\theta$ (rad)', range: [-7, 7], ticks: 'pi' },
        y: { label: 'Angular speed $\\dot\\theta$ (rad/s)', range: [-3.3, 3.3] },
        grid: false,
      },
      vectorField(rate, { count: 22, normalize: true, color: '#2c343e' }).layer(-2),
      streamlines(rate, { count: 44, pulses: 0.6, colormap: { label: 'Rate of change' } }),
      trace(swing, { color: '#ff7a4d' }),
    ),
  );
});
