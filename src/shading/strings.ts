// In compiled code a string is a number, the same in every program, so that shaders can pass strings to each other.

const texts: string[] = [''];
const numbers = new Map<string, number>([['', 0]]);

export function numberOfString(text: string): number {
  if (!numbers.has(text)) numbers.set(text, texts.push(text) - 1);
  return numbers.get(text) as number;
}

export function stringOfNumber(number: number): string {
  return texts[number] ?? '';
}

export const isKnownString = (text: string): boolean => numbers.has(text);
