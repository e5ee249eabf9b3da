// What a figure's surfaces are made of.
import { checkOptions } from '../../math/check.ts';
import type { Color } from '../../math/color.ts';
import { type ColorLike, checkColor } from '../../math/css-color.ts';
import type { Body } from '../skeleton/body.ts';

/** A figure's own colours. A suit takes that of `top`. */
export interface FigureColors {
  readonly skin?: ColorLike;
  readonly hair?: ColorLike;
  readonly top?: ColorLike;
  readonly trousers?: ColorLike;
  readonly shoes?: ColorLike;
}

const CLOTHS = {
  skin: ['#d9a585', 0.62],
  hair: ['#43301f', 0.6],
  top: ['#3f7fbf', 0.9],
  trousers: ['#39445a', 0.9],
  shoes: ['#4a3a30', 0.55],
  sole: ['#d8d4cc', 0.8],
  trim: ['#2b2724', 0.6],
  white: ['#f1ece6', 0.35],
  iris: ['#4d3826', 0.25],
  dark: ['#1c1512', 0.4],
  lips: ['#b9706a', 0.5],
  mouth: ['#6b3835', 0.7],
  visor: ['#bfe0f5', 0.08],
} as const;

export type Cloth = keyof typeof CLOTHS;

export type Palette = Readonly<Record<Cloth, { readonly color: Color; readonly roughness: number }>>;

type Overrides = Partial<Record<Cloth, ColorLike>>;

const SPACE: Overrides = { top: '#eceae4', shoes: '#c9c8c4', sole: '#565b63', trim: '#6f7f96' };
const SUITS: Readonly<Record<string, Overrides>> = {
  coverall: { top: '#e0762a', shoes: '#2a2a2c', sole: '#18181a' },
  winter: { top: '#c23b32', shoes: '#2f3136', sole: '#18181a' },
};

export function paletteOf({ sex, suit }: Body, colors: FigureColors = {}): Palette {
  const own: Overrides = checkOptions('colors', colors, ['skin', 'hair', 'top', 'trousers', 'shoes']);
  const usual: Overrides = suit ? (SUITS[suit.name] ?? SPACE) : sex === 'female' ? { top: '#2f9c8c' } : {};
  const entries = Object.entries(CLOTHS).map(([name, [plain, roughness]]) => {
    const color = checkColor(`colors: ${name}`, own[name as Cloth] ?? usual[name as Cloth] ?? plain);
    return [name, { color, roughness }];
  });
  return Object.fromEntries(entries);
}
