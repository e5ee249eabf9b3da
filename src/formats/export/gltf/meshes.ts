// Shapes and materials as glTF meshes. What parts share in a Frame, they share in the file.
import type {
  Accessor,
  Document,
  Material as GltfMaterial,
  Mesh as GltfMesh,
  Primitive,
  Texture,
  TypedArray,
} from '@gltf-transform/core';
import { KHRMaterialsIOR, KHRMaterialsTransmission, KHRMaterialsUnlit } from '@gltf-transform/extensions';
import { withCornerColors } from '../../../geometry/corners.ts';
import { localBounds } from '../../../geometry/extent.ts';
import { byIdentity } from '../../../geometry/memo.ts';
import { unitVectors } from '../../../geometry/normals.ts';
import * as box from '../../../math/bounds.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Vec3 } from '../../../math/vec3.ts';
import type { Image, Material } from '../../../scene/frame.ts';
import { glassOpacity } from '../../../scene/frame-defaults.ts';
import { elementsOf, type Shape } from '../parts.ts';
import { type MorphBasis, morphBasis } from './morph-basis.ts';

const MODES = { points: 0, lines: 1, mesh: 4 } as const;
const unit = (value: number): number => clamp(value, 0, 1);

/** glTF has colours only at vertices. */
export const withVertexColors: (shape: Shape) => Shape = byIdentity((shape) =>
  shape.kind === 'mesh' ? withCornerColors(shape) : shape,
);

type Attributes = Readonly<Record<string, Float32Array>>;

const attributesOf = byIdentity((shape: Shape): Attributes => {
  const normals = shape.kind === 'mesh' ? shape.normals : undefined;
  // A gap, to which nothing refers, is put where it cannot widen the bounds.
  const corner: Vec3 = localBounds(shape)[0];
  return {
    POSITION: Float32Array.from(shape.positions, (x, at) => (Number.isNaN(x) ? corner[at % 3] : x)),
    ...(normals && { NORMAL: unitVectors(normals) }),
    ...(shape.colors && { COLOR_0: shape.colors.map(unit) }),
  };
});

/** How far a morphed vertex may be off: its place as a share of the shape's size, its normal, and its colour. */
const TOLERANCES: Readonly<Record<string, number>> = { POSITION: 5e-5, NORMAL: 0.02, COLOR_0: 0.001 };

/** Each target has the offsets of all the attributes, one after another. */
function morphsOf(first: Shape, later: readonly Shape[]): MorphBasis {
  if (later.length === 0) return { targets: [], weights: [] };
  const base = Object.entries(attributesOf(first));
  const { length } = first.positions;
  const size = Math.min(...[first, ...later].map((shape) => box.diagonal(localBounds(shape)) || Infinity));
  const tolerances = new Float32Array(base.length * length);
  for (const [k, [name]] of base.entries())
    tolerances.fill(TOLERANCES[name] * (name === 'POSITION' && size < Infinity ? size : 1), k * length);
  const offsets = later.map((shape) => {
    const offset = new Float32Array(tolerances.length);
    for (const [k, [name, from]] of base.entries()) {
      const to = attributesOf(shape)[name];
      for (let i = 0; i < length; i++) offset[k * length + i] = to[i] - from[i];
    }
    return offset;
  });
  return morphBasis(offsets, tolerances);
}

const hasAlpha = byIdentity(({ pixels }: Image) => pixels.some((byte, at) => at % 4 === 3 && byte < 255));

export class MeshLibrary {
  readonly #document: Document;
  readonly #encodePng: (image: Image) => Uint8Array;
  readonly #materials = new Map<string, GltfMaterial>();
  readonly #textures = new Map<Image, Texture>();
  readonly #accessors = new Map<object, Accessor>();
  readonly #stills = new Map<Shape, Map<GltfMaterial, GltfMesh>>();
  /** Of all the numbers so far. */
  byteLength = 0;

  constructor(document: Document, encodePng: (image: Image) => Uint8Array) {
    this.#document = document;
    this.#encodePng = encodePng;
  }

  accessor(array: Float32Array | Uint32Array, type: 'SCALAR' | 'VEC2' | 'VEC3' | 'VEC4'): Accessor {
    const buffer = this.#document.getRoot().listBuffers()[0] ?? this.#document.createBuffer();
    this.byteLength += array.byteLength;
    return this.#document
      .createAccessor()
      .setArray(array as TypedArray)
      .setType(type)
      .setBuffer(buffer);
  }

  /** A mesh of the first shape, and the weights that morph it into each. They must all have the same elements. */
  mesh([shape, ...later]: readonly Shape[], given: Material): { mesh: GltfMesh; weights: MorphBasis['weights'] } {
    const material = this.#material(given, shape);
    const stills = this.#stills.get(shape) ?? new Map<GltfMaterial, GltfMesh>();
    const known = later.length === 0 ? stills.get(material) : undefined;
    if (known) return { mesh: known, weights: [[]] };
    const primitive = this.#primitive(shape, material);
    const { targets, weights } = morphsOf(shape, later);
    const { length } = shape.positions;
    for (const offsets of targets) {
      const target = this.#document.createPrimitiveTarget();
      for (const [k, name] of Object.keys(attributesOf(shape)).entries())
        target.setAttribute(name, this.accessor(offsets.slice(k * length, (k + 1) * length), 'VEC3'));
      primitive.addTarget(target);
    }
    const mesh = this.#document.createMesh().addPrimitive(primitive);
    if (later.length === 0) this.#stills.set(shape, stills.set(material, mesh));
    return { mesh, weights: [targets.map(() => 0), ...weights] };
  }

  #shared(key: object, make: () => Accessor): Accessor {
    if (!this.#accessors.has(key)) this.#accessors.set(key, make());
    return this.#accessors.get(key) as Accessor;
  }

  #primitive(shape: Shape, material: GltfMaterial): Primitive {
    const indices = this.#shared(shape, () => this.accessor(elementsOf(shape), 'SCALAR'));
    const primitive = this.#document
      .createPrimitive()
      .setMode(MODES[shape.kind])
      .setMaterial(material)
      .setIndices(indices);
    for (const [name, values] of Object.entries(attributesOf(shape))) {
      primitive.setAttribute(
        name,
        this.#shared(values, () => this.accessor(values, 'VEC3')),
      );
    }
    const uvs = shape.kind === 'mesh' && material.getBaseColorTexture() ? shape.uvs : undefined;
    // glTF's pictures start at their top.
    if (uvs)
      primitive.setAttribute(
        'TEXCOORD_0',
        this.#shared(uvs, () =>
          this.accessor(
            uvs.map((x, at) => (at % 2 ? 1 - x : x)),
            'VEC2',
          ),
        ),
      );
    return primitive;
  }

  #texture(image: Image): Texture {
    const texture =
      this.#textures.get(image) ??
      this.#document.createTexture().setImage(this.#encodePng(image)).setMimeType('image/png');
    this.#textures.set(image, texture);
    return texture;
  }

  #material(look: Material, shape: Shape): GltfMaterial {
    const { color, roughness, metalness, emissive, unlit, texture: image } = look;
    const texture = image && shape.kind === 'mesh' && shape.uvs ? this.#texture(image) : null;
    const isUnlit = unlit || shape.kind !== 'mesh';
    const glass = isUnlit ? undefined : look.glass;
    const opacity = look.opacity / glassOpacity(glass);
    const key = String([
      color,
      opacity,
      roughness,
      metalness,
      emissive,
      isUnlit,
      glass && [glass.transmission, glass.ior],
      texture && [...this.#textures.values()].indexOf(texture),
    ]);
    const known = this.#materials.get(key);
    if (known) return known;
    const material = this.#document
      .createMaterial()
      .setBaseColorFactor([unit(color[0]), unit(color[1]), unit(color[2]), unit(opacity)])
      .setBaseColorTexture(texture)
      .setRoughnessFactor(unit(roughness))
      .setMetallicFactor(unit(metalness))
      .setEmissiveFactor([unit(emissive[0]), unit(emissive[1]), unit(emissive[2])])
      .setAlphaMode(opacity < 1 || (texture && image && hasAlpha(image)) ? 'BLEND' : 'OPAQUE')
      .setDoubleSided(true);
    if (isUnlit)
      material.setExtension(
        KHRMaterialsUnlit.EXTENSION_NAME,
        this.#document.createExtension(KHRMaterialsUnlit).createUnlit(),
      );
    if (glass) {
      const clearness = this.#document.createExtension(KHRMaterialsTransmission).createTransmission();
      material.setExtension(
        KHRMaterialsTransmission.EXTENSION_NAME,
        clearness.setTransmissionFactor(glass.transmission),
      );
      const bending = this.#document.createExtension(KHRMaterialsIOR).createIOR();
      material.setExtension(KHRMaterialsIOR.EXTENSION_NAME, bending.setIOR(glass.ior));
    }
    this.#materials.set(key, material);
    return material;
  }
}
