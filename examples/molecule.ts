// A vibrating molecule from an XYZ file. Its 25 frames are one period, which plays every two seconds.
import { film, label, molecule, orbit, shadowPlane, tex, text, type Vec3 } from 'kinora';

export default film({ duration: 12, background: '#f4f1ea' }, async (stage) => {
  const benzene = await molecule('data/benzene.xyz', { lasts: 2, loop: true });
  stage.add(benzene, shadowPlane({ darkness: 0.18 }).move([0, -1.2, 0]));
  stage.camera(orbit({ period: 72, elevation: 0.5, distance: 9.5 }));

  const [carbon, hydrogen] = [benzene.atom(0), benzene.atom(6)];
  const bondLength = (t: number): number => Math.hypot(...carbon.at(t).map((x, axis) => x - hydrogen.at(t)[axis]));
  const above = hydrogen.map(([x, y, z]): Vec3 => [x, y + 0.3, z]);
  stage.add(label({ at: above, digits: 2 })`C–H ${bondLength} Å`);

  stage.add(text('Benzene', { bold: true }).pin('top-left'), tex`\ce{C6H6}`.pin('top-right'));
  stage.add(text`t = ${benzene.time} fs`.pin('bottom-right'));
});
