// The fundamental theorem of calculus: the area under a curve grows at a rate that is the curve's height.
import { fadeIn, film, group, label, variable, write } from 'kinora';
import { area, at, axes, graph, scatter } from 'kinora/plot';

const f = (x: number) => Math.sin(x) + 0.3;
const F = (x: number) => 1 - Math.cos(x) + 0.3 * x;
const [BLUE, GOLD] = ['#58aefc', '#ffc857'];

export default film((stage) => {
  const a = variable(0.01);
  const swept = a.map((end) => [0, end] as const);
  const tangent = graph((x, t) => F(a.at(t)) + f(a.at(t)) * (x - a.at(t)), {
    x: a.map((x) => [x - 0.7, x + 0.7] as const),
    color: 'white',
  });
  const sweep = group(
    area(f, { x: swept, color: GOLD }),
    graph(F, { x: swept, color: GOLD, label: '$F(x) = \\int_0^x f$' }),
    graph(
      a.map((x) => [
        [x, 0],
        [x, f(x)],
      ]),
      { color: BLUE },
    ),
    tangent,
    scatter(
      a.map((x) => [[x, F(x)]]),
      { color: 'white' },
    ),
    at(
      a.map((x) => [x, F(x) + 0.1 + 0.7 * Math.abs(f(x))]),
      label({ digits: 2 })`slope ${a.map(f)}`,
    ),
    at(
      a.map((x) => [x, Math.max(0, f(x))]),
      label({ side: 'top-right', digits: 2, color: BLUE })`height ${a.map(f)}`,
    ),
  );
  const plot = stage.add(
    axes(
      {
        title: "The area's slope is the curve's height: $F'(x) = f(x)$",
        x: { label: '$x$', range: [-0.6, 3 * Math.PI + 0.4], ticks: 'pi' },
        y: { label: '$y$', range: [-1.2, 5] },
        cross: true,
      },
      graph(f, { color: BLUE, label: '$f(x) = \\sin x + 0.3$' }).named('curve'),
      sweep.named('sweep'),
    ),
  );

  stage.play(write(plot.part('curve'), { lasts: 1.5 }));
  stage.play(fadeIn(plot.part('sweep'), { lasts: 0.5 }));
  stage.play(a.to(2.6 * Math.PI, { lasts: 8 }));
  stage.wait(1);
});
