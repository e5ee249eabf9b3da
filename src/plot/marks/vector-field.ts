import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { checkBoolean, checkInteger } from '../../math/check.ts';
import { mix } from '../../math/scalar.ts';
import * as vec from '../../math/vec3.ts';
import type { Node } from '../../scene/node.ts';
import { perElement } from '../../time/reuse.ts';
import { type Chart, perAxis } from '../chart.ts';
import { markNode } from '../mark-node.ts';
import { type Arrow, arrowDrawer } from './arrow-shapes.ts';
import type { DomainValues } from './field.ts';
import { Flow, type FlowOptions, type VectorFunction } from './flow.ts';

/** The options of `vectorField`. */
export interface VectorFieldOptions extends Omit<FlowOptions, 'width' | 'dash'> {
  /** How many arrows there are along its longest side: 24 in the plane and 7 in space, unless given. */
  readonly count?: number;
  /** Gives all arrows one length, so that they show direction alone. */
  readonly normalize?: boolean;
}

const MOST_ARROWS = [0, 0, 400, 60];

/**
 * Arrows on an even grid. Their lengths are in proportion to the vectors', by one factor for the whole film, but none
 * outgrows its cell.
 */
export function vectorField(f: VectorFunction, options: VectorFieldOptions = {}): Node {
  const flow = new Flow('vectorField', f);
  const { dimensions } = flow;
  const count = checkInteger(
    'vectorField: count',
    options.count ?? (dimensions === 2 ? 24 : 7),
    1,
    MOST_ARROWS[dimensions],
  );
  const normalize = checkBoolean('vectorField: normalize', options.normalize ?? false);
  const arrowsOf = perElement(f, dimensions, (t, chart: Chart, region: Bounds, fastest: number, progress: number) => {
    const [size, velocityAt] = [box.size(region), flow.inBox(chart, t)];
    const counts = size.map((length) => Math.max(1, Math.round((count * length) / Math.max(...size))));
    const cell = Math.min(...size.slice(0, dimensions).map((length, axis) => length / counts[axis]));
    return Array.from({ length: counts[0] * counts[1] * counts[2] }, (_, i): Arrow => {
      const indices = [i % counts[0], Math.floor(i / counts[0]) % counts[1], Math.floor(i / counts[0] / counts[1])];
      const middle = perAxis((axis) => mix(region[0][axis], region[1][axis], (indices[axis] + 0.5) / counts[axis]));
      const { direction, speed } = velocityAt(middle);
      const share = progress * (normalize ? 0.85 * Math.sign(speed) : Math.min(1, speed / fastest));
      const length = 0.9 * cell * share;
      const head = Math.min(0.3 * cell * Math.sqrt(share), 0.7 * length);
      return { tip: vec.addScaled(middle, direction, length / 2), direction, length, head, value: speed };
    }).filter(({ length }) => length > 0);
  });
  const drawArrows = arrowDrawer(dimensions);
  return markNode<DomainValues>(
    {
      ...flow.recipe(options),
      kind: 'vectorField',
      draws: 'outline',
      fixed: ['colormap', 'count', 'normalize'],
      draw(sketch, domain) {
        const { t, pen, chart, reach } = sketch;
        const region = flow.region(chart, domain);
        if (region) drawArrows(sketch, arrowsOf(t, chart, region, reach[1], pen.progress));
      },
    },
    options,
  );
}
