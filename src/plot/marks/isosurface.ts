import { withoutGaps } from '../../geometry/gaps.ts';
import type { Mesh } from '../../geometry/geometry.ts';
import { marchingCubes } from '../../geometry/marching-cubes.ts';
import { unitVectors } from '../../geometry/normals.ts';
import { checkNumber } from '../../math/check.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import type { Pen } from '../../scene/content.ts';
import type { Node } from '../../scene/node.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Varying } from '../../time/signal.ts';
import { type Chart, perAxis } from '../chart.ts';
import { clipMesh } from '../clip.ts';
import type { Domain, MarkOptions } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import {
  coordinateAt,
  type DomainValues,
  domainRules,
  type Field,
  type Lattice,
  readField,
  type SpaceField,
} from './field.ts';
import { placedCoordinates } from './sheets.ts';

/** The options of `isosurface`. */
export interface IsosurfaceOptions extends MarkOptions, Domain {
  /** The value that the surface has: 0 unless given. */
  readonly level?: Varying<number>;
  /** How many cells a function is sampled in: 72 along each axis unless given. */
  readonly steps?: number | Vec3;
}

interface IsosurfaceValues extends DomainValues {
  readonly level: number;
}

function turnedOver(indices: Uint32Array): Uint32Array {
  return indices.map((_, at) => indices[at + 2 - 2 * (at % 3)]);
}

/** The surface is found among the lattice's indices, and then stretched to where they lie in the box. */
function surfaceOf(lattice: Lattice, level: number, chart: Chart): Mesh {
  const coordinates = placedCoordinates(lattice, chart);
  const counts = perAxis((axis) => coordinates[axis].length);
  // The inside is whichever side the corner is not on, so that a density is enclosed as a distance is.
  const sign = lattice.values[0] < level ? -1 : 1;
  const values = sign < 0 ? lattice.values.map((value) => -value) : lattice.values;
  const mesh = marchingCubes({ values, counts, bounds: [vec.ZERO, vec.sub(counts, vec.ONE)] }, sign * level);
  const [positions, normals] = [new Float64Array(mesh.positions.length), new Float64Array(mesh.positions.length)];
  for (let at = 0; at < positions.length; at++) {
    const along = coordinates[at % 3];
    const place = mesh.positions[at];
    positions[at] = coordinateAt(along, place);
    normals[at] = (mesh.normals?.[at] ?? 0) / (coordinateAt(along, place + 0.5) - coordinateAt(along, place - 0.5));
  }
  const isMirrored = coordinates.filter((along) => along[1] < along[0]).length % 2 === 1;
  const indices = withoutGaps(isMirrored ? turnedOver(mesh.indices) : mesh.indices, 3, positions);
  return clipMesh({ ...mesh, positions, indices, normals: unitVectors(normals) }, chart.clip);
}

/** A surface may come and go, but one that is missing from the whole film is a mistake. */
function warnIfNeverThere(pen: Pen, field: Field, chart: Chart): void {
  const complaint = pen.fact('absence', () => {
    let message = '';
    for (const t of pen.filmTimes) {
      const settings = pen.placed.values(t) as IsosurfaceValues;
      let [low, high] = [Infinity, -Infinity];
      for (const value of field.lattice(t, chart.scales, settings)?.values ?? []) {
        if (value < low) low = value;
        if (value > high) high = value;
      }
      if (low < settings.level && settings.level <= high) return '';
      message = `its values, from ${low.toPrecision(3)} to ${high.toPrecision(3)}, never cross ${settings.level}.`;
    }
    return message;
  });
  if (complaint) pen.warn(complaint, 'Give a level between them, or other ranges.');
}

/** The surface on which a function of x, y and z, or a 3D grid, has one value. */
export function isosurface(values: SpaceField, options: IsosurfaceOptions = {}): Node {
  const [field, meshOf] = [readField('isosurface', values, 3, options.steps ?? 72), reuseLast(surfaceOf)];
  return markNode<IsosurfaceValues>(
    {
      kind: 'isosurface',
      draws: 'mesh',
      swatch: 'patch',
      rules: { ...domainRules(3), level: [checkNumber, 0] },
      fixed: ['steps'],
      inputs: 3,
      wantsEqual: true,
      isSolid: () => true,
      domain: field.domain,
      draw({ t, pen, chart, draw }, settings) {
        const lattice = field.lattice(t, chart.scales, settings);
        const mesh = lattice && meshOf(lattice, settings.level, chart);
        if (mesh?.indices.length) draw(mesh);
        else if (lattice) warnIfNeverThere(pen, field, chart);
      },
    },
    options,
  );
}
