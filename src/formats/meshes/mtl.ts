import { Color } from '../../math/color.ts';
import { clamp } from '../../math/scalar.ts';
import { Scanner } from './scanner.ts';

export interface MtlMaterial {
  color: Color;
  opacity: number;
  roughness: number;
  metalness: number;
  emissive: Color;
  /** The picture's path as the file gives it, relative to the file. */
  texture?: string;
}

/** The options that may stand before a picture's name, with their arguments. */
const MAP_OPTIONS =
  /^(?:-(?:[ost](?:\s+[-+.\de]+){1,3}|mm(?:\s+\S+){2}|(?:blend[uv]|bm|boost|cc|clamp|imfchan|texres|type)\s+\S+)\s+)*/i;

function readColor(scanner: Scanner, otherwise: Color): Color {
  if (scanner.hasMoreOnLine() && (scanner.accept('spectral') || scanner.accept('xyz'))) return otherwise;
  const red = scanner.number() || 0;
  return scanner.hasMoreOnLine()
    ? new Color(red, scanner.number() || 0, scanner.number() || 0)
    : new Color(red, red, red);
}

/** The materials of an MTL file, by name, in the metal-roughness model. */
export function readMtl(bytes: Uint8Array, file: string): Map<string, MtlMaterial> {
  const scanner = new Scanner(bytes, file);
  const materials = new Map<string, MtlMaterial>();
  const fraction = (): number => clamp(scanner.number() || 0, 0, 1);
  const plain = (): MtlMaterial => ({
    color: new Color(0.8, 0.8, 0.8),
    opacity: 1,
    roughness: 0.6,
    metalness: 0,
    emissive: new Color(0, 0, 0),
  });
  let material = plain();
  let seen = new Set<string>();
  for (; scanner.hasMore(); scanner.skipLine()) {
    const keyword = scanner.word().toLowerCase();
    if (keyword === 'newmtl') {
      [material, seen] = [plain(), new Set()];
      materials.set(scanner.restOfLine(), material);
    } else if (keyword === 'kd') material.color = readColor(scanner, material.color);
    else if (keyword === 'ke') material.emissive = readColor(scanner, material.emissive);
    else if (keyword === 'pr') material.roughness = fraction();
    else if (keyword === 'pm') material.metalness = fraction();
    else if (keyword === 'ns' && !seen.has('pr'))
      material.roughness = (2 / (Math.max(0, scanner.number() || 0) + 2)) ** 0.25;
    else if (keyword === 'd' && scanner.hasMoreOnLine() && !scanner.accept('-halo')) material.opacity = fraction();
    // Some programs write "Tr 1" for an opaque material, and none means one that cannot be seen.
    else if (keyword === 'tr' && !seen.has('d')) material.opacity = 1 - fraction() || 1;
    else if (keyword === 'map_kd') {
      material.texture = scanner
        .restOfLine()
        .replace(MAP_OPTIONS, '')
        .replace(/^"(.*)"$/, '$1');
      if (!seen.has('kd')) material.color = new Color(1, 1, 1);
    }
    seen.add(keyword);
  }
  return materials;
}
