// Someone in a space suit turns the wheel of a hatch with both hands. The suit's bulk and stiffness decide what is easy.
import { box, cylinder, degrees, difference, film, group, plane, torus, type Vec3, variable } from 'kinora';
import { person } from 'kinora/human';

const [HUB, RIM] = [1.22, 0.2];
const disc = (radius: number, from: number, to: number) => cylinder({ from: [0, 0, from], to: [0, 0, to], radius });

export default film({ background: '#151a22' }, (stage) => {
  stage.camera({ at: [3.9, 1.9, 1.2], lookAt: [-0.2, 1.08, -0.3], fov: 33 });
  stage.add(plane({ size: 40 }).color('#4b5461').named('deck'));
  const wall = difference(box({ size: [2.2, 2.6, 0.1] }).move([0, 1.3 - HUB, -0.05]), disc(0.55, -1, 1));
  const frame = torus({ radius: 0.56, tube: 0.035 }).rotate([1, 0, 0], degrees(90));
  stage.add(
    group(wall.color('#8d99a8'), frame.color('#e2a62b'), disc(0.55, -0.06, -0.02).color('#c4cad2'))
      .move([0, HUB, -1.2])
      .named('bulkhead'),
  );

  const turn = variable(0);
  const spokes = [0, 60, 120].map((angle) =>
    cylinder({ radius: 0.009, height: 2 * RIM }).rotate([0, 0, 1], degrees(angle)),
  );
  const wheel = stage.add(
    group(torus({ radius: RIM, tube: 0.016 }).rotate([1, 0, 0], degrees(90)), spokes, disc(0.035, -0.2, 0.02))
      .rotate([0, 0, 1], turn)
      .move([0, HUB, -1.02])
      .color('#d8432f')
      .named('wheel'),
  );

  const astronaut = stage.add(
    person({ sex: 'male', percentile: 95, suit: 'space', highlight: true })
      .rotate([0, 1, 0], degrees(150))
      .move([-0.7, 0, 0.9])
      .named('astronaut'),
  );
  const onRim = (side: number): Vec3 => [side * RIM, 0, 0];
  stage.play(astronaut.walkTo([0, 0, -0.5], { facing: wheel }), astronaut.lookAt(wheel));
  stage.play(astronaut.hold(wheel, { at: onRim(1) }), astronaut.hold(wheel, { hand: 'left', at: onRim(-1) }));
  stage.play(turn.to(degrees(45), { lasts: 1.5 }));
  stage.play(turn.to(degrees(-45), { lasts: 2 }));
  stage.play(astronaut.release(), astronaut.lookAt('ahead'));
  stage.watch('collisions', astronaut.collisionLog);
});
