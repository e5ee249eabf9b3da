// A vibrating molecule from an XYZ file. Its 25 frames are one period, which plays every two seconds.
import { film, label, molecule, orbit, shadowPlane, tex, text } from 'kinora';

export default film({ duration: 12, background: '#f4f1ea' }, async (stage) => {
  const benzene = await molecule('data/benzene.xyz', { lasts: 2, loop: true });
  const handle = stage.add(benzene);
  stage.add(shadowPlane({ darkness: 0.18 }).move([0, -1.2, 0]));
  stage.camera({ ...orbit({ period: 120, elevation: 0.6, distance: 9 }), lookAt: [0, -0.4, 0] });

  const [carbon, hydrogen] = [benzene.atom(0), benzene.atom(6)];
  const bondLength = (t: number): number => Math.hypot(...carbon.at(t).map((x, axis) => x - hydrogen.at(t)[axis]));
  stage.add(label({ at: handle.instance(6), side: 'right' })`C–H ${bondLength} Å`);

  stage.add(text('Benzene', { bold: true }).pin('top-left'), tex`\ce{C6H6}`.pin('top-right'));
  stage.add(text`t = ${benzene.time} fs`.pin('bottom-right'));
});
