import { checkInteger, checkOptions, checkPositive } from '../../math/check.ts';
import { clamp } from '../../math/scalar.ts';
import { checked, type Varying } from '../../time/signal.ts';
import { INSTANT } from '../../time/timeline.ts';
import { Handle } from '../handle.ts';
import { checkFraction } from '../look.ts';
import { checkNode, type Node, nodeOf } from '../node.ts';

/** The options of `exposures`. */
export interface ExposuresOptions {
  /** Seconds between two exposures: 0.25 unless given. */
  readonly every?: number;
  /** How many of the latest are kept, fading with age. Unless given, all are. */
  readonly keep?: number;
  /** Of the earlier pictures: 0.35 unless given. */
  readonly opacity?: Varying<number>;
}

const MOST_EXPOSURES = 1000;

/**
 * A multiple exposure: a node together with pictures of it as it was at even intervals. Given a handle, whose node
 * is on stage already, it is the earlier pictures alone.
 */
export function exposures(subject: Node | Handle, options: ExposuresOptions = {}): Node {
  const { every = 0.25, keep, opacity = 0.35 } = checkOptions('exposures', options, ['every', 'keep', 'opacity']);
  checkPositive('exposures: every', every);
  const most = checkInteger('exposures: keep', keep ?? MOST_EXPOSURES, 1, MOST_EXPOSURES);
  const strength = checked('exposures: opacity', opacity, checkFraction);
  const source = subject instanceof Handle ? subject : checkNode('exposures: its first argument', subject);
  return nodeOf({
    kind: 'exposures',
    children: source instanceof Handle ? [] : [source],
    draw(pen, _, t) {
      // One that is being taken just now would lie in the very surface of the subject.
      const taken = Math.ceil((t - pen.since - INSTANT) / every);
      for (let i = Math.max(0, taken - most); i < taken; i++) {
        const then = pen.since + i * every;
        const fading = keep === undefined ? 1 : clamp(1 - (t - then) / (keep * every), 0, 1);
        for (const item of pen.collect(source, 'earlier', then)) {
          const material = {
            ...item.material,
            opacity: item.material.opacity * strength.at(t) * fading,
            shadows: false,
          };
          pen.item({ ...item, id: `${item.id} exposure ${i}`, material });
        }
      }
    },
  });
}
