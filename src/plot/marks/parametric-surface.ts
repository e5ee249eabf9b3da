import type { Mesh } from '../../geometry/geometry.ts';
import { gridMesh, gridOf } from '../../geometry/grid.ts';
import { checkFunction, checkRange } from '../../math/check.ts';
import { mix } from '../../math/scalar.ts';
import type { Vec2, Vec3 } from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { storePoint } from '../../scene/shapes/elements.ts';
import { checkSteps, type Steps } from '../../scene/shapes/steps.ts';
import { perElement, reuseLast } from '../../time/reuse.ts';
import type { VaryingPair } from '../../time/signal.ts';
import { type Chart, placePoints } from '../chart.ts';
import { clipMesh } from '../clip.ts';
import { type ColormapChoice, type ColorScale, colorsOf } from '../color-scale.ts';
import type { MarkOptions } from '../mark.ts';
import { markNode } from '../mark-node.ts';
import { checkResult } from './function-of-x.ts';

/** The options of `parametricSurface`. */
export interface ParametricSurfaceOptions extends MarkOptions {
  /** The range of each parameter: `[0, 1]` unless given. */
  readonly u?: VaryingPair;
  readonly v?: VaryingPair;
  /** Cells along u and v: 96 unless given. */
  readonly steps?: Steps;
  /** A number for each pair of parameters, which the colour map shows. */
  readonly colorBy?: (u: number, v: number, t: number) => number;
  readonly colormap?: ColormapChoice;
}

/** The surface that a function of two parameters, and perhaps of time, sweeps out in axes. NaN leaves a hole. */
export function parametricSurface(
  f: (u: number, v: number, t: number) => Vec3,
  options: ParametricSurfaceOptions = {},
): Node {
  checkFunction('parametricSurface: its first argument', f);
  const { colorBy } = options;
  if (colorBy !== undefined) checkFunction('parametricSurface: colorBy', colorBy);
  const [across, along] = checkSteps('parametricSurface: steps', options.steps ?? 96, [1, 1]);
  const count = (across + 1) * (along + 1);
  const parametersOf = (index: number, u: Vec2, v: Vec2): Vec2 => [
    mix(...u, (index % (across + 1)) / across),
    mix(...v, Math.floor(index / (across + 1)) / along),
  ];
  const pointsAt = perElement(f, 2, (t, u: Vec2, v: Vec2) => {
    const points = new Float64Array(3 * count);
    for (let i = 0; i < count; i++) storePoint('what its function gives', points, i, f(...parametersOf(i, u, v), t));
    return points;
  });
  const valuesAt = perElement(colorBy, 2, (t, u: Vec2, v: Vec2) =>
    Float64Array.from({ length: colorBy ? count : 0 }, (_, i) => checkResult(colorBy?.(...parametersOf(i, u, v), t))),
  );
  const grid = reuseLast(gridOf);
  const meshOf = reuseLast((points: Float64Array, values: Float64Array, chart: Chart, colors?: ColorScale): Mesh => {
    const mesh = gridMesh(grid(across, along), placePoints(chart, points));
    return clipMesh({ ...mesh, colors: colors && colorsOf(values, colors) }, chart.clip);
  });
  return markNode<{ u: Vec2; v: Vec2 }>(
    {
      kind: 'parametricSurface',
      draws: 'mesh',
      swatch: 'patch',
      rules: { u: [checkRange, [0, 1]], v: [checkRange, [0, 1]] },
      fixed: ['steps', 'colorBy', 'colormap'],
      paints: colorBy && 'areas',
      wantsEqual: true,
      isSolid: () => true,
      measure({ t, addPoints, colors }, { u, v }) {
        addPoints(pointsAt(t, u, v));
        colors.addAll(valuesAt(t, u, v));
      },
      draw: ({ t, chart, colors, draw }, { u, v }) => draw(meshOf(pointsAt(t, u, v), valuesAt(t, u, v), chart, colors)),
    },
    options,
  );
}
