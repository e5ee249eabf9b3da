// OpenCascade says that a file is damaged, but not where. These find the line.
import { type Problem, problem } from '../../../math/error.ts';
import { locationAt } from '../../text-file.ts';

export const SAVE_AGAIN = 'Copy or export the file again.';

/** A comment, a string, a word, or any other character. */
const STEP_TOKEN = /\/\*[\s\S]*?\*\/|'[^']*'(?:'[^']*')*|"[^"]*"|[\w#.+!-]+|\S/g;

/** The kinds of token that may follow each: `k` is a keyword, `#` a reference and `v` any other value. */
const FOLLOWERS: Readonly<Record<string, string>> = {
  ';': '#k',
  '=': 'k(',
  k: '(;',
  '(': '#kv()',
  ',': '#kv(',
  ')': ',);k',
  '#': '=,)',
  v: ',)',
};

function kindOf(token: string): string {
  if (/^#\d+$/.test(token)) return '#';
  if (/^[a-z_!]/i.test(token)) return 'k';
  return token.length > 1 || /[\d$*]/.test(token) ? 'v' : token;
}

/** The first mistake of syntax, or else the first reference to an entity that is not there. */
export function faultInStep(text: string, file: string): Problem | undefined {
  const fault = (message: string, offset: number): Problem =>
    problem(message, { remedy: SAVE_AGAIN, at: locationAt(text, offset, file) });
  const defined = new Set<string>();
  const used = new Map<string, number>();
  let [last, depth] = [';', 0];
  for (const { 0: token, index } of text.matchAll(STEP_TOKEN)) {
    if (token.startsWith('/*')) continue;
    if (/^END-ISO/i.test(token)) break;
    const kind = kindOf(token);
    depth += Number(kind === '(') - Number(kind === ')');
    const isUnbalanced = depth < 0 || (depth > 0 && ';='.includes(kind));
    if (isUnbalanced || !FOLLOWERS[last].includes(kind)) return fault(`Unexpected "${token.slice(0, 40)}".`, index);
    if (kind === '#' && depth === 0) defined.add(token);
    else if (kind === '#' && !used.has(token)) used.set(token, index);
    last = kind;
  }
  for (const [name, index] of used) if (!defined.has(name)) return fault(`There is no entity ${name}.`, index);
  return undefined;
}

/** The first line that is out of its section's sequence. */
export function faultInIges(text: string, file: string): Problem | undefined {
  const counts = new Map<string, number>();
  for (const [i, line] of text.split('\n').entries()) {
    if (line.trim().length <= 1) continue;
    const [, section, number] = /([SGDPT])\s*(\d+)\s*$/.exec(line.slice(-20)) ?? [];
    const due = (counts.get(section) ?? 0) + 1;
    counts.set(section, due);
    if (Number(number) === due) continue;
    const message = section
      ? `Line ${due} of the ${section} section is missing: this is its line ${Number(number)}.`
      : 'This line has no section and number at its end.';
    return problem(message, { remedy: SAVE_AGAIN, at: { file, line: i + 1 } });
  }
  return undefined;
}
