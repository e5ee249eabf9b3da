// A trajectory from a CSV file: a charged particle spirals to and fro between two magnetic mirrors.
import { curve, film, group, label, line, sphere, table, tex, text, torus, trail, write } from 'kinora';

const SECONDS = 9;

export default film({ duration: SECONDS }, async (stage) => {
  const track = await table('data/magnetic-bottle.csv');
  const position = track.signal(['x', 'y', 'z'], { lasts: SECONDS, curve: 'cubic' });
  const [clock, velocity] = ['time', 'vx'].map((column) => track.signal(column, { lasts: SECONDS }));

  const coil = torus({ radius: 0.75, tube: 0.07 })
    .rotate([0, 0, 1], Math.PI / 2)
    .color('#d98a4e');
  const fieldLines = Array.from({ length: 12 }, (_, i) =>
    curve((x) => [x, 1.2 / Math.sqrt(1 + (x * x) / 1.2), 0], { range: [-2.3, 2.3] }).rotate(
      [1, 0, 0],
      (i * Math.PI) / 6,
    ),
  );
  stage.add(coil.move([-2, 0, 0]), coil.move([2, 0, 0]));
  stage.add(group(fieldLines).color('#3a4654').stroke({ width: 2 }));

  stage.add(line(track.points(), { color: '#27566b', width: 2 }));
  stage.add(trail(position, { lasts: 1.5 }).color('#6fdcff').stroke({ width: 5 }).layer(1));
  const particle = stage.add(sphere({ radius: 0.06 }).move(position).color('white'));
  stage.add(label({ at: particle, offset: [0, 40] })`$v_x$ = ${velocity} ${track.unit('vx') ?? ''}`);

  stage.camera({ at: (t) => [2.6 - 0.5 * t, 1.3, 5.6], lookAt: [0, 0, 0] });
  stage.add(text`t = ${clock} ${track.unit('time') ?? ''}`.pin('bottom-right'));
  const law = tex`m\dot{\mathbf v} = q\,\mathbf v \times \mathbf B`.term('\\mathbf v', '#6fdcff');
  stage.play(write(law.term('\\mathbf B', '#d98a4e').pin('top-left'), { lasts: 2 }));
});
