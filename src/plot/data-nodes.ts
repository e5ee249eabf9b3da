// Puts ordinary nodes at the coordinates of the data.
import * as box from '../math/bounds.ts';
import { KinoraError } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import type { Vec3 } from '../math/vec3.ts';
import * as vec from '../math/vec3.ts';
import { type Place, pointOf } from '../scene/camera.ts';
import { checkNode, type Node, type Nodes, nodeOf } from '../scene/node.ts';
import { topLevel, visit } from '../scene/pen.ts';
import type { Placed } from '../scene/placed.ts';
import { REQUIRED, readSettings } from '../scene/settings.ts';
import { Sheet } from '../scene/sheet.ts';
import { DEFAULT_BACKGROUND, themeOn } from '../scene/theme.ts';
import type { Varying } from '../time/signal.ts';
import { perAxis, pointPlacing } from './chart.ts';
import { checkDataPoint, type DataPoint, widened } from './columns.ts';
import { figureOf } from './figure.ts';
import { chartOf, uprightOf } from './layout.ts';
import { contentOf, type PlotContent } from './mark.ts';

/** Solids in a flat chart are pressed into its plane, so that the automatic camera still sees it square on. */
const FLATTENING = 1e-3;

/** Nodes whose origin is at a point of the data, and which keep their own shape and size: `at([2, 4], label('peak'))`. */
export function at(point: Varying<DataPoint> | Place, ...nodes: Nodes): Node {
  const content: PlotContent<{ at: DataPoint }> = {
    kind: 'at',
    children: nodes.flat().map((node) => checkNode('at: each argument after the first', node)),
    settings: readSettings('at', { at: pointOf(point as Place) }, { at: [checkDataPoint, REQUIRED] }),
    mark: { isNote: true, measure: (gauge, values) => gauge.addPoints(Float64Array.from(widened(values.at))) },
    place(values, _, placed, t): Mat4 {
      const figure = figureOf(placed);
      if (!figure.hasAxes) return mat.translation(widened(values.at));
      const chart = chartOf(figure, t);
      const place = mat.transformPoint(uprightOf(figure), pointPlacing(chart)(widened(values.at)));
      if (place.every(Number.isFinite))
        return mat.withOrigin(mat.scaling([1, 1, chart.isSolid ? 1 : FLATTENING]), place);
      throw new KinoraError(`the point [${values.at.join(', ')}] has no place on a log scale.`);
    },
  };
  return nodeOf(content);
}

/** From the data's coordinates to those of the axes above. */
function dataMatrix(placed: Placed, t: number): Mat4 {
  const figure = figureOf(placed);
  const chart = chartOf(figure, t);
  const [x, y, z] = perAxis((axis) => {
    const [from, to] = chart.scales[axis].range;
    return box.size(chart.box)[axis] / (to - from);
  });
  const factors: Vec3 = [x, y, z || FLATTENING * Math.min(Math.abs(x), Math.abs(y))];
  return mat.multiply(uprightOf(figure), mat.withOrigin(mat.scaling(factors), pointPlacing(chart)(vec.ZERO)));
}

function cornersOf(placed: Placed, t: number): Float64Array {
  const sheet = new Sheet();
  const { size } = placed.run.production;
  visit(placed, t, topLevel(sheet, { theme: themeOn(DEFAULT_BACKGROUND), size, sceneSize: () => undefined }));
  return Float64Array.from(sheet.rooms(false).flatMap(({ bounds }) => bounds.flat()));
}

/** A node that is measured in the units of the data, and is stretched as they are. */
export function inDataUnits(node: Node): Node {
  const content: PlotContent = {
    kind: 'group',
    children: [node],
    mark: { isNote: true, measure: (gauge) => gauge.addPoints(cornersOf(gauge.placed.children[0], gauge.t)) },
    place: (_values, _up, placed, t) => dataMatrix(placed, t),
  };
  return nodeOf(content);
}

export function holdsMarks(node: Node): boolean {
  const { mark, chartRule, children = [] } = contentOf(node);
  return mark !== undefined || (!chartRule && children.some(holdsMarks));
}
