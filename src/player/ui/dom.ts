// Elements are made here and never parsed from markup, so a film's names and labels stay text.
import { clamp } from '../../math/scalar.ts';

/** An element with some attributes and children. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Readonly<Record<string, string | number>> = {},
  ...children: readonly (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** Outlines on a square of 24, with whether each is filled. */
const ICONS = {
  play: ['M8 5.5v13l10.5-6.5z', true],
  pause: ['M7.5 6h2v12h-2zM14.5 6h2v12h-2z', true],
  record: ['M12 6.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 1 0 0-11z', true],
  stop: ['M7.5 7.5h9v9h-9z', true],
  restart: ['M5 12a7 7 0 1 0 2.2-5.1L5 9M5 4.5V9h4.5', false],
  save: ['M12 4.5v10M8 11l4 4 4-4M5.5 19h13', false],
  camera: ['M4 7.5h11v9H4zM15 11l5-2.5v7L15 13', false],
  sound: ['M4.5 10v4H8l4 3.5v-11L8 10zM15.5 9.5a3.5 3.5 0 0 1 0 5M18 7a7 7 0 0 1 0 10', false],
  muted: ['M4.5 10v4H8l4 3.5v-11L8 10zM16 10l4 4M20 10l-4 4', false],
  enlarge: ['M5 9V5h4M15 5h4v4M19 15v4h-4M9 19H5v-4', false],
  close: ['M7 7l10 10M17 7L7 17', false],
} as const;

export type Icon = keyof typeof ICONS;

const SVG = 'http://www.w3.org/2000/svg';

/** Gives a button its icon, and the words that stand for it. */
export function dress(button: HTMLButtonElement, icon: Icon, label: string): void {
  if (button.title === label) return;
  const [svg, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  svg.setAttribute('viewBox', '0 0 24 24');
  path.setAttribute('d', ICONS[icon][0]);
  path.setAttribute('fill', ICONS[icon][1] ? 'currentColor' : 'none');
  svg.append(path);
  button.replaceChildren(svg);
  button.title = label;
  button.setAttribute('aria-label', label);
}

/** A button that shows an icon. */
export function iconButton(icon: Icon, label: string, onclick: () => void): HTMLButtonElement {
  const button = Object.assign(make('button', { type: 'button', class: 'icon' }), { onclick });
  dress(button, icon, label);
  return button;
}

/** Moves a range's thumb, and colours its track up to there. */
export function slide(range: HTMLInputElement, value: number): void {
  range.valueAsNumber = value;
  const [least, most] = [Number(range.min), Number(range.max)];
  range.style.setProperty('--filled', String(clamp((value - least) / (most - least) || 0, 0, 1)));
}

/** Changes an element's text only if it differs, which spares the browser a layout. */
export function say(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
