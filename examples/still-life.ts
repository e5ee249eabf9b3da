// Glass, gold, a mirror and paint under a wide lamp, as the focus is pulled from the back to the front. Render it with
// `--quality final`: at standard quality the same film is a quick preview.
import { ambient, box, cylinder, film, lamp, plane, sphere, sun, torus, tube, type Vec3 } from 'kinora';

const { sin, cos, PI } = Math;

function trefoil(s: number): Vec3 {
  const r = 0.34 * (2 + cos(1.5 * s));
  return [r * cos(s), r * sin(s), 0.36 * sin(1.5 * s)];
}

export default film({ duration: 3, background: '#d9d4cc', shutter: 0.5 }, (stage) => {
  stage.add(
    sun({ from: [-6, 7, 3], intensity: 2.1, color: '#fff1dd', size: 0.16 }),
    lamp({ at: [5, 4, -3], intensity: 22, color: '#cfe0ff', size: 1.5 }),
    ambient({ intensity: 1, color: '#e8eeff' }),
  );
  stage.add(
    plane({ size: 200 }).color('#e4dfd6').material({ roughness: 0.8 }),
    tube(trefoil, { range: [0, 4 * PI], closed: true, radius: 0.21 })
      .rotate([0, 1, 0], (t) => 0.3 + 0.4 * t)
      .move([0.2, 1.42, -1.3])
      .color('#ffcb6b')
      .material({ metalness: 1, roughness: 0.22 }),
    cylinder({ radius: 0.95, height: 0.25 }).move([0.2, 0.125, -1.3]).color('#22262c').material({ roughness: 0.3 }),
    box({ size: [1, 1.7, 1] })
      .rotate([0, 1, 0], 0.5)
      .move([-2.3, 0.85, -1.5])
      .color('#c8402d'),
    sphere({ radius: 0.7 }).move([2.2, 0.7, -0.4]).color('#eef0f4').material({ metalness: 1, roughness: 0 }),
    torus({ radius: 0.42, tube: 0.17 }).move([1.15, 0.17, 1.3]).color('#1f7f8c').material({ roughness: 0.1 }),
  );
  const glass = stage.add(
    sphere({ radius: 0.68 }).move([-1.05, 0.68, 0.9]).color('#f2fbff').material({ transmission: 1, roughness: 0 }),
  );
  const camera = stage.camera({
    at: [0.4, 2.3, 7.6],
    lookAt: [0, 0.85, 0],
    fov: 27,
    aperture: 0.1,
    focus: [0.2, 1.4, -1.3],
  });
  stage.play(camera.to({ focus: glass }, { lasts: 3 }));
});
