// Writes pieces into the kernel's memory as Draws, with their shapes and surfaces.
import type * as geometry from '../../geometry/geometry.ts';
import type { Material } from '../../scene/frame.ts';
import * as layout from './kernel.generated.ts';
import type { Address, Kernel } from './kernel.ts';
import { patchesOf } from './patches.ts';
import { isSurface, type Piece, type Shape } from './pieces.ts';
import { meshFor, roundnessOf } from './solids.ts';
import { sheernessOf, surfaceKey, writeProgrammedSurface, writeSurface } from './surfaces.ts';
import type { Texture, Uploads } from './uploads.ts';

const KINDS: Record<Shape['kind'], number> = {
  mesh: layout.DRAW_MESH,
  solid: layout.DRAW_SOLID,
  contours: layout.DRAW_OUTLINE,
  lines: layout.DRAW_LINES,
  wire: layout.DRAW_LINES,
  points: layout.DRAW_POINTS,
};

/** What a piece's Draw has from the view that it is in. */
export type Setting = Pick<layout.Draw, 'passes' | 'stamp' | 'rank' | 'layer' | 'lift' | 'matrix'> & {
  /** The callback for its surface shader, if it has one. */
  readonly program?: Address;
};

/** Lasts for one frame, within which each shape and surface is written once. */
export class DrawWriter {
  private readonly kernel: Kernel;
  private readonly uploads: Uploads;
  /** Pixels drawn for each of the Frame's. */
  private readonly scale: number;
  private readonly shapes = new Map<Shape, Address>();
  private readonly surfaces = new Map<string, Address>();

  constructor(kernel: Kernel, uploads: Uploads, scale: number) {
    this.kernel = kernel;
    this.uploads = uploads;
    this.scale = scale;
  }

  draw({ shape, material, instances, flat }: Piece, setting: Setting): layout.Draw {
    const dashes = this.dashes(material.dash);
    const { opacity, clearness } = isSurface(shape)
      ? sheernessOf(material)
      : { opacity: material.opacity, clearness: 0 };
    return {
      kind: KINDS[shape.kind],
      passes: setting.passes,
      stamp: setting.stamp,
      rank: setting.rank,
      layer: setting.layer,
      lift: setting.lift,
      matrix: setting.matrix,
      shape: this.shape(shape),
      instanceCount: instances?.count ?? 1,
      instanceMatrices: this.uploads.array(instances?.matrices),
      instanceColors: this.uploads.array(instances?.colors),
      instanceOpacities: this.uploads.array(instances?.opacities),
      surface: isSurface(shape) ? this.surface(material, shape, setting.program) : 0,
      flat,
      oneSided: material.oneSided ?? false,
      red: material.color[0],
      green: material.color[1],
      blue: material.color[2],
      opacity,
      clearness,
      width: material.width * this.scale,
      dashes: dashes.length > 0 ? this.kernel.floats(dashes) : 0,
      dashCount: dashes.length,
    };
  }

  /** What a surface is drawn with. */
  textureOf({ material, shape }: Pick<Piece, 'material' | 'shape'>): Texture | undefined {
    const hasUvs = shape.kind === 'solid' || (shape.kind === 'mesh' && shape.uvs !== undefined);
    return material.texture && hasUvs ? this.uploads.textures.get(material.texture) : undefined;
  }

  /** As in SVG, a pattern of odd length is taken twice. */
  private dashes(pattern: readonly number[] = []): number[] {
    if (!pattern.some((length) => length > 0)) return [];
    return (pattern.length % 2 ? [...pattern, ...pattern] : pattern).map((length) => length * this.scale);
  }

  private shape(shape: Shape): Address {
    let address = this.shapes.get(shape);
    if (!address) {
      if (shape.kind === 'solid') address = this.solid(shape);
      else address = shape.kind === 'mesh' ? this.mesh(shape) : this.marks(shape);
      this.shapes.set(shape, address);
    }
    return address;
  }

  private solid(solid: geometry.Solid): Address {
    return this.kernel.tableOnDemand(layout.SOLID_LEVELS, (level) => this.shape(meshFor(solid, 2 ** (level / 2))));
  }

  private mesh(mesh: geometry.Mesh): Address {
    const { uploads } = this;
    const { address, centre, scale, half, radius } = uploads.packed.get(mesh.positions);
    return this.kernel.struct(layout.Mesh, {
      centreX: centre[0],
      centreY: centre[1],
      centreZ: centre[2],
      scale,
      halfX: half[0],
      halfY: half[1],
      halfZ: half[2],
      radius,
      roundness: roundnessOf(mesh),
      vertexCount: mesh.positions.length / 3,
      triangleCount: mesh.indices.length / 3,
      positions: address,
      indices: uploads.array(mesh.indices),
      normals: uploads.array(mesh.normals),
      uvs: uploads.array(mesh.uvs),
      colors: uploads.array(mesh.colors),
      faceColors: uploads.array(mesh.faceColors),
      patches: uploads.array(mesh.normals && patchesOf(mesh.indices)),
      closed: mesh.closed ?? false,
    });
  }

  private marks(shape: Exclude<Shape, geometry.Mesh | geometry.Solid>): Address {
    const { uploads } = this;
    const links = 'links' in shape ? shape.links : undefined;
    return this.kernel.struct(layout.Marks, {
      positions: uploads.doubles.get(shape.positions).address,
      count: shape.positions.length / 3,
      links: uploads.array(links),
      linkCount: (links?.length ?? 0) / (shape.kind === 'wire' ? 2 : 1),
      colors: uploads.array(shape.colors),
      opacities: uploads.array('opacities' in shape ? shape.opacities : undefined),
      sizes: uploads.array('sizes' in shape ? shape.sizes : undefined),
    });
  }

  private surface(material: Material, shape: geometry.Mesh | geometry.Solid, program: Address | undefined): Address {
    if (program) return writeProgrammedSurface(this.kernel, material, program);
    const texture = this.textureOf({ material, shape });
    const key = surfaceKey(material, texture);
    let address = this.surfaces.get(key);
    if (!address) {
      address = writeSurface(this.kernel, material, texture);
      this.surfaces.set(key, address);
    }
    return address;
  }
}
