// TBAG's MortgageTool. One equation ties four bars, and none of them is the answer: drag any, and the one that you
// touched least recently gives way. The scenarios stand side by side.
import { ambient, box, equal, film, group, label, lift, mul, sun, text, variable, vector } from 'kinora';

const HEIGHT = 4.4;
const BARS = [
  { name: 'rate', color: '#ffc94d', most: 12, say: (rate: number) => `${rate.toFixed(1)}%` },
  { name: 'years', color: '#7ddf9a', most: 40, say: (years: number) => years.toFixed(1) },
  { name: 'loan', color: '#4db8ff', most: 600_000, say: (loan: number) => `${Math.round(loan / 1000)}k` },
  { name: 'monthly', color: '#ff6b57', most: 4000, say: (payment: number) => payment.toFixed(0) },
];

/** NaN where a bar would leave the chart, so that a drag stops there. */
const monthly = lift((rate: number, years: number, loan: number): number => {
  const payment = (loan * rate) / 1200 / (1 - (1 + rate / 1200) ** (-12 * years));
  return [rate, years, loan, payment].every((value, i) => value > 0 && value < 1.05 * BARS[i].most)
    ? payment
    : Number.NaN;
});

export default film((stage) => {
  const scenarios = [
    [5, 30, 300_000],
    [4.5, 15, 300_000],
    [7, 25, 400_000],
  ].map((first, place) => {
    const values = [...first, 1000].map((value) => variable(value));
    const [rate, years, loan, payment] = values;
    const [left, title] = [4.3 * (place - 1) - 1.35, 'ABC'[place]];
    stage.assert(equal(payment, monthly(rate, years, loan)));
    for (const [i, { name, color, most, say }] of BARS.entries()) {
      const [x, height] = [left + 0.9 * i, mul(HEIGHT / most, values[i])];
      const bar = stage.add(
        box()
          .move([0, 0.5, 0])
          .scale(vector(0.66, height, 0.66))
          .move([x, 0, 0])
          .color(color),
      );
      stage.drag(bar, { moves: height, line: [0, 1, 0], min: 0.1, max: HEIGHT });
      const captions = group(
        label(values[i].map(say), { at: vector(x, height, -0.33) }),
        label(name, { at: [x, -0.1, 0.5], side: 'bottom' }).opacity(0.7),
      );
      stage.add(captions.pickable(false));
      stage.watch(`${title} ${name}`, values[i]);
    }
    const interest = (t: number) => Math.round((12 * years.at(t) * payment.at(t) - loan.at(t)) / 1000);
    stage.add(text((t) => `${title}: ${interest(t)}k of interest`, { size: 0.3, at: [left + 1.35, -0.85, 0.9] }));
    stage.add(
      box({ size: [3.9, 0.1, 1] })
        .move([left + 1.35, -0.05, 0])
        .color('#39445a'),
    );
    return values;
  });
  stage.add(sun({ from: [-3, 6, 5], shadows: true }), ambient({ intensity: 1.2 }));
  stage.camera({ at: [0, 5.2, 20], lookAt: [0, 1.65, 0], fov: 21 });
  stage.play(scenarios[2][0].to(9, { lasts: 2 }));
});
