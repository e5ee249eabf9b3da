import type { CurveFile } from '../../formats/curves/curve-file.ts';
import { KinoraError } from '../../math/error.ts';
import { miscoupling } from '../check/arguments.ts';
import type { Message } from './performance.ts';
import type { Thing } from './values.ts';

/** Gives a `couple` its course, and throws if that does not suit its object. `curves` holds the files it may name. */
export function setCourse(message: Message, curves: ReadonlyMap<string, CurveFile<unknown>>): void {
  const { verb, values } = message;
  message.course = verb.course?.(values, (name) => {
    const curve = curves.get(name);
    if (curve) return curve;
    throw new KinoraError(`A handler cannot wait for the file "${name}".`, {
      remedy: 'Write its name in quotes after SPLINE, so that it is read beforehand.',
      at: message.locate('SPLINE'),
    });
  });
  for (const label of message.course?.labels ?? []) {
    const complaint = miscoupling((values.get('OBJECT') as Thing).type, label);
    if (complaint) throw new KinoraError(complaint[0], { remedy: complaint[1], at: message.locate('KEY') });
  }
}
