import { Color, type LinearRgb } from '../../math/color.ts';
import * as vec from '../../math/vec3.ts';
import type { Image, Material } from '../../scene/frame.ts';
import { type BakedPart, tinted } from './baked.ts';

export interface ObjFiles {
  /** In pieces, since a large model is longer than a string can be. */
  readonly obj: Iterable<string>;
  readonly mtlName: string;
  /** Complete once `obj` has been read to its end. */
  mtl(): string;
  /** By the names that the MTL gives them. */
  readonly textures: ReadonlyMap<string, Image>;
}

const LINES_A_PIECE = 20_000;

const short = (value: number, digits: number): string => String(Number(value.toPrecision(digits)));
const srgb = (linear: LinearRgb): string => {
  const { r, g, b } = Color.fromLinear(linear);
  return [r, g, b].map((channel) => short(channel, 5)).join(' ');
};

/** A name as one word, so that it can start no statement of its own. */
const asWord = (name: string): string => name.replace(/[\s\p{Cc}#\\]/gu, '_');

class Library {
  readonly textures = new Map<string, Image>();
  readonly #names = new Map<string, string>();
  readonly #files = new Map<Image, string>();
  readonly #stem: string;

  constructor(stem: string) {
    this.#stem = stem;
  }

  nameOf({ opacity, roughness, metalness, emissive, texture }: Material, color: LinearRgb): string {
    const exponent = Math.min(1000, 2 / Math.max(roughness, 0.01) ** 4 - 2);
    const lines = [
      `Kd ${srgb(color)}`,
      `Ke ${srgb(emissive)}`,
      `d ${short(opacity, 4)}`,
      `Ns ${short(exponent, 4)}`,
      `Pr ${short(roughness, 4)}`,
      `Pm ${short(metalness, 4)}`,
    ];
    const text = [...lines, ...(texture ? [`map_Kd ${this.#fileOf(texture)}`] : [])].join('\n');
    if (!this.#names.has(text)) this.#names.set(text, `material${this.#names.size + 1}`);
    return this.#names.get(text) as string;
  }

  toString(): string {
    return [...this.#names].map(([text, name]) => `newmtl ${name}\n${text}\n`).join('\n');
  }

  #fileOf(texture: Image): string {
    const file = this.#files.get(texture) ?? `${this.#stem}-texture${this.#files.size + 1}.png`;
    this.#files.set(texture, file);
    this.textures.set(file, texture);
    return file;
  }
}

/** How many positions, texture coordinates and normals came before. */
type Counts = [v: number, vt: number, vn: number];

function* statementsOf(part: BakedPart, library: Library, before: Counts): Generator<string> {
  const { shape, positions, normals, elements, material } = part;
  const { uvs, faceColors } = shape.kind === 'mesh' ? shape : { uvs: undefined, faceColors: undefined };
  const textured = material.texture && uvs;
  const count = positions.length / 3;
  for (let i = 0; i < count; i++) {
    yield `v ${vec
      .read(positions, i)
      .map((x) => short(x, 9))
      .join(' ')}${shape.colors ? ` ${srgb(tinted(part, shape.colors, i))}` : ''}`;
    if (textured) yield `vt ${short(textured[2 * i], 6)} ${short(textured[2 * i + 1], 6)}`;
    if (normals)
      yield `vn ${vec
        .read(normals, i)
        .map((x) => short(x, 5))
        .join(' ')}`;
  }
  const [v, vt, vn] = before;
  const corner = (i: number): string =>
    `${v + i + 1}/${textured ? vt + i + 1 : ''}/${normals ? vn + i + 1 : ''}`.replace(/\/+$/, '');
  const [keyword, size] = ({ mesh: ['f', 3], lines: ['l', 2], points: ['p', 1] } as const)[shape.kind];
  let current = '';
  for (let at = 0; at < elements.length; at += size) {
    if (at === 0 || faceColors) {
      const name = library.nameOf(material, shape.colors ? vec.ONE : tinted(part, faceColors, at / 3));
      if (name !== current) yield `usemtl ${name}`;
      current = name;
    }
    yield `${keyword} ${Array.from(elements.subarray(at, at + size), corner).join(' ')}`;
  }
  before.splice(0, 3, v + count, vt + (textured ? count : 0), vn + (normals ? count : 0));
}

/** Wavefront OBJ, with an object for each name. The files beside it are named after `stem`. */
export function objOf(parts: readonly BakedPart[], stem: string): ObjFiles {
  const library = new Library(asWord(stem));
  const mtlName = `${asWord(stem)}.mtl`;
  function* pieces(): Generator<string> {
    let lines = ['# Written by Kinora', `mtllib ${mtlName}`];
    const counts: Counts = [0, 0, 0];
    for (const [i, part] of parts.entries()) {
      if (i === 0 || part.name !== parts[i - 1].name) lines.push(`o ${asWord(part.name ?? 'unnamed')}`);
      for (const statement of statementsOf(part, library, counts)) {
        if (lines.push(statement) < LINES_A_PIECE) continue;
        yield `${lines.join('\n')}\n`;
        lines = [];
      }
    }
    yield `${lines.join('\n')}\n`;
  }
  return { obj: pieces(), mtl: () => String(library), mtlName, textures: library.textures };
}
