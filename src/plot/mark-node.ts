import type { Geometry } from '../geometry/geometry.ts';
import { checkString } from '../math/check.ts';
import * as mat from '../math/mat4.ts';
import type { Pen } from '../scene/content.ts';
import { type Node, nodeOf } from '../scene/node.ts';
import { readSettings, type SettingRules } from '../scene/settings.ts';
import { type ColormapChoice, readColorRule } from './color-scale.ts';
import { seriesColor } from './colormaps.ts';
import { colorGroupsOf, figureOf, spanOnStage } from './figure.ts';
import { chartOf, colorScaleOf, uprightOf } from './layout.ts';
import { LAYERS, type LineMarkOptions, type Mark, type PlotContent, type Sketch } from './mark.ts';
import { surveyOf } from './survey.ts';

function sketchOf(pen: Pen, t: number): Sketch {
  const { placed } = pen;
  const figure = figureOf(placed);
  const index = figure.marks.findIndex((each) => each.placed === placed);
  const group = colorGroupsOf(figure).find(({ marks }) => marks.includes(figure.marks[index]));
  const scale = group && colorScaleOf(figure, group, pen.theme, t);
  const [chart, upright] = [chartOf(figure, t), uprightOf(figure)];
  return {
    t,
    placed,
    span: spanOnStage(figure),
    pen,
    chart,
    marks: figure.marks,
    scale,
    colors: placed.hasOwnColor(t) ? undefined : scale,
    reach: surveyOf(figure).reaches[index],
    draw(geometry, { layer = LAYERS.line, matrix, look, ...stroke } = {}): void {
      pen.draw(geometry, {
        ...stroke,
        matrix: matrix ? mat.multiply(upright, matrix) : upright,
        look: { ...look, layer: (pen.look.layer ?? 0) + (chart.isSolid ? 0 : layer) },
      });
    },
  };
}

export interface MarkRecipe<V> extends Omit<Mark<V>, 'colorRule'> {
  readonly kind: string;
  readonly draws: Geometry['kind'];
  /** Its settings. */
  readonly rules: SettingRules<V>;
  /** Its other options, besides `label`, `color` and, for lines, `width` and `dash`. */
  readonly fixed?: readonly string[];
}

/** The node for a mark, with the options that all marks have. */
export function markNode<V>(recipe: MarkRecipe<V>, options: LineMarkOptions & { colormap?: ColormapChoice }): Node {
  const { kind, draws, rules, fixed = [] } = recipe;
  const others = ['color', ...(draws === 'lines' ? ['width', 'dash'] : []), ...fixed];
  const settings = readSettings<V>(kind, options, { ...rules, label: [checkString] }, others);
  const { color, width, dash, colormap } = options;
  const content: PlotContent<V> = {
    kind,
    draws,
    settings,
    mark: { ...recipe, colorRule: colormap === undefined ? undefined : readColorRule(kind, colormap) },
    defaultColor: (theme) => (recipe.isNeutral ? theme.ink : seriesColor(0, theme, draws === 'mesh')),
    draw(pen, values, t): void {
      // Axes have already kept room for whatever is clipped to them.
      const isCovered = pen.isFraming && figureOf(pen.placed).hasAxes && pen.placed.spec.transforms.length === 0;
      if (!isCovered) recipe.draw?.(sketchOf(pen, t), values);
    },
  };
  const node = nodeOf(content).stroke({ width, dash });
  return color === undefined ? node : node.color(color);
}
