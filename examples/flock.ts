// Six hundred starlings wheel together, and part around a hawk.
import { film, hsl, sphere, trail, type Vec3 } from 'kinora';
import { flock } from 'kinora/physics';

const swoop = (t: number): Vec3 => [4 * Math.sin(0.9 * t), 0.8 * Math.sin(1.3 * t), 3 * Math.cos(0.6 * t)];

export default film({ duration: 10, background: '#f6e7d3' }, (stage) => {
  const hawk = stage.add(sphere({ radius: 0.1 }).move(swoop).color('crimson'));
  stage.camera({ at: [3, 5, 12], lookAt: [0, 0, 0], fov: 35 });
  stage.add(trail(hawk, { lasts: 0.8, color: 'crimson' }));
  stage.add(flock({ count: 600, avoid: hawk, color: (i) => hsl(0.58 + (i % 7) / 60, 0.45, 0.2 + (i % 5) / 22) }));
});
