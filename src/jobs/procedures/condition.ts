// Conditions on the completion codes of earlier steps: `check == 0 and draft != 0`, or `always`.
import { KinoraError } from '../../math/error.ts';
import type { SourceLocation } from '../../math/site.ts';
import { suggest } from '../../math/suggest.ts';

/** A step that was skipped has no code, and no comparison with it holds. */
export type Condition = (codes: ReadonlyMap<string, number>) => boolean;

const COMPARISONS: Readonly<Record<string, (code: number, given: number) => boolean>> = {
  '==': (code, given) => code === given,
  '!=': (code, given) => code !== given,
  '<=': (code, given) => code <= given,
  '>=': (code, given) => code >= given,
  '<': (code, given) => code < given,
  '>': (code, given) => code > given,
};

function comparison(text: string, earlier: readonly string[], at: SourceLocation): Condition {
  if (text.toLowerCase() === 'always') return () => true;
  const [, name, sign, number] = /^([\p{L}\p{N}_-]+) ?(==|!=|<=|>=|<|>) ?(\d+)$/u.exec(text) ?? [];
  if (name === undefined) {
    const remedy = 'Compare the codes of earlier steps, such as: check == 0 and draft != 0. Or write: always';
    throw new KinoraError(`"${text}" is not a condition.`, { remedy, at });
  }
  if (!earlier.includes(name))
    throw new KinoraError(`No earlier step is called "${name}".`, { remedy: suggest(name, earlier), at });
  return (codes) => codes.has(name) && COMPARISONS[sign](codes.get(name) as number, Number(number));
}

/** `and` binds more tightly than `or`. */
export function parseCondition(text: string, earlier: readonly string[], at: SourceLocation): Condition {
  const alternatives = text.trim().replace(/\s+/g, ' ').split(/ or /i);
  const choices = alternatives.map((choice) => choice.split(/ and /i).map((it) => comparison(it, earlier, at)));
  return (codes) => choices.some((all) => all.every((holds) => holds(codes)));
}
