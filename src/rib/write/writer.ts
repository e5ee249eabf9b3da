// Frames as RIB, laid out by RenderMan's structuring conventions.
import { matrixOfInstance } from '../../geometry/extent.ts';
import type { Geometry } from '../../geometry/geometry.ts';
import { checkOptions } from '../../math/check.ts';
import { type Problem, problem } from '../../math/error.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { Frame, Image, Item, Material } from '../../scene/frame.ts';
import { upsideDown } from '../images.ts';
import { geometryRequests } from './geometry.ts';
import { lightRequests, materialRequests, opacityRequest } from './materials.ts';
import { tinted } from './patches.ts';
import { block, matrixArray, number, quoted, roughArray } from './text.ts';
import { cameraRequests, type Picture, pictureOf } from './view.ts';

/** The options of `writeRib`. */
export interface RibOptions {
  /** What the pictures that a renderer makes, and the textures, are named after: `film` unless given. */
  readonly name?: string;
  /** Frames a second, for when Kinora reads it again. */
  readonly fps?: number;
}

/** Geometry that repeats becomes an object if it has this many triangles, or patches. */
const FEWEST_TRIANGLES = 100;
const FEWEST_PATCHES = 8;

/** What stays the same while a surface does, if it is worth defining once and needs nothing from its material. */
function identityOf({ geometry, material, instances }: Item): object | undefined {
  if (geometry.kind === 'outline') return geometry;
  if (geometry.kind !== 'mesh' || material.edges || material.style || material.oneSided) return undefined;
  const isTinted = instances?.colors || material.color.some((channel) => channel !== 1);
  if (isTinted && (geometry.colors || geometry.faceColors)) return undefined;
  if (geometry.patches) return geometry.patches.length >= FEWEST_PATCHES ? geometry.patches : undefined;
  return geometry.indices.length >= 3 * FEWEST_TRIANGLES ? geometry : undefined;
}

const isMark = ({ kind }: Geometry): boolean => kind === 'lines' || kind === 'points';

/** Writes one file. Each method gives lines without their ends. */
export class RibWriter {
  /** The pictures that the file names, to be saved beside it as PNG. */
  readonly textures: Map<string, Image> = new Map();
  readonly warnings: Problem[] = [];
  readonly #name: string;
  readonly #fps: number | undefined;
  readonly #textureNames = new Map<Image, string>();
  #seen = new WeakSet<object>();
  /** Handles, by identity and by whether they have colours and texture coordinates. */
  #objects = new WeakMap<object, number[]>();
  #objectCount = 0;

  constructor({ name = 'film', fps }: RibOptions = {}) {
    this.#name = name;
    this.#fps = fps;
  }

  /** Starts a file, which then needs nothing from an earlier one but its textures. */
  header(frames: number): string[] {
    [this.#seen, this.#objects, this.#objectCount] = [new WeakSet(), new WeakMap(), 0];
    return [
      '##RenderMan RIB-Structure 1.1',
      `##Scene ${quoted(this.#name)}`,
      '##Creator Kinora',
      `##Frames ${frames}`,
      'version 3.03',
      'PixelSamples 2 2',
      'ShadingInterpolation "smooth"',
      ...(this.#fps ? [`Option "user" "float kinora_fps" [${number(this.#fps)}]`] : []),
    ];
  }

  /** RIB numbers its frames from 1. */
  *frame(frame: Frame, frameNumber: number): Generator<string> {
    const picture = pictureOf(frame);
    if (picture.isPartial && this.warnings.length === 0)
      this.warnings.push(problem('A RIB frame has one camera, so only the largest of the views is written.'));
    yield* this.#definitions(picture.items);
    yield* block('Frame', this.#contents(picture, frameNumber), String(frameNumber));
  }

  /** A Frame's objects alone, to stand in a world that has its own camera and lights. */
  objects(frame: Frame): Iterable<string> {
    const picture = pictureOf(frame);
    return this.#named(picture, picture.items, 0);
  }

  *#contents(picture: Picture, frameNumber: number): Generator<string> {
    yield `Display ${quoted(`${this.#name}${String(frameNumber).padStart(4, '0')}.tif`)} "file" "rgba"`;
    yield* cameraRequests(picture);
    yield* block('World', this.#world(picture));
  }

  *#world(picture: Picture): Generator<string> {
    yield* lightRequests(picture.lights);
    yield* this.#named(picture, picture.items, 0);
  }

  /** Items within blocks that have their names, from the `depth`th part of each name on. */
  *#named(picture: Picture, items: readonly Item[], depth: number): Generator<string> {
    const groups = new Map<string, Item[]>();
    for (const item of items) {
      const name = item.name?.split('/')[depth];
      if (name === undefined) yield* block('Attribute', this.#item(picture, item));
      else groups.get(name)?.push(item) ?? groups.set(name, [item]);
    }
    for (const [name, group] of groups) yield* block('Attribute', this.#group(picture, name, group, depth));
  }

  *#group(picture: Picture, name: string, items: readonly Item[], depth: number): Generator<string> {
    yield `Attribute "identifier" "name" [${quoted(name)}]`;
    const isAlone = items.length === 1 && items[0].name?.split('/').length === depth + 1;
    yield* isAlone ? this.#item(picture, items[0]) : this.#named(picture, items, depth + 1);
  }

  #variantOf({ geometry, material }: Item): number {
    return 2 * Number('colors' in geometry && !!geometry.colors) + Number(!!(material.texture || material.programs));
  }

  #handleOf(item: Item): number | undefined {
    const identity = identityOf(item);
    return identity && this.#objects.get(identity)?.[this.#variantOf(item)];
  }

  /** Defines, between frames, each surface that is met for the second time. */
  *#definitions(items: readonly Item[]): Generator<string> {
    for (const item of items) {
      const identity = identityOf(item);
      if (!identity || this.#handleOf(item)) continue;
      if (this.#seen.has(identity) || item.instances) {
        const handles = this.#objects.get(identity) ?? [];
        handles[this.#variantOf(item)] = ++this.#objectCount;
        this.#objects.set(identity, handles);
        yield* block(
          'Object',
          geometryRequests(item.geometry, item.material, () => 1),
          String(this.#objectCount),
        );
      }
      this.#seen.add(identity);
    }
  }

  #textureOf({ texture }: Material): string | undefined {
    if (!texture) return undefined;
    const name = this.#textureNames.get(texture) ?? `${this.#name}-texture${this.textures.size + 1}.png`;
    if (!this.textures.has(name)) this.textures.set(name, upsideDown(texture));
    this.#textureNames.set(texture, name);
    return name;
  }

  *#item({ projection, lights }: Picture, item: Item): Generator<string> {
    const { geometry, material, matrix, instances } = item;
    const handle = this.#handleOf(item);
    const shape = (own: Material, toWorld: mat.Mat4): string[] => {
      if (handle) return [`ObjectInstance ${handle}`];
      const scale = Math.cbrt(Math.abs(mat.determinant(toWorld))) || mat.largestScale(toWorld);
      const depthOf = (point: vec.Vec3): number => Math.abs(projection.depthOf(mat.transformPoint(toWorld, point)));
      return geometryRequests(geometry, own, (point) => 1 / (scale * projection.pixelsPerUnit(depthOf(point))));
    };
    const texture = this.#textureOf(material);
    yield* materialRequests(material, { camera: projection.camera, lights, isMark: isMark(geometry), texture, matrix });
    yield `ConcatTransform ${matrixArray(matrix)}`;
    if (!instances) return yield* shape(material, matrix);
    const { count, colors, opacities } = instances;
    for (let i = 0; i < count; i++) {
      const own = matrixOfInstance(instances, i);
      const color = colors ? vec.read(tinted(vec.read(colors, i), material.color), 0) : material.color;
      const opacity = material.opacity * (opacities?.[i] ?? 1);
      if (!own.every(Number.isFinite) || opacity === 0) continue;
      yield* block('Attribute', [
        ...(colors ? [`Color ${roughArray(color)}`] : []),
        ...(opacities ? [opacityRequest(opacity)] : []),
        `ConcatTransform ${matrixArray(own)}`,
        ...shape({ ...material, color, opacity }, mat.multiply(matrix, own)),
      ]);
    }
  }
}

/** Frames, from `take.at(t)`, as the text of a RIB file, and the pictures that it names as textures. */
export function writeRib(
  frames: readonly Frame[],
  options: RibOptions = {},
): { text: string; textures: Map<string, Image> } {
  const writer = new RibWriter(checkOptions('writeRib', options, ['name', 'fps']));
  const lines = [...writer.header(frames.length), ...frames.flatMap((frame, i) => [...writer.frame(frame, i + 1)])];
  return { text: `${lines.join('\n')}\n`, textures: writer.textures };
}
