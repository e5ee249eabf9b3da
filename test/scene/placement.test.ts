import { axisAngle, box, group, placement, sphere } from 'kinora';
import { expect, it } from 'vitest';
import { Projection } from '../../src/scene/projection.ts';
import { near, open } from './support.ts';

const { PI, SQRT1_2 } = Math;
const Y = [0, 1, 0];
const WORLD = [0, 0, 0];
const frontOf = (place) => place.rotation.at(0).rotate([0, 0, 1]);
const turned = placement([1, 0, 0]).rotate(Y, PI / 2);

it('translates along its own axes, or those of another', () => {
  expect(turned.translate([0, 0, 2]).position.at(0)).toEqual(near([3, 0, 0]));
  expect(turned.translate([0, 0, 2], { in: WORLD }).position.at(0)).toEqual(near([1, 0, 2]));
});

it('swings about another origin, and is oriented outright', () => {
  const swung = turned.rotate(Y, PI / 2, { about: [2, 0, 0] });
  expect([swung.position.at(0), frontOf(swung)]).toEqual(
    near([
      [2, 0, 1],
      [0, 0, -1],
    ]),
  );
  const rolled = swung.orient({ longitude: PI / 2, roll: PI / 2 });
  expect([frontOf(rolled), rolled.rotation.at(0).rotate(Y)]).toEqual(
    near([
      [1, 0, 0],
      [0, 0, 1],
    ]),
  );
  expect(frontOf(swung.orient(axisAngle(Y, 0)))).toEqual(near([0, 0, 1]));
  expect(frontOf(swung.orient(axisAngle(Y, 0), { in: turned }))).toEqual(near([1, 0, 0]));
});

it('faces a point, or a longitude and latitude', () => {
  expect(frontOf(turned.face([1, 3, -3]))).toEqual(near([0, SQRT1_2, -SQRT1_2]));
  expect(frontOf(turned.face({ longitude: PI / 2, latitude: PI / 4 }))).toEqual(near([0, SQRT1_2, -SQRT1_2]));
});

it.each(['y', 'z'])('takes a camera and a part along with a scaled, moving part, with %s up', async (up) => {
  const take = await open(
    (stage) => {
      const cart = stage.add(
        group(box().move([1000, 0, 0]).named('seat'))
          .scale(0.001)
          .move((t) => [t, 0, 0]),
      );
      const seat = placement(cart.part('seat'));
      stage.camera(seat.around({ longitude: PI / 2, latitude: PI / 6, distance: 4 }).view);
      stage.play(stage.add(sphere().named('hat')).to(seat.translate([0, 0.5, 0]).pose));
    },
    { up, duration: 3 },
  );
  const { camera } = take.at(2).views[0];
  expect(camera.matrix.slice(12, 15)).toEqual(near([3 + 2 * Math.sqrt(3), up === 'y' ? 2 : 0, up === 'z' ? 2 : 0]));
  expect(new Projection(camera, take.size).project([3, 0, 0])).toEqual(near([960, 540, 4]));
  expect(camera.matrix[up === 'y' ? 5 : 6]).toBeCloseTo(Math.cos(PI / 6), 9);
  expect(take.sample(2).objects.hat.position).toEqual(near([3, 0.5, 0]));
});
