import { checkOptions, checkPositive } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import { World } from '../world/world.ts';

/** The options of `clock`. */
export interface ClockOptions {
  /** Simulated seconds for each second of film: 1 unless given. Planets want more, and atoms less. */
  readonly speed?: number;
  /** The step in simulated seconds. Unless given, it follows the stiffest force. */
  readonly step?: number;
}

/** Sets how the physics of its stage keeps time, for the whole film. */
export function clock(options: ClockOptions = {}): Node {
  const { speed = 1, step } = checkOptions('clock', options, ['speed', 'step']);
  checkPositive('clock: speed', speed);
  if (step !== undefined) checkPositive('clock: step', step);
  return nodeOf({
    kind: 'clock',
    mount(placed) {
      if (placed.run.production.isOpen) {
        throw new KinoraError('A clock holds for the whole film, so a handler cannot add one.', {
          remedy: 'Add it in the build function.',
        });
      }
      World.of(placed).clock = { speed, step };
    },
  });
}
