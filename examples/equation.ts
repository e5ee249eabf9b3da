// A quadratic is solved by completing the square. Like symbols travel to their new places.
import { film, tex } from 'kinora';
import { morph } from 'kinora/morph';

const steps = [
  'ax^2 + bx + c = 0',
  'ax^2 + bx = -c',
  String.raw`x^2 + \frac{b}{a}x = -\frac{c}{a}`,
  String.raw`\left(x + \frac{b}{2a}\right)^2 = \frac{b^2 - 4ac}{4a^2}`,
  String.raw`x = \frac{-b \pm \sqrt{b^2 - 4ac}}{2a}`,
].map((step) => tex(step, { colors: { a: 'tomato', b: 'gold', c: 'turquoise' } }));

export default film({ background: '#10141c' }, (stage) => {
  for (let i = 1; i < steps.length; i++) {
    const equation = stage.add(morph(steps[i - 1], steps[i], 0));
    stage.wait(0.6);
    stage.play(equation.to({ amount: 1 }, { lasts: 1.4 }));
    if (i < steps.length - 1) stage.remove(equation);
  }
  stage.wait(1);
});
