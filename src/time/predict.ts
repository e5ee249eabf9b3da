import { checkInteger, checkNumber, checkOptions } from '../math/check.ts';
import { nthDerivative } from './derivative.ts';
import { checked, Lifted, type Signal, signal, type Varying } from './signal.ts';
import { advance, plus, scaled } from './values.ts';

/** The options of `predict`. */
export interface PredictOptions {
  /** How many derivatives it uses: 1 carries on in a straight line, and 2, the default, along a parabola. */
  readonly order?: number;
}

/** What a signal will be `ahead` seconds later if it goes on as it is going. It never reads that later value. */
export function predict<T>(source: Varying<T>, ahead: Varying<number>, options: PredictOptions = {}): Signal<T> {
  const { order = 2 } = checkOptions('predict', options, ['order']);
  const present = signal(source);
  const rates = Array.from({ length: checkInteger('predict: order', order, 1, 8) }, (_, i) =>
    nthDerivative(present, i + 1),
  );
  const taylor = (value: T, lead: number, ...terms: unknown[]): T => {
    const meanRate = terms.reduceRight((later, term, i) => plus(term, scaled(later, lead / (i + 2))));
    return advance(value, scaled(meanRate, lead));
  };
  return new Lifted(taylor, [present, checked('predict: the time ahead', ahead, checkNumber), ...rates]);
}
