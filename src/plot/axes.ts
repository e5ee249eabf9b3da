import * as box from '../math/bounds.ts';
import { checkBoolean, checkChoice, checkOptions, checkPositive, checkString, mustBe } from '../math/check.ts';
import { KinoraError } from '../math/error.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import { checkNode, Node, type Nodes, nodeOf } from '../scene/node.ts';
import { readSettings, type Setting, type Settings } from '../scene/settings.ts';
import { loadTypesetter, type Typesetter } from '../scene/text/typesetter.ts';
import { type Signal, signal, type Varying } from '../time/signal.ts';
import { type AxisChoice, readAxis } from './axis.ts';
import { AXIS_NAMES, perAxis } from './chart.ts';
import { type ColormapChoice, readColorRule } from './color-scale.ts';
import { seriesColor, seriesDash } from './colormaps.ts';
import { holdsMarks, inDataUnits } from './data-nodes.ts';
import { figureOf } from './figure.ts';
import { drawGuides, type GuideChoices } from './guides/guides.ts';
import { LEGEND_PLACES, type LegendPlace } from './guides/legend.ts';
import { Style } from './guides/style.ts';
import { chartOf, uprightOf } from './layout.ts';
import { type ChartRule, type ChartValues, contentOf, type PlotContent } from './mark.ts';
import { rangeCheck } from './scale.ts';
import { surveyOf } from './survey.ts';

/** The options of `axes`. */
export interface AxesOptions {
  /** For each axis a label, a range, or options. */
  readonly x?: AxisChoice;
  readonly y?: AxisChoice;
  /** It points up. With it, or with any mark in three dimensions, the axes are 3D. */
  readonly z?: AxisChoice;
  readonly title?: Varying<string>;
  /** The lengths of the axes in the scene. Unless given, flat axes have the shape of the picture. */
  readonly size?: Varying<Vec2 | Vec3>;
  /** `'equal'` shortens axes until a unit is as long on each. It is the default for shapes and fields. */
  readonly aspect?: 'equal' | 'free';
  /** For the marks that show values as colours and have no `colormap` of their own. */
  readonly colormap?: ColormapChoice;
  /** Where the marks that have a `label` are listed: `'top'` unless given. */
  readonly legend?: Varying<LegendPlace | false>;
  /** There is one unless told. */
  readonly grid?: Varying<boolean>;
  /** Draws flat axes through the origin, with arrows, as in a textbook. */
  readonly cross?: Varying<boolean>;
  /** Multiplies the size of all their text, which otherwise suits the picture. */
  readonly textScale?: Varying<number>;
  /** A font file, relative to the film. */
  readonly font?: string;
}

type AxesValues = ChartValues & GuideChoices & { readonly textScale: number };

function checkLengths(what: string, value: unknown): Vec2 | Vec3 {
  const isValid = Array.isArray(value) && (value.length === 2 || value.length === 3);
  if (isValid && value.every((length) => length > 0 && Number.isFinite(length))) return value as unknown as Vec3;
  throw mustBe(what, 'two or three lengths, such as [8, 5]', value);
}

const RULES = {
  title: [checkString],
  size: [checkLengths],
  legend: [
    (what: string, value: unknown) =>
      value !== false && checkChoice(what, value === true ? 'top' : value, LEGEND_PLACES),
    'top',
  ],
  grid: [checkBoolean, true],
  cross: [checkBoolean, false],
  textScale: [checkPositive, 1],
} as const;

const FIXED = ['x', 'y', 'z', 'aspect', 'colormap', 'font'] as const;

export const AXES_OPTIONS = [...FIXED, ...Object.keys(RULES)] as readonly (keyof AxesOptions)[];

function readChartRule(options: AxesOptions): ChartRule {
  const { aspect, colormap, z } = checkOptions('axes', options, AXES_OPTIONS);
  return {
    axes: perAxis((axis) => readAxis(`axes: ${AXIS_NAMES[axis]}`, options[AXIS_NAMES[axis]])),
    colorRule: readColorRule('axes', colormap),
    aspect: aspect === undefined ? undefined : checkChoice('axes: aspect', aspect, ['equal', 'free'] as const),
    isSolid: z !== undefined,
  };
}

/** Gives each series the next colour of the palette, and puts other nodes in the units of the data. */
function adopted(nodes: readonly Node[], rule: ChartRule): Node[] {
  let series = 0;
  const adopt = (node: Node): Node => {
    const content = contentOf(node);
    const { mark, kind, children } = content;
    if (mark) {
      if (!mark.swatch || mark.paints || mark.isNeutral || node.spec.look.color) return node;
      const index = series++;
      const isPlainLine = mark.swatch === 'line' && !node.spec.look.dash;
      return (isPlainLine ? node.stroke({ dash: seriesDash(index) }) : node).with({
        content: { ...content, defaultColor: (theme) => seriesColor(index, theme, content.draws === 'mesh') },
      });
    }
    if (node.spec.pin) return node;
    if (holdsMarks(node)) return node.with({ content: { ...content, children: children?.map(adopt) } });
    if (!rule.axes.some(({ log }) => log)) return inDataUnits(node);
    throw new KinoraError(`axes: a ${kind} cannot be stretched to fit a log scale.`, {
      remedy: `Put it at a point with at([x, y], ${kind}(…)), or use a mark such as graph or scatter.`,
    });
  };
  return nodes.map(adopt);
}

/** The labels of marks, and of their own colour bars. */
function labelsIn(node: Node): (Signal<string> | undefined)[] {
  const { mark, settings, children = [] } = contentOf(node);
  if (!mark) return children.flatMap(labelsIn);
  const names = mark.categories?.names.map((name) => signal(name)) ?? [];
  return [(settings as { label?: Setting<string> } | undefined)?.label?.signal, mark.colorRule?.label, ...names];
}

/**
 * Axes around some marks, with ticks, a grid, a legend and colour bars. Their ranges cover the marks over the whole
 * film unless given. Any other node in them is in the coordinates of the data.
 */
export function axes(options: AxesOptions, ...marks: Nodes): Node;
export function axes(...marks: Nodes): Node;
export function axes(...given: unknown[]): Node {
  const hasOptions = given.length > 0 && !(given[0] instanceof Node) && !Array.isArray(given[0]);
  const options = (hasOptions ? given[0] : {}) as AxesOptions;
  const rule = readChartRule(options);
  const nodes = given
    .slice(Number(hasOptions))
    .flat()
    .map((node) => checkNode('axes: each argument after the options', node));
  const ranges = rule.axes.map(({ range, log }, axis) => [AXIS_NAMES[axis], { signal: range, check: rangeCheck(log) }]);
  const settings: Settings<AxesValues> = {
    ...readSettings('axes', options, RULES, FIXED),
    ...Object.fromEntries(ranges),
  };
  let typesetter: Typesetter | undefined;
  const content: PlotContent<AxesValues> = {
    kind: 'axes',
    draws: 'lines',
    settings,
    children: adopted(nodes, rule),
    chartRule: rule,
    async load(host): Promise<void> {
      const own = [settings.title.signal, rule.colorRule.label, ...rule.axes.map(({ label }) => label)];
      const labels = [...own, ...nodes.flatMap(labelsIn)].filter((label) => label !== undefined);
      const strings = labels.map((label) => label.at(0) ?? '');
      const live = [
        ...strings.filter((_, i) => !labels[i].isConstant),
        ...rule.axes.map(({ format }) => format?.(1) ?? ''),
      ];
      typesetter = await loadTypesetter(host, {
        strings,
        font: options.font,
        tex: live.some((text) => /\$.*\$/.test(text)),
      });
    },
    draw(pen, values, t): void {
      const figure = figureOf(pen.placed);
      for (const name of surveyOf(figure).lossy) {
        pen.warn(`values of 0 or less have no place on its log ${name} scale, and are left out.`);
      }
      if (typesetter) drawGuides(figure, { pen, style: new Style(pen, typesetter, values.textScale) }, values, t);
      else pen.reserve(box.transform(chartOf(figure, t).box, uprightOf(figure)));
    },
  };
  return nodeOf(content);
}
