const CLOSERS: Readonly<Record<string, string>> = { '(': ')', '[': ']', '{': '}' };
const TOKEN = /\/\*[\s\S]*?\*\/|\/\/.*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?:\\.|[^`\\])*`|=>|\.\.\.|[\w$]+|\S/g;

/** How many parameters a function's source lists; a rest parameter stands for any number. */
function listedParameters(source: string): number {
  const open: string[] = [];
  let count = 0;
  let startsParameter = true;
  for (const [token] of source.matchAll(TOKEN)) {
    if (token.startsWith('/*') || token.startsWith('//')) continue;
    if (open.length === 0) {
      if (token === '=>') return 1;
      if (token === '(') open.push(')');
      continue;
    }
    if (open.length === 1) {
      if (token === ')') return count;
      if (startsParameter && token === '...') return Infinity;
      if (startsParameter) count++;
      startsParameter = token === ',';
    }
    if (Object.hasOwn(CLOSERS, token)) open.push(CLOSERS[token]);
    else if (token === open.at(-1)) open.pop();
  }
  return Infinity;
}

/** Whether a function can see an argument after its first `count`. Its `length` stops at the first default. */
export function declaresMoreThan(f: (...values: never[]) => unknown, count: number): boolean {
  if (f.length > count) return true;
  const source = Function.prototype.toString.call(f);
  return /\barguments\b|\[native code\]/.test(source) || listedParameters(source) > count;
}
