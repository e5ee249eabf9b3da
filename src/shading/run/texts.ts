// The functions of strings.
import { byIdentity } from '../../geometry/memo.ts';
import { SHADER_LIMITS } from '../limits.ts';
import type { Question } from '../program.ts';
import { isKnownString, numberOfString } from '../strings.ts';
import { errorAt } from '../syntax/tokens.ts';
import type { Asking, Services } from './asking.ts';
import { matches } from './patterns.ts';

/** A shader runs for every pixel, so each `printf` gives only its first lines. */
const MOST_PRINTED = 16;

const tallyOf = byIdentity((_: Question) => ({ count: 0 }));

function spellFloat(value: number, letter: string, precision: string | undefined): string {
  const digits = Math.min(20, precision === undefined ? 6 : Number(precision));
  if (letter === 'd' || letter === 'i') return String(Math.trunc(value));
  if (letter === 'g') return String(Number(value.toPrecision(digits || 1)));
  return letter === 'e' ? value.toExponential(digits) : value.toFixed(digits);
}

function formatted(asking: Asking, lane: number): string {
  let [argument, float] = [1, 1];
  return asking
    .text(0, lane)
    .replace(/%([-0]?)(\d{0,3})(?:\.(\d+))?([a-z%])/g, (all, flag, width, precision, letter) => {
      if (letter === '%') return '%';
      const { type, size } = asking.question.args[argument++] ?? {};
      if (!size) return all;
      const parts = Array.from({ length: size }, (_, i) =>
        type === 'string' ? asking.text(float + i, lane) : spellFloat(asking.float(float + i, lane), letter, precision),
      );
      float += size;
      const text = parts.join(' ');
      return flag === '-' ? text.padEnd(Number(width)) : text.padStart(Number(width), flag || ' ');
    });
}

function answerText(asking: Asking, make: (lane: number) => string): void {
  const { strings, stringLength } = SHADER_LIMITS;
  for (let lane = 0; lane < 4; lane++) {
    const text = asking.isAsking(lane) ? make(lane) : '';
    if (text.length > stringLength || (!isKnownString(text) && ++tallyOf(asking.question).count > strings)) {
      const message = `The shader "${asking.binding.code.name}" makes too much text here.`;
      throw errorAt(asking.question.at, message, `It may make ${strings} strings of ${stringLength} characters.`);
    }
    asking.answer(0, lane, numberOfString(text));
  }
}

export const TEXTS: Services = {
  concat: (asking) => answerText(asking, (lane) => asking.question.args.map((_, i) => asking.text(i, lane)).join('')),
  format: (asking) => answerText(asking, (lane) => formatted(asking, lane)),
  match: (asking) => asking.answerAll([Number(matches(asking.text(0), asking.text(1)))]),
  printf(asking): void {
    const tally = tallyOf(asking.question);
    for (let lane = 0; lane < 4 && tally.count < MOST_PRINTED; lane += asking.job.stride) {
      if (!asking.isAsking(lane)) continue;
      const end = ++tally.count === MOST_PRINTED ? '\n…' : '';
      console.error(
        formatted(asking, lane)
          .replace(/\n$/, '')
          .replace(/[^\P{Cc}\n\t]/gu, '') + end,
      );
    }
  },
};
