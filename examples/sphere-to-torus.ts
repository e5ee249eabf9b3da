// A ball dimples until a hole opens through it. No map takes one surface to the other, so distance fields are blended.
import { film, orbit, sphere, torus } from 'kinora';
import { morph } from 'kinora/morph';

export default film((stage) => {
  const ball = sphere().color('#3d8bfd').material({ roughness: 0.25 });
  const ring = torus({ radius: 1, tube: 0.42 }).color('#ffb02e').material({ roughness: 0.25 });
  const shape = stage.add(morph(ball, ring, 0));
  stage.camera(orbit({ period: 20, elevation: 0.7 }));
  stage.wait(0.3);
  stage.play(shape.to({ amount: 1 }, { lasts: 3 }));
  stage.wait(0.7);
});
