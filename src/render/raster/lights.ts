// Writes a view's lights into the kernel's memory, with the means to fit their shadow maps when they are needed.
import * as vec from '../../math/vec3.ts';
import type { Light, Size } from '../../scene/frame.ts';
import type { DirectLight } from './casters.ts';
import * as layout from './kernel.generated.ts';
import type { Address, Kernel } from './kernel.ts';
import type { Drawing } from './passes.ts';
import { planSheet, type Shadowing } from './sheets.ts';
import { columnsOf, type Rows, type ViewSpace } from './view-space.ts';

/** The least difference of cosines over which a spot fades, so that even a hard edge has no division by zero. */
const SHARPEST_CONE = 1e-6;
/** Over this angle, a lamp's falling off is straight to within a part in a thousand. */
const EVEN_ANGLE = 0.06;

const NO_CONE = { axisX: 0, axisY: 0, axisZ: 0, coneEdge: 0, coneRate: 0, beam: 0, evenAngle: EVEN_ANGLE };

function coneOf({ direction, angle, penumbra, beam = 0 }: Light & { kind: 'spot' }, space: ViewSpace): typeof NO_CONE {
  const [axisX, axisY, axisZ] = vec.scale(space.direction(direction), -1);
  const coneEdge = Math.cos(angle);
  const coneRate = 1 / Math.max(SHARPEST_CONE, Math.cos(angle * (1 - penumbra)) - coneEdge);
  const evenAngle = Math.min(EVEN_ANGLE, Math.min(angle, beam ** -0.5) / 8);
  return { axisX, axisY, axisZ, coneEdge, coneRate, beam, evenAngle };
}

export function lightFields(light: Light, space: ViewSpace): layout.Light {
  const isSun = light.kind === 'sun';
  const isLamp = 'position' in light;
  const [x, y, z] = isLamp ? space.point(light.position) : space.direction(isSun ? light.direction : vec.ZERO);
  const [red, green, blue] = vec.scale(light.radiance, isLamp ? space.unit ** -2 : 1);
  const cone = light.kind === 'spot' ? coneOf(light, space) : NO_CONE;
  return { isSun, x, y, z, red, green, blue, sheets: 0, tinting: 0, channel: light.channel ?? 0, ...cone };
}

/** The depths between which a pass draws. */
export type Clip = Pick<layout.Pass, 'clips' | 'nearest' | 'farthest'>;

/** A pass that shades nothing, with one sample for each texel. */
export function writeDepthPass(
  kernel: Kernel,
  projection: Rows,
  [width, height]: Size,
  fields: Pick<layout.Pass, 'scene' | 'selects' | 'depthRate' | 'depthStep'> & Partial<Clip>,
): Address {
  return kernel.struct(layout.Pass, {
    projection: kernel.doubles(columnsOf(projection)),
    clips: false,
    nearest: 0,
    farthest: 0,
    left: 0,
    top: 0,
    right: width,
    bottom: height,
    viewTop: 0,
    viewBottom: height,
    coarse: true,
    ...fields,
  });
}

/** A table of a light's sheets, for the draws that `selects` names. */
export function writeSheets(
  { kernel, sheetTables }: Drawing,
  { scene, selects }: Pick<layout.Pass, 'scene' | 'selects'>,
  light: DirectLight,
  shadowing: Shadowing,
): Address {
  const first = sheetTables.length * layout.CASCADES;
  const table = kernel.tableOnDemand(layout.CASCADES * layout.FACES, (cascade, face) => {
    const key = (first + cascade) * layout.FACES + face;
    const plan = planSheet(shadowing, light, cascade, face);
    if (!plan) return kernel.struct(layout.Sheet, { pass: 0, rows: 0, texel: 0, key });
    const { projection, width, height, right, down, texel } = plan;
    const depths = light.kind === 'sun' ? { depthRate: 0, depthStep: 1 } : { depthRate: texel, depthStep: 0 };
    const pass = writeDepthPass(kernel, projection, [width, height], { scene, selects, ...depths });
    const rows = kernel.floats([...projection.flat(), ...right, ...down]);
    return kernel.struct(layout.Sheet, { pass, rows, texel, key });
  });
  sheetTables.push(table);
  return table;
}

/** By what they are, since the order of a sum of floats can change its last bit. */
export function inOwnOrder<T>(lights: readonly T[]): T[] {
  return lights
    .map((light) => ({ light, key: JSON.stringify(light, (_, value) => (ArrayBuffer.isView(value) ? 0 : value)) }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ light }) => light);
}
