// Tells a clear error from any other.
import { KinoraError, type Problem } from '../../src/math/error.ts';

const LONGEST_MESSAGE = 3000;
/** What shows that a message was made of a value that was not meant for it, or is the engine's own. */
const SLIPS =
  /\b(?:Type|Range|Reference|Syntax|Runtime|Compile|URI)Error|\[object |is not a function|is not iterable|Cannot (?:read prop|convert|destructure)|call stack|Invalid (?:typed )?array|\[native code\]/;

function faultOfProblem({ message, remedy = '', location }: Problem, files: readonly string[]): string | undefined {
  if (SLIPS.test(message + remedy)) return 'an unclear error';
  if (Math.max(message.length, remedy.length) > LONGEST_MESSAGE) return 'an endless error';
  const isPlaced = files.length === 0 || files.some((file) => location?.file.endsWith(file) || message.includes(file));
  if (!isPlaced) return 'an error that names no file';
  const isCounted = [location?.line, location?.column].every(
    (it) => it === undefined || (Number.isInteger(it) && it > 0),
  );
  return isCounted ? undefined : 'an error at no real place';
}

/** What is wrong with a refusal, if anything is. It must name one of `files`, if there are any. */
export function faultOf(thrown: unknown, files: readonly string[]): string | undefined {
  if (!(thrown instanceof KinoraError)) return `a crash: ${String(thrown)}`;
  const { others = [] } = thrown as { others?: readonly Problem[] };
  for (const problem of [thrown, ...others]) {
    const fault = faultOfProblem(problem, files);
    if (fault) return `${fault}: ${problem.message}`;
  }
  return undefined;
}

/** The innermost frames of whatever first went wrong. */
export function originOf(thrown: unknown): string {
  let origin = thrown as Error | undefined;
  while (origin?.cause instanceof Error) origin = origin.cause;
  const frames = [...String(origin?.stack).matchAll(/^ +at (?:async )?(\S+)/gm)];
  return frames
    .map(([, name]) => name.replace(/.*\//, ''))
    .slice(0, 5)
    .join(' < ');
}
