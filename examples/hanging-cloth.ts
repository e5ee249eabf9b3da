// A curtain is gathered on its rail in a rising breeze, until its rings let go and it falls over a ball.
import { cylinder, film, sphere } from 'kinora';
import { cloth, floor, gravity, obstacle, release } from 'kinora/physics';

export default film({ duration: 7 }, (stage) => {
  const rings = (u: number, v: number) => v === 1 && Math.round(28 * u) % 7 === 0;
  const sheet = stage.add(
    cloth({ size: [2, 1.6], at: [0, 1.5, 0], pinned: rings })
      .color('#e4572e')
      .material({ roughness: 0.9 }),
  );
  stage.add(
    cylinder({ from: [-1.2, 2.32, 0], to: [1.2, 2.32, 0], radius: 0.02 }).color('silver'),
    obstacle(sphere({ radius: 0.4 }).move([0, 0.4, 1.45]).color('#f3e9d2')),
    floor(),
    gravity(),
  );
  stage.play(sheet.to({ scale: [0.8, 1, 1], wind: [0.2, 0, 1.6] }, { lasts: 2.5 }));
  stage.at(3.5).play(release(sheet), sheet.to({ wind: [0, 0, 0] }, { lasts: 0.8 }));
});
