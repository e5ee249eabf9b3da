// The area and arc length calculator of SLAC's Scope package. Draw a curve, and it is closed and measured.
// The other button, or the Erase tool, rubs out part of one.
import { film, group, line, text, type Vec3, variable } from 'kinora';

type Stroke = readonly Vec3[];
const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const lengthOf = (stroke: Stroke) =>
  sum(stroke.slice(1).map(([x, y], i) => Math.hypot(x - stroke[i][0], y - stroke[i][1])));
const areaOf = (stroke: Stroke) => {
  const crossings = stroke.map(
    ([x, y], i) => x * stroke[(i + 1) % stroke.length][1] - y * stroke[(i + 1) % stroke.length][0],
  );
  return Math.abs(sum(crossings)) / 2;
};

const SAMPLE = Array.from({ length: 121 }, (_, i): Vec3 => {
  const angle = (2 * Math.PI * i) / 120;
  const radius = 2 + 0.45 * Math.sin(3 * angle) + 0.2 * Math.cos(5 * angle);
  return [1.35 * radius * Math.cos(angle), radius * Math.sin(angle) + 0.2, 0];
});

export default film((stage) => {
  const erasing = variable(false);
  const sketch = stage.sketch({ strokes: [SAMPLE], color: '#ffc94d', erasing, eraser: 0.2 });
  stage.button('Draw').on(() => stage.play(erasing.set(false)));
  stage.button('Erase').on(() => stage.play(erasing.set(true)));
  stage.button('Clear').on(() => stage.play(sketch.clear(), erasing.set(false)));

  const gap: Vec3 = [Number.NaN, Number.NaN, Number.NaN];
  const chords = sketch.strokes.map((all) =>
    all.flatMap((stroke) => [gap, stroke[0], stroke[stroke.length - 1]]).slice(1),
  );
  const uprights = Array.from({ length: 13 }, (_, i) =>
    line([
      [i - 6, -3, 0],
      [i - 6, 3, 0],
    ]),
  );
  const levels = Array.from({ length: 7 }, (_, i) =>
    line([
      [-6, i - 3, 0],
      [6, i - 3, 0],
    ]),
  );
  stage.add(group(uprights, levels).color('#3a4657'), line(chords, { dash: 'dashed' }).color('#ffc94d').opacity(0.6));

  const [area, length] = [areaOf, lengthOf].map((measure) => sketch.strokes.map((all) => sum(all.map(measure))));
  stage.add(text((t) => (erasing.at(t) ? 'Rub out part of a curve' : 'Draw a curve'), { size: 0.4 }).pin('top'));
  stage.add(text((t) => `area ${area.at(t).toFixed(2)}      arc length ${length.at(t).toFixed(2)}`).pin('bottom'));
  stage.watch('area', area);
  stage.watch('length', length);
  stage.camera({ at: [0, 0, 10], height: 8.4 });
});
