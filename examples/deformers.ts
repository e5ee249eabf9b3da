// One bar, bent, twisted, tapered, and pulled by a lattice.
import { box, film, label, type Node, shadowPlane, variable } from 'kinora';
import { bend, lattice, taper, twist } from 'kinora/morph';

export default film((stage) => {
  const amount = variable(0);
  const bar = box({ size: [0.6, 2.4, 0.6] }).move([0, 1.2, 0]);
  const show = (name: string, node: Node, color: string, x: number): void => {
    stage.add(node.color(color).move([x, 0, 0]), label(name, { at: [x, 0, 0.5], side: 'bottom' }));
  };
  show('bend', bend(bar, { angle: amount.map((a) => 1.6 * a), toward: [-1, 0, 0] }), 'tomato', -2.4);
  show('twist', twist(bar, { angle: amount.map((a) => 4.7 * a) }), 'gold', -0.8);
  show('taper', taper(bar, { factor: amount.map((a) => 1 - 0.85 * a) }), 'turquoise', 0.8);
  const bulge = ([x, y, z]: readonly number[]): [number, number, number] =>
    Math.abs(y - 1.2) < 0.1 ? [3.2 * x, y, 3.2 * z] : [x, y, z];
  show('lattice', lattice(bar, { move: bulge, amount }), 'orchid', 2.4);
  stage.add(shadowPlane());
  stage.camera({ at: [1, 3, 9], lookAt: [-0.4, 1.05, 0], fov: 28 });
  stage.play(amount.to(1, { lasts: 2 }));
  stage.wait(0.5);
  stage.play(amount.to(0, { lasts: 1.5 }));
});
