import { molecule } from '../../../formats/data/molecule.ts';
import { group } from '../../../scene/node.ts';
import { blobs } from '../../../scene/shapes/blobs.ts';
import { difference, intersection, union } from '../../../scene/shapes/booleans.ts';
import { box, plane, shadowPlane } from '../../../scene/shapes/flats.ts';
import { instances } from '../../../scene/shapes/instances.ts';
import { mesh, polyhedron } from '../../../scene/shapes/meshes.ts';
import { nurbs } from '../../../scene/shapes/nurbs.ts';
import { cone, cylinder, sphere, torus } from '../../../scene/shapes/solids.ts';
import { subdivision } from '../../../scene/shapes/subdivision.ts';
import { surface } from '../../../scene/shapes/surface.ts';
import { extrude, lathe } from '../../../scene/shapes/swept.ts';
import { component } from '../../../time/operators/vectors.ts';
import { signal } from '../../../time/signal.ts';
import { drawn } from '../define.ts';
import { fixed, formula, live, oneOf, REQUIRED } from '../labels.ts';
import { solid } from '../physical.ts';
import type { Labels, ObjectType } from '../row.ts';

const ROD: Labels = {
  radius: live('real', '0.5 unless given.'),
  height: live('real', '1 unless given.'),
  from: live('place', 'One end, in place of a height.'),
  to: live('place', 'The other end.'),
};
const CAGE: Labels = {
  points: live('vectors', 'Its corners.', REQUIRED),
  faces: fixed('lists', 'For each face, the numbers of its corners, from 0.', REQUIRED),
};
const SOLIDS: Labels = {
  solids: fixed('objects', 'What it is made from.', { ...REQUIRED, holds: 'shapes', role: 'node' }),
};
const family = 'Other shapes';

export const SHAPES: readonly ObjectType[] = [
  solid(
    { name: 'SPHERE', help: 'A ball.', labels: { radius: live('real', '1 unless given.') }, make: sphere },
    { isBall: true },
  ),
  solid({
    name: 'BOX',
    aliases: ['CUBE'],
    help: 'A box.',
    labels: { size: live('size', 'One side, or three: 1 unless given.') },
    make: box,
  }),
  solid({ name: 'CYLINDER', help: 'An upright cylinder.', labels: ROD, make: cylinder }),
  solid({ name: 'CONE', help: 'A cone that points up.', labels: ROD, make: cone }),
  solid({
    name: 'TORUS',
    help: 'A ring that lies level.',
    labels: { radius: live('real', 'Of the ring: 1 unless given.'), tube: live('real', 'The radius of its tube.') },
    make: torus,
  }),
  solid(
    {
      name: 'PLANE',
      help: 'A level rectangle, which is fixed unless told otherwise.',
      labels: { size: live('size', 'One side, or two.') },
      make: plane,
    },
    { isFixedByDefault: true },
  ),
  solid({
    name: 'POLYHEDRON',
    help: 'A solid with flat faces.',
    labels: CAGE,
    make: ({ points, faces }) => polyhedron({ points, faces }),
  }),
  solid({
    name: 'MESH',
    help: 'Faces that are shaded smoothly.',
    labels: CAGE,
    make: ({ points, faces }) => mesh({ points, faces }),
  }),
  solid({
    name: 'SUBDIVISION',
    help: 'The smooth shape within a cage of faces.',
    labels: CAGE,
    make: ({ points, faces }) => subdivision({ points, faces }),
  }),
  solid({
    name: 'EXTRUDE',
    aliases: ['EXTRUSION'],
    help: 'A flat outline, made thick.',
    labels: {
      outline: live('lists', 'Pairs of x and y.', REQUIRED),
      depth: live('real', '1 unless given.'),
      holes: fixed('grid', 'Outlines that go right through it.'),
    },
    make: ({ outline, ...options }) => extrude(outline, options),
  }),
  solid({
    name: 'LATHE',
    help: 'A profile, turned about the upright axis.',
    labels: { profile: live('lists', 'Pairs of a radius and a height.', REQUIRED) },
    make: ({ profile }) => lathe(profile),
  }),
  solid({ name: 'UNION', help: 'Solids fused into one.', labels: SOLIDS, make: ({ solids }) => union(solids) }),
  solid({
    name: 'INTERSECTION',
    help: 'What solids have in common.',
    labels: SOLIDS,
    make: ({ solids }) => intersection(solids),
  }),
  solid({
    name: 'DIFFERENCE',
    help: 'The first solid, with the others cut out of it.',
    labels: SOLIDS,
    make: ({ solids }) => difference(solids),
  }),
  drawn({
    name: 'SURFACE',
    family,
    help: 'A sheet that a formula shapes.',
    labels: {
      formula: formula('vector', 'u v', 'Its point for each u and v.'),
      u: live('pair', 'The range of u: [0, 1] unless given.'),
      v: live('pair', 'The range of v.'),
    },
    make: ({ formula: f, ...options }) => surface(f, options),
  }),
  drawn({
    name: 'NURBS',
    family,
    help: 'A smooth sheet that follows a net of points.',
    labels: {
      points: live('grid', 'Rows of points.', REQUIRED),
      weights: live('lists', 'How much each point pulls.'),
      degree: fixed('size', '3 unless given.'),
      holes: fixed('grid', 'Outlines in u and v that are cut out of it.'),
    },
    make: ({ points, ...options }) => nurbs({ points, ...options }),
  }),
  drawn({
    name: 'BLOBS',
    family,
    help: 'Balls that melt into each other.',
    labels: {
      points: live('vectors', 'Their middles.', { ...REQUIRED, initial: [] }),
      radius: live('real', 'Of each alone.', { initial: 1 }),
    },
    make({ points, radius }) {
      const all = signal<never[]>(points);
      return blobs(all.at(0).map((_, i) => ({ at: component(all, i), radius })));
    },
  }),
  drawn({
    name: 'SHADOWPLANE',
    family,
    help: 'Level ground that is unseen but for the shadows on it.',
    labels: { size: live('size', 'One side, or two.'), darkness: live('real', 'From 0 to 1.') },
    make: shadowPlane,
  }),
  drawn({
    name: 'MOLECULE',
    family,
    help: 'Atoms and bonds.',
    labels: {
      file: fixed('file', 'An XYZ file.', REQUIRED),
      style: oneOf('ball-and-stick space-filling sticks', 'How it is drawn.'),
    },
    make: ({ file, ...options }) => molecule(file, options),
  }),
  drawn({
    name: 'COPIES',
    aliases: ['INSTANCES'],
    family,
    help: 'Many copies of one shape, each numbered i from 0.',
    labels: {
      shape: fixed('object', 'What is copied.', { ...REQUIRED, holds: 'shapes', role: 'node' }),
      count: live('real', 'How many.', REQUIRED),
      places: formula('vector', 'i', 'Where copy i is.'),
      turns: formula('quaternion', 'i', 'How it is turned.', { required: false }),
      sizes: formula('size', 'i', 'How it is scaled.', { required: false }),
      colors: formula('string', 'i', 'Its colour.', { required: false, aliases: ['colours'] }),
    },
    make: ({ shape, count, places, turns, sizes, colors }) =>
      instances(shape, { count, position: places, rotation: turns, scale: sizes, color: colors }),
  }),
  drawn({
    name: 'GROUP',
    family,
    help: 'Objects that move, turn and fade together. Their own positions count from it.',
    labels: { members: fixed('objects', 'What it holds.', { ...REQUIRED, holds: 'parts', role: 'node' }) },
    make: ({ members }) => group(members),
  }),
  drawn({
    name: 'OBJECT',
    family,
    help: 'In a subscript, any object that is passed for it. Otherwise an unseen point, to look at or tie to.',
    make: () => group(),
  }),
];
