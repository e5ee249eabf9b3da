// A scatter plot of a spiral galaxy, coloured by a column, under a circling camera. With `moving`, the data change too.
import { film, orbit, random } from 'kinora';
import { axes, scatter } from 'kinora/plot';

export default film({ duration: 4 }, (stage) => {
  const count = stage.param('count', 1_000_000);
  const next = random(1);
  const column = (value: (index: number) => number) => new Float64Array(count).map((_, i) => value(i));
  const radius = column(() => Math.sqrt(next()));
  const angle = column((i) => 5 * radius[i] + Math.PI * (i % 2) + 3 * (next() - next()) * next());
  const x = column((i) => radius[i] * Math.cos(angle[i]));
  const y = column((i) => radius[i] * Math.sin(angle[i]));
  const z = column(() => (next() - next()) * next() * 0.3);
  const height = stage.param('moving', false) ? (t: number) => z.map((value) => value * (1 - t / 8)) : z;
  stage.add(axes({ x: 'x', y: 'y', z: 'z' }, scatter(x, y, height, { colorBy: radius })));
  stage.camera(orbit({ period: 8 }));
});
