// Hoecken's four-bar linkage turns a crank's circle into a nearly straight line. Only the lengths of the bars are
// stated, so it can be worked from either end: first the crank is turned, and then the rocker is pushed.
import {
  add,
  box,
  cos,
  cylinder,
  distance,
  equal,
  film,
  group,
  label,
  lerp,
  mul,
  type Signal,
  signal,
  sin,
  trail,
  type Vec3,
  variable,
  vector,
} from 'kinora';

const [CRANK, GROUND, BAR] = [1, 2, 2.5];

function bar(from: Signal<Vec3>, to: Signal<Vec3>, length: number, depth: number) {
  const eye = cylinder({ radius: 0.17, height: 0.1 }).rotate([1, 0, 0], Math.PI / 2);
  const angle = (t: number) => Math.atan2(to.at(t)[1] - from.at(t)[1], to.at(t)[0] - from.at(t)[0]);
  return group(box({ size: [length, 0.18, 0.08] }).move([length / 2, 0, 0]), eye, eye.move([length, 0, 0]))
    .rotate([0, 0, 1], angle)
    .move(add(from, [0, 0, depth]));
}

export default film((stage) => {
  const [crank, rocker] = [variable(0.6 * Math.PI), variable(1.8)];
  const [axle, pivot] = [signal([0, 0, 0]), signal([GROUND, 0, 0])];
  const tip = mul(CRANK, vector(cos(crank), sin(crank), 0));
  const knee = add(pivot, mul(BAR, vector(cos(rocker), sin(rocker), 0)));
  const pen = add(lerp(tip, knee, 2), [0, 0, 0.3]);
  stage.assert(equal(distance(tip, knee), BAR), { name: 'coupler' });

  stage.add(bar(axle, pivot, GROUND, -0.14).color('#5b6777'));
  stage.add(bar(axle, tip, CRANK, 0).color('#ff6b57'), bar(pivot, knee, BAR, 0).color('#4db8ff'));
  stage.add(bar(tip, knee, 2 * BAR, 0.14).color('#e3e8ef'));
  const pin = cylinder({ radius: 0.07, height: 0.44 }).rotate([1, 0, 0], Math.PI / 2);
  stage.add([axle, pivot, tip, knee].map((at) => pin.move(at).color('#ffc94d')));
  stage.add(trail(pen, { lasts: 4 }).color('#ffc94d').stroke({ width: 6 }));
  stage.add(label('crank', { at: [-1.2, 0, 0], side: 'left' }), label('rocker', { at: [2.3, 0, 0], side: 'right' }));
  stage.camera({ at: [3, 3, 13], lookAt: [1.8, 1.9, 0], fov: 32 });

  stage.play(crank.to(5 * Math.PI, { lasts: 8, ease: 'linear' }));
  stage.play(rocker.to(1.8, { lasts: 1.5 }));
  stage.play(rocker.to(2.4, { lasts: 1.5 }));
});
