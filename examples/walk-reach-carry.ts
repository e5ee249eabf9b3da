// A porter walks to a rack, takes a carton in both hands, carries it to a bench, puts it down, and has a rest.
import { box, film, group, plane, type Vec3 } from 'kinora';
import { person } from 'kinora/human';

const block = (size: Vec3, at: Vec3) => box({ size }).move(at);

/** A top on four legs, whose upper face is at `height`. */
const table = (width: number, depth: number, height: number) =>
  group(
    block([width, 0.04, depth], [0, height - 0.02, 0]),
    [-1, 1].flatMap((x) =>
      [-1, 1].map((z) =>
        block([0.04, height - 0.04, 0.04], [x * (width / 2 - 0.03), height / 2 - 0.02, z * (depth / 2 - 0.03)]),
      ),
    ),
  );

export default film({ background: '#e6eaef' }, (stage) => {
  stage.camera({ at: [0.8, 2.2, 6.2], lookAt: [0.1, 0.8, 0], fov: 28 });
  stage.add(plane({ size: 60 }).color('#c9cdd3').named('floor'));
  stage.add(
    group(table(0.45, 1.3, 0.2), table(0.45, 1.3, 0.56))
      .move([-2.1, 0, 0])
      .color('#6d7f96')
      .named('rack'),
  );
  stage.add(table(0.7, 1.2, 0.54).move([2.05, 0, 0.3]).color('#b98f5f').named('bench'));
  const carton = stage.add(block([0.26, 0.2, 0.32], [-2.03, 0.66, 0]).color('#d9a648').named('carton'));
  const chair = stage.add(
    group(table(0.44, 0.42, 0.41), block([0.44, 0.45, 0.04], [0, 0.635, -0.19]))
      .move([0.4, 0, -1.3])
      .color('#a3524a')
      .named('chair'),
  );
  const porter = stage.add(person({ sex: 'female', percentile: 50 }).move([0, 0, 0.3]).named('porter'));

  stage.play(porter.walkTo([-1.52, 0, 0], { facing: carton }), porter.lookAt(carton));
  stage.play(porter.grasp(carton, { hand: 'both' }));
  stage.play(porter.walkTo([1.4, 0, 0.3]), porter.lookAt('ahead'));
  stage.play(porter.reach([1.87, 0.64, 0.3]), porter.lookAt(carton));
  stage.play(porter.release());
  stage.play(porter.sit({ on: chair }), porter.lookAt('ahead'));
  stage.play(porter.pose('wave'));
  stage.wait(0.5);
});
