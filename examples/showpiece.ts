// A pendulum wave. Models, RIB and solids round into bobs; a lecturer lets them go; physics swings them, while a
// formula and a graph keep up. `npm start` renders this film.
import * as k from 'kinora';
import { person } from 'kinora/human';
import { morph } from 'kinora/morph';
import { gravity, massPoint, release, rod } from 'kinora/physics';
import { liveGraph } from 'kinora/plot';

const { sin, cos, atan2, PI } = Math;
const [GRAVITY, COUNT, CYCLE, SWING] = [9.81, 16, 40, 0.5];
const [TOP, SPACING, RADIUS] = [1.9, 0.16, 0.066];
const END = (SPACING * COUNT) / 2 + 0.15;
const [PRESSED, LET_GO] = [6.4, 7.6];

/** Each swings once more in a cycle than the one before, so the row falls into waves and then splits into strands. */
function lengthOf(index: number): number {
  const period = CYCLE / (20 + index) / (1 + SWING ** 2 / 16);
  return GRAVITY * (period / (2 * PI)) ** 2;
}

function frame(): k.Node {
  const post = (x: number) => [
    k.cylinder({ from: [x, 0, 0], to: [x, TOP, 0], radius: 0.016 }),
    k.cylinder({ from: [x, 0, 0], to: [x, 0.02, 0], radius: 0.16 }),
  ];
  const bar = k.cylinder({ from: [-END - 0.05, TOP, 0], to: [END + 0.05, TOP, 0], radius: 0.02 });
  return k.group(post(-END), post(END), bar).color('#aab4c2');
}

export default k.film({ duration: 18, background: '#0d1117' }, async (stage) => {
  const eye = k.keys<k.Vec3>(
    [
      [0, [-1.25, 1.25, 1.35]],
      [3.8, [-0.1, 1.5, 2.2]],
      [6.5, [0.2, 1.8, 5.3]],
      [18, [3.1, 3.1, 3.4]],
    ],
    { curve: 'catmull-rom' },
  );
  const aim = k.variable<k.Vec3>([-0.85, 1.17, 0]);
  stage.camera({ at: eye, lookAt: aim, fov: 30 });
  stage
    .at(0)
    .play(aim.to([0.3, 1.4, 0], { lasts: 4 }), k.write(k.text('A pendulum wave', { bold: true }).pin('top-left')));
  stage.at(3.5).play(aim.to([0.05, 1.08, 0], { lasts: 3 }));

  stage
    .at(0)
    .add(
      k.spot({ at: [-0.8, 5.5, 1.8], angle: 0.58, penumbra: 1, intensity: 105 }),
      k.lamp({ at: [1.5, 2.5, 4], intensity: 26, shadows: false }),
      k.ambient({ intensity: 0.3 }),
      k.plane({ size: 200 }).color('#434d5c'),
      frame(),
      gravity(),
    );

  // Whatever hangs from it, a pendulum keeps the same time.
  const oddments = [
    k.box({ size: 1.4 }).rotate([1, 1, 0], 0.6),
    await k.model('data/gem.obj'),
    k.torus({ radius: 0.75, tube: 0.3 }).rotate([1, 0, 0], PI / 2),
    await k.model('data/pawn.rib'),
    k.cone({ radius: 0.9, height: 1.9 }),
    k.cylinder({ radius: 0.7, height: 1.5 }),
    k.box({ size: [0.9, 1.8, 0.9] }),
    k.cone({ radius: 1, height: 1.4 }).rotate([1, 0, 0], PI),
  ];
  const ball = k.sphere().material({ roughness: 0.25 });
  const drawn = k.variable(0);
  stage.at(PRESSED).play(drawn.to(SWING, { lasts: LET_GO - PRESSED - 0.2 }));

  const angles = Array.from({ length: COUNT }, (_, i) => {
    const [x, length] = [SPACING * (i - (COUNT - 1) / 2), lengthOf(i)];
    const color = k.hsl(0.58 - (0.6 * i) / COUNT, 0.85, 0.58);
    const held = drawn.map((angle): k.Vec3 => [x, TOP - length * cos(angle), length * sin(angle)]);
    const bob = stage.at(0).add(massPoint({ at: held, radius: 0.002, scripted: true }));
    const shape = morph(oddments[i % oddments.length], ball, 0).rotate([0, 1, 0], k.mul(k.time, 0.8));
    const dress = stage.add(shape.color(color).scale(RADIUS).move(bob));
    stage.add(rod([x, TOP, 0], bob, { radius: 0.0012 }).color('#8993a3'));
    stage.at(0.5 + 0.2 * i).play(dress.to({ amount: 1 }, { lasts: 1.3 }));
    stage.at(LET_GO).add(k.trail(bob, { lasts: 0.35, color }));
    stage.play(release(bob));
    return bob.position.map(([, y, z]) => atan2(z, TOP - y));
  });

  const button = stage.at(0).add(k.sphere({ radius: 0.035 }).move([-END, 1.25, 0.02]).color('#e0523e'));
  const lecturer = stage.add(
    person({ sex: 'female' })
      .rotate([0, 1, 0], PI / 2)
      .move([-END - 2.6, 0, -0.1]),
  );
  stage.at(2.8).play(lecturer.walkTo([-END - 0.5, 0, -0.1], { lasts: 2.6 }));
  stage.play(lecturer.reach(button, { at: [-0.035, 0, 0] }), lecturer.lookAt(button));
  stage.at(PRESSED).play(button.set({ color: '#3ddc84', emissive: '#14663a' }));
  stage.play(lecturer.rest(), lecturer.lookAt([0, 1.3, 0.2]));
  stage.at(11).play(lecturer.pose('wave'), lecturer.lookAt(eye));
  stage.at(13).play(lecturer.rest(), lecturer.lookAt([0, 1.3, 0.2]));

  const law = k.tex`\ddot\theta = -\frac{g}{\ell} \sin\theta`;
  const period = k.tex`T \approx 2\pi \sqrt{\frac{\ell}{g}}`;
  const formula = stage.at(0).add(morph(law, period, 0).pin('top-right'));
  const graph = liveGraph({ longest: angles[0], next: angles[1] }, { y: '$\\theta$ (rad)', lasts: 8 });
  stage.at(PRESSED).play(k.fadeIn([formula, graph]));
  stage.at(12).play(formula.to({ amount: 1 }, { lasts: 1.5 }));
});
