import { table } from '../../../formats/data/read-table.ts';
import { KinoraError } from '../../../math/error.ts';
import * as plot from '../../../plot/index.ts';
import type { Node } from '../../../scene/node.ts';
import { drawn, type TypeOptions } from '../define.ts';
import { fixed, formula, live, oneOf, PLACES_ON_SCREEN, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType, Options } from '../row.ts';

const range = (axis: string): Labels => ({
  [`${axis}_range`]: fixed('pair', `The least and the most ${axis}.`, { as: axis }),
});
const PLANE: Labels = { ...range('x'), ...range('y') };
const COLORMAP: Labels = { colormap: fixed('string', 'Such as "viridis" or "magma".', { aliases: ['colourmap'] }) };
const LEGEND: Labels = { legend: fixed('string', 'What the legend calls it.', { as: 'label' }) };
const HEIGHTS: Labels = { formula: formula('real', 'x y', 'Its value at each x and y.'), ...PLANE };
const FLOW: Labels = {
  formula: formula('pair', 'x y', 'The flow at each x and y, such as [-y, x].'),
  count: fixed('real', 'How many there are across it.'),
  ...PLANE,
  ...COLORMAP,
};
const DATA: Labels = {
  file: fixed('file', 'A table, such as a CSV file.'),
  columns: fixed('strings', 'Those of the table to plot. Unless given, the first ones.'),
};
const XY: Labels = {
  xs: fixed('reals', 'Each x, in place of a file.'),
  ys: fixed('reals', 'Each y.'),
  ...DATA,
  ...LEGEND,
};

const mark = (row: TypeOptions): ObjectType => drawn({ family: 'Plots', roles: ['mark'], ...row });

/** Makes a mark from `count` columns, which are in a file or else in the script. */
function fromData(count: number, make: (columns: never[], options: Options) => Node): TypeOptions['make'] {
  return async ({ file, columns, xs, ys, ...options }) => {
    const data = file === undefined ? undefined : await table(file);
    const names = (columns as readonly string[] | undefined) ?? data?.columns.slice(0, count);
    const values = data ? names?.map((name) => data.column(name)) : [xs, ys].slice(0, count);
    if (values?.every((column) => column !== undefined)) return make(values as never[], options);
    throw new KinoraError('This plot has no data.', { remedy: 'Set its file, or its numbers.' });
  };
}

function axesOf({ members, ...options }: Options): Node {
  const { x, y, z, x_label, y_label, z_label, x_log, y_log, ...rest } = options;
  const height = z || z_label ? { z: { range: z, label: z_label } } : {};
  return plot.axes(
    { ...rest, x: { range: x, label: x_label, log: x_log }, y: { range: y, label: y_label, log: y_log }, ...height },
    members ?? [],
  );
}

export const PLOTS: readonly ObjectType[] = [
  drawn({
    name: 'AXES',
    aliases: ['PLOT'],
    family: 'Plots',
    help: 'A frame with ticks, around what is plotted.',
    labels: {
      members: fixed('objects', 'What is plotted in it.', { holds: 'parts', role: 'node', aliases: ['marks'] }),
      title: live('text', 'Words above it.'),
      size: live('size', 'Its width and height, or three lengths.'),
      grid: live('boolean', 'Whether it has grid lines.'),
      aspect: oneOf('equal free', 'Whether a unit is as long on each axis.'),
      ...Object.fromEntries(
        [...'xyz'].map((axis) => [`${axis}_label`, fixed('string', `The name of the ${axis} axis.`)]),
      ),
      ...Object.fromEntries(
        [...'xy'].map((axis) => [`${axis}_log`, fixed('boolean', `Whether ${axis} goes by powers of ten.`)]),
      ),
      ...PLANE,
      ...range('z'),
      ...COLORMAP,
    },
    make: axesOf,
  }),
  mark({
    name: 'GRAPH',
    help: 'The graph of a formula, or a line through data.',
    labels: { formula: formula('real', 'x', 'Its y for each x.', { required: false }), ...range('x'), ...XY },
    make: ({ formula: f, ...options }, making) =>
      f
        ? plot.graph(f, options)
        : fromData(2, (columns, rest) => plot.graph(...([...columns, rest] as [never, never])))(options, making),
  }),
  mark({
    name: 'AREA',
    help: 'The area under a graph.',
    labels: {
      formula: formula('real', 'x', 'Its y for each x.'),
      baseline: fixed('real', 'Its other edge.'),
      ...range('x'),
      ...LEGEND,
    },
    make: ({ formula: f, ...options }) => plot.area(f, options),
  }),
  mark({
    name: 'PARAMETRIC',
    help: 'A curve in a plot.',
    labels: {
      formula: formula('reals', 's', 'Its [x, y] or [x, y, z] for each s.'),
      range: fixed('pair', 'The range of s.'),
      ...LEGEND,
    },
    make: ({ formula: f, ...options }) => plot.parametric(f, options),
  }),
  mark({
    name: 'RULE',
    help: 'A line right across a plot.',
    labels: {
      x: live('real', 'Makes it upright, at this x.'),
      y: live('real', 'Makes it level, at this y.'),
      ...LEGEND,
    },
    make: plot.rule,
  }),
  mark({
    name: 'SCATTER',
    help: 'A dot for each row of data.',
    labels: { ...XY, size: live('real', 'Of the dots.') },
    make: fromData(2, (columns, options) => plot.scatter(...([...columns, options] as [never, never]))),
  }),
  mark({
    name: 'BARS',
    help: 'A bar chart.',
    labels: {
      names: fixed('strings', 'One for each bar.', REQUIRED),
      values: live('reals', 'Their lengths.', { ...REQUIRED, initial: [] }),
      horizontal: fixed('boolean', 'Whether they lie on their side.'),
      ...LEGEND,
    },
    make: ({ names, values, ...options }) => plot.bars(names, values, options),
  }),
  mark({
    name: 'HISTOGRAM',
    help: 'How often values occur.',
    labels: {
      values: fixed('reals', 'The values, in place of a file.', { as: 'xs' }),
      ...DATA,
      bins: fixed('real', 'How many bars.'),
      ...LEGEND,
    },
    make: fromData(1, ([values], options) => plot.histogram(values, options)),
  }),
  mark({
    name: 'HEATMAP',
    help: 'A formula, as colours.',
    labels: { ...HEIGHTS, ...COLORMAP },
    make: ({ formula: f, ...options }) => plot.heatmap(f, options),
  }),
  mark({
    name: 'HEIGHTFIELD',
    help: 'A formula, as a landscape.',
    labels: { ...HEIGHTS, ...COLORMAP },
    make: ({ formula: f, ...options }) => plot.heightField(f, options),
  }),
  mark({
    name: 'CONTOURS',
    help: 'The lines along which a formula keeps its value.',
    labels: {
      ...HEIGHTS,
      levels: live('real', 'How many.'),
      filled: fixed('boolean', 'Whether the bands are coloured.'),
      ...COLORMAP,
    },
    make: ({ formula: f, ...options }) => plot.contours(f, options),
  }),
  mark({
    name: 'IMPLICIT',
    help: 'The line along which a formula has one value.',
    labels: { ...HEIGHTS, level: live('real', 'That value: 0 unless given.'), ...LEGEND },
    make: ({ formula: f, ...options }) => plot.implicit(f, options),
  }),
  mark({
    name: 'ISOSURFACE',
    help: 'The surface on which a formula has one value.',
    labels: {
      formula: formula('real', 'x y z', 'Its value at each point.'),
      level: live('real', 'That value.'),
      ...PLANE,
      ...range('z'),
    },
    make: ({ formula: f, ...options }) => plot.isosurface(f, options),
  }),
  mark({
    name: 'PARAMETRIC_SURFACE',
    help: 'A sheet in a plot.',
    labels: {
      formula: formula('vector', 'u v', 'Its point for each u and v.'),
      u: fixed('pair', 'The range of u.'),
      v: fixed('pair', 'The range of v.'),
      ...COLORMAP,
    },
    make: ({ formula: f, ...options }) => plot.parametricSurface(f, options),
  }),
  mark({
    name: 'VECTORFIELD',
    help: 'A flow, as arrows.',
    labels: FLOW,
    make: ({ formula: f, ...options }) => plot.vectorField(f, options),
  }),
  mark({
    name: 'STREAMLINES',
    help: 'A flow, as lines.',
    labels: FLOW,
    make: ({ formula: f, ...options }) => plot.streamlines(f, options),
  }),
  mark({
    name: 'TRACE',
    help: 'A value, drawn against time as it happens.',
    labels: {
      value: live('size', 'A real, or a point of the plot.', { ...REQUIRED, initial: 0 }),
      memory: fixed('real', 'For how long each part stays.', { as: 'lasts' }),
      ...LEGEND,
    },
    make: ({ value, ...options }) => plot.trace(value, options),
  }),
  drawn({
    name: 'LIVEGRAPH',
    family: 'Plots',
    help: 'A small graph of a value against time, on the screen.',
    labels: {
      value: live('real', 'Such as ball.y.', { ...REQUIRED, initial: 0 }),
      title: live('text', 'Words above it.'),
      memory: fixed('real', 'How much time it shows.', { as: 'lasts' }),
      pin: oneOf(PLACES_ON_SCREEN, 'Where on the screen it is.'),
    },
    make: ({ value, ...options }) => plot.liveGraph(value, options),
  }),
];
