// A curtain is gathered on its rail, and then a gust takes it.
import { cylinder, film } from 'kinora';
import { cloth, floor, gravity } from 'kinora/physics';

const rings = (u: number, v: number) => v === 1 && Math.round(28 * u) % 7 === 0;

export default film({ duration: 7 }, (stage) => {
  const sheet = cloth({ size: [2, 1.6], at: [0, 1.05, 0], pinned: rings });
  const curtain = stage.add(sheet.color('#e4572e').material({ roughness: 0.9 }));
  const rail = cylinder({ from: [-1.2, 1.87, 0], to: [1.2, 1.87, 0], radius: 0.02 });
  stage.add(rail.color('silver'), floor(), gravity());
  stage.play(curtain.to({ scale: [0.7, 1, 1] }, { lasts: 2 }));
  stage.play(curtain.to({ wind: [1.5, 0, 2.6] }, { lasts: 1.5 }));
  stage.play(curtain.to({ wind: [0, 0, 0] }, { lasts: 0.8 }));
});
