import type { Geometry } from '../geometry/geometry.ts';
import { byIdentity } from '../geometry/memo.ts';
import { Color } from '../math/color.ts';
import { IDENTITY, invert, type Mat4 } from '../math/mat4.ts';
import type { Theme } from './content.ts';
import type { Material } from './frame.ts';
import { glassOpacity } from './frame-defaults.ts';
import { type Dash, type Look, type LookSignals, PLAIN_FINISH, USUAL_IOR } from './look.ts';
import { WHITE } from './theme.ts';

/** In pixels of a picture 1080 high. */
const DEFAULT_WIDTHS: Readonly<Record<Geometry['kind'], number>> = {
  lines: 3.5,
  points: 7,
  mesh: 1.5,
  solid: 1.5,
  outline: 1.5,
};

/** In line widths. Round ends add one width to each dash, and take one from each gap. */
const DASHES = { dashed: [3, 3.2], dotted: [0, 2.4], 'dot-dash': [3.5, 2.6, 0, 2.6] } as const;

const BLACK = new Color(0, 0, 0);
const linear = byIdentity((color: Color) => color.toLinear());

export function defaultWidth(kind: Geometry['kind'], pixelScale: number): number {
  return Math.max(kind === 'points' ? 2 : 1, DEFAULT_WIDTHS[kind] * pixelScale);
}

export function defaultColor(kind: Geometry['kind'], theme: Theme): Color {
  return kind === 'mesh' || kind === 'solid' ? theme.surface : theme.ink;
}

function dashLengths(dash: Dash | undefined, width: number): readonly number[] | undefined {
  if (dash === undefined || dash === 'solid') return undefined;
  return typeof dash === 'string' ? DASHES[dash].map((length) => length * Math.max(width, 1.5)) : dash;
}

/** A deeper shade of a colour, or a paler one of a colour that is already dark. */
function edgeColorOn(color: Color): Color {
  return color.toOklab()[0] > 0.35 ? color.mix(BLACK, 0.65) : color.mix(WHITE, 0.6);
}

export function hasShaders(look: Look | LookSignals): boolean {
  return (look.surfaceShader ?? look.displacementShader ?? look.volumeShader) !== undefined;
}

/**
 * Shaders work in the node's coordinates, which `matrix` leads to, so that a shape's size does not stretch a pattern.
 * A displacement is not among the calls, since other programs are given the surface that it has moved.
 */
function shadersOf(look: Look, matrix: Mat4 = IDENTITY): Pick<Material, 'programs' | 'shaders'> {
  const { surfaceShader, displacementShader, volumeShader } = look;
  const own = matrix === IDENTITY ? undefined : invert(matrix);
  const [surface, displacement, atmosphere] = [surfaceShader, displacementShader, volumeShader].map(
    (used) => used && (own ? { ...used.bound, spaces: { shader: own, object: own } } : used.bound),
  );
  const calls = [['Surface', surfaceShader] as const, ['Atmosphere', volumeShader] as const];
  return {
    programs: { surface, displacement, atmosphere, shadingRate: displacementShader?.shadingRate },
    shaders: calls.flatMap(([request, used]) =>
      used ? { request, name: used.bound.program.name, parameters: used.parameters } : [],
    ),
  };
}

/** For an item that some content has remade, with a new matrix. Shaders that it had from that content's look stay put. */
export function rebound(material: Material, look: Look, matrix: Mat4): Material {
  const own = shadersOf(look, matrix);
  const kinds = ['surface', 'displacement', 'atmosphere'] as const;
  const isInherited = kinds.every((kind) => material.programs?.[kind]?.program === own.programs?.[kind]?.program);
  return isInherited ? { ...material, ...own } : material;
}

/** What a Frame says of a look whose colour is settled. */
export function materialOf(
  kind: Geometry['kind'],
  look: Look,
  { color, opacity, pixelScale, matrix }: { color: Color; opacity: number; pixelScale: number; matrix?: Mat4 },
): Material {
  const { finish = PLAIN_FINISH, edges } = look;
  const width = look.width ?? defaultWidth(kind, pixelScale);
  const { transmission, ior = USUAL_IOR } = finish;
  const glass =
    transmission && !finish.unlit && (kind === 'mesh' || kind === 'solid') ? { transmission, ior } : undefined;
  return {
    color: linear(color),
    opacity: opacity * color.alpha * glassOpacity(glass),
    glass,
    roughness: finish.roughness,
    metalness: finish.metalness,
    emissive: linear(finish.emissive),
    unlit: finish.unlit || kind === 'outline',
    texture: finish.texture,
    style: look.style,
    edges: edges
      ? { color: linear(edges.color ?? edgeColorOn(color)), width: edges.width ?? defaultWidth('mesh', pixelScale) }
      : undefined,
    width,
    dash: dashLengths(look.dash, width),
    shadows: look.shadows ?? true,
    shadowOnly: false,
    layer: look.layer ?? 0,
    onTop: look.onTop ?? false,
    ...(hasShaders(look) && shadersOf(look, matrix)),
  };
}
