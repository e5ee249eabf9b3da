import {
  colorsNamed,
  modeA98,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeProphoto,
  modeRec2020,
  modeRgb,
  modeXyz50,
  modeXyz65,
  parse,
  useMode as registerMode,
} from 'culori/fn';
import { mustBe } from './check.ts';
import { Color } from './color.ts';
import { describe, KinoraError } from './error.ts';
import { nearest } from './suggest.ts';

/** Any CSS colour, or one made by `rgb` or `hsl`. */
export type ColorLike = Color | string;

const toRgb = registerMode(modeRgb);
const OTHER_CSS_SPACES = [
  modeA98,
  modeHsl,
  modeHwb,
  modeLab,
  modeLch,
  modeLrgb,
  modeOklab,
  modeOklch,
  modeP3,
  modeProphoto,
  modeRec2020,
  modeXyz50,
  modeXyz65,
];
for (const mode of OTHER_CSS_SPACES) registerMode(mode);

// A function called for each vertex often returns the same few names.
const recent = new Map<string, Color>();
const MOST_RECENT = 4096;

/** The colour that CSS text names, if it names one. */
export function parseColor(text: string): Color | undefined {
  const known = recent.get(text);
  if (known) return known;
  const trimmed = text.trim().toLowerCase();
  // People write "light blue".
  const css = /^[a-z ]+$/.test(trimmed) ? trimmed.replaceAll(' ', '') : trimmed;
  // The parser also takes hex digits with no #, which would make colours of words such as "face" and "add".
  const parsed = /^[0-9a-f]+$/.test(css) || css in Object.prototype ? undefined : parse(css);
  if (!parsed) return undefined;
  const { r = 0, g = 0, b = 0, alpha = 1 } = toRgb(parsed);
  const color = new Color(r, g, b, alpha);
  if (recent.size >= MOST_RECENT) recent.clear();
  recent.set(text, color);
  return color;
}

export function checkColor(what: string, value: unknown): Color {
  if (value instanceof Color) return value;
  if (typeof value !== 'string') throw mustBe(what, `a colour, such as 'tomato', '#ff6347' or rgb(1, 0.4, 0.3)`, value);
  const color = parseColor(value);
  if (color) return color;
  const meant = parseColor(`#${value}`) ? `#${value}` : nearest(value, Object.keys(colorsNamed));
  throw new KinoraError(`${what}: unknown colour ${describe(value)}.`, {
    remedy: meant ? `Did you mean "${meant}"?` : `Use a CSS colour, such as 'tomato' or '#ff6347'.`,
  });
}
