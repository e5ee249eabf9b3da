import { Color } from '../math/color.ts';
import { checkColor } from '../math/css-color.ts';
import type { Theme } from './content.ts';

const named = (css: string): Color => checkColor('a theme', css);

export const DEFAULT_BACKGROUND: Color = named('#101418');
export const WHITE: Color = new Color(1, 1, 1);
const [LIGHT_INK, DARK_INK, SURFACE] = ['#f0f3f6', '#16191d', '#5c9fe0'].map(named);

/** Near white or near black, whichever stands out more. */
function inkOn(background: Color): Color {
  return background.toOklab()[0] > 0.58 ? DARK_INK : LIGHT_INK;
}

export function themeOn(background: Color): Theme {
  return { background, ink: inkOn(background), surface: SURFACE };
}
