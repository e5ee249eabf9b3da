// Small steps in writing messages, labels and pages.

/** Such as "no errors", "1 error" or "2 errors". */
export function counted(count: number, noun: string): string {
  return `${count || 'no'} ${noun}${count === 1 ? '' : 's'}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A name in camel case as words: "left shoulder" for `leftShoulder`. */
export function inWords(name: string): string {
  return name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

const ENTITIES: Readonly<Record<string, string>> = {
  '<': '&lt;',
  '>': '&gt;',
  '&': '&amp;',
  '"': '&quot;',
  "'": '&apos;',
};

/** Text that stays text in HTML and SVG, also in an attribute. */
export function escaped(text: string): string {
  return text.replace(/[<>&"']/g, (character) => ENTITIES[character]);
}
