// What a mark is, and the nodes that marks and axes are.
import type { Geometry } from '../geometry/geometry.ts';
import type { ColorLike } from '../math/css-color.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import type { Content, Pen, Stroke } from '../scene/content.ts';
import type { StrokeOptions } from '../scene/look.ts';
import type { Placed } from '../scene/placed.ts';
import type { Varying, VaryingPair } from '../time/signal.ts';
import type { AxisRule } from './axis.ts';
import type { Chart } from './chart.ts';
import type { ColorRule, ColorScale } from './color-scale.ts';
import type { Extent } from './extent.ts';
import type { Scale } from './scale.ts';

/** The options that all marks have. */
export interface MarkOptions {
  /** Names it in the legend. It may hold TeX between dollars. */
  readonly label?: Varying<string>;
  /** Unless given, the next of a palette that suits the background. */
  readonly color?: Varying<ColorLike>;
}

export interface LineMarkOptions extends MarkOptions, StrokeOptions {}

/** The ranges over which a function is drawn. Unless given, those of the axes. */
export interface Domain {
  readonly x?: VaryingPair;
  readonly y?: VaryingPair;
  readonly z?: VaryingPair;
}

/** A mark on stage, at one time. */
export interface Moment {
  readonly t: number;
  readonly placed: Placed;
  /** When the axes come on stage, and leave. */
  readonly span: Vec2;
  /** All the marks of the chart, itself among them. */
  readonly marks: readonly PlacedMark[];
}

/** What a mark tells its values to. */
export interface Gauge extends Moment {
  /** Final along the axes that its function takes. */
  readonly scales: readonly Scale[];
  readonly extents: readonly Extent[];
  /** For what it shows as colours. */
  readonly colors: Extent;
  /** For anything else that it must keep steady. It comes back as `Sketch.reach`. */
  readonly own: Extent;
  /** Packed points of data. Those that a given range shuts out do not count. */
  addPoints(points: Float64Array): void;
}

/** What a mark draws with. */
export interface Sketch extends Moment {
  readonly pen: Pen;
  readonly chart: Chart;
  /** The scale of its values, if it has any. */
  readonly scale?: ColorScale;
  /** The same, where they are to be shown as colours. */
  readonly colors?: ColorScale;
  readonly reach: Vec2;
  /** In the coordinates of the chart's box. `layer` adds to the node's own. */
  draw(geometry: Geometry, stroke?: Stroke & { readonly layer?: number }): void;
}

/** `V` holds the values of its settings. */
export interface Mark<V = never> {
  /** How the legend shows it. */
  readonly swatch?: 'line' | 'dot' | 'patch' | 'tint';
  /** Whether it is drawn in ink, and takes no colour of the palette. */
  readonly isNeutral?: boolean;
  /** Whether it only annotates: it may widen the range that a function fills, but does not set it. */
  readonly isNote?: boolean;
  /** How many axes, from X on, its function takes. It is measured once their ranges are known. */
  readonly inputs?: number;
  /** Whether it shows values as colours, on areas or on lines and dots. */
  readonly paints?: 'areas' | 'strokes';
  /** Its own colour scale, in place of that of the axes. */
  readonly colorRule?: ColorRule;
  /** Whether it has a shape that unequal scales would distort. */
  readonly wantsEqual?: boolean;
  /** Whether Z is up for it even outside axes. */
  readonly standsUp?: boolean;
  /** The names that it stands at, along one axis. */
  readonly categories?: { readonly axis: number; readonly names: readonly string[] };
  isSolid?(values: V, t: number): boolean;
  /** The ranges of its inputs, where it has its own. */
  domain?(values: V, t: number, axes: ChartRule['axes']): readonly (Vec2 | undefined)[];
  measure?(gauge: Gauge, values: V): void;
  draw?(sketch: Sketch, values: V): void;
}

export interface PlacedMark {
  readonly placed: Placed;
  readonly mark: Mark<unknown>;
}

/** The names along an axis: those of all the marks, in the order of their first use. */
export function categoriesOf(marks: readonly PlacedMark[], axis: number): string[] {
  return [...new Set(marks.flatMap(({ mark: { categories } }) => (categories?.axis === axis ? categories.names : [])))];
}

/** What axes say of the chart that their marks share. */
export interface ChartRule {
  readonly axes: readonly [AxisRule, AxisRule, AxisRule];
  readonly colorRule: ColorRule;
  readonly aspect?: 'equal' | 'free';
  readonly isSolid: boolean;
}

export interface ChartValues {
  readonly x?: Vec2;
  readonly y?: Vec2;
  readonly z?: Vec2;
  readonly size?: Vec2 | Vec3;
}

/** The content of a mark or of axes. */
export interface PlotContent<V = unknown> extends Content<V> {
  readonly mark?: Mark<V>;
  readonly chartRule?: ChartRule;
}

export function contentOf({ spec }: Pick<Placed, 'spec'>): PlotContent {
  return spec.content;
}

/** What lies behind what, in a flat chart. */
export const LAYERS = { grid: -4, map: -3, fill: -2, contour: -1, line: 0, dot: 1, frame: 2, legend: 3 } as const;

/** Areas let the grid, and each other, show through. */
export const TINT_OPACITY = 0.3;
