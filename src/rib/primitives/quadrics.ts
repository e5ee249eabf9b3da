import type { Solid } from '../../geometry/geometry.ts';
import type { Generator, PatchValues } from '../../geometry/patches/patch.ts';
import * as mat from '../../math/mat4.ts';
import { clamp, degrees, TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import type { Arguments } from '../syntax/arguments.ts';
import type { Shape, ShapeReader } from './shape.ts';
import { PARAMETERS, type Variable, Variables } from './variables.ts';

export const SPHERE: Solid = { kind: 'solid', shape: 'sphere' };

const line = (from: Vec3, to: Vec3): Generator => ({ kind: 'line', from, to });

const GENERATORS: Readonly<Record<string, (args: Arguments) => Generator>> = {
  Sphere(args): Generator {
    const [radius, low, high] = args.numbers('the radius', 'zmin', 'zmax');
    const angleAt = (z: number): number => Math.asin(clamp(z / radius || 0, -1, 1));
    return { kind: 'arc', center: 0, radius, angles: [angleAt(low), angleAt(high)] };
  },
  Cone(args): Generator {
    const [height, radius] = args.numbers('the height', 'the radius');
    return line([radius, 0, 0], [0, 0, height]);
  },
  Cylinder(args): Generator {
    const [radius, low, high] = args.numbers('the radius', 'zmin', 'zmax');
    return line([radius, 0, low], [radius, 0, high]);
  },
  Hyperboloid: (args) => line(args.vector('point1'), args.vector('point2')),
  Paraboloid(args): Generator {
    const [radius, low, high] = args.numbers('rmax', 'zmin', 'zmax');
    if (radius === 0 || high === 0) return line([0, 0, low], [0, 0, high]);
    return { kind: 'parabola', width: radius ** 2 / high, heights: [low, high] };
  },
  Disk(args): Generator {
    const [height, radius] = args.numbers('the height', 'the radius');
    return line([radius, 0, height], [0, 0, height]);
  },
  Torus(args): Generator {
    const [center, radius, first, last] = args.numbers('the major radius', 'the minor radius', 'phimin', 'phimax');
    return { kind: 'arc', center, radius, angles: [degrees(first), degrees(first + clamp(last - first, -360, 360))] };
  },
};

function valuesOf(variable: Variable | undefined): PatchValues | undefined {
  return (
    variable && { at: variable.values.length > variable.width ? 'corners' : 'spans', values: [...variable.values] }
  );
}

/** The radius of a sphere that lacks nothing, which back ends draw quickest as a solid. */
function wholeRadius(generator: Generator, sweep: number): number | undefined {
  if (generator.kind !== 'arc' || generator.center !== 0 || sweep !== TAU || generator.radius <= 0) return undefined;
  return generator.angles[0] === -Math.PI / 2 && generator.angles[1] === Math.PI / 2 ? generator.radius : undefined;
}

function readerOf(readGenerator: (args: Arguments) => Generator): ShapeReader {
  return (args, context): Shape => {
    const generator = readGenerator(args);
    const sweep = TAU * clamp(args.number('thetamax') / 360, -1, 1);
    const variables = new Variables(args, context, { uniform: 1, varying: 4, vertex: 4 });
    const { opacity } = variables;
    const colors = valuesOf(variables.colors);
    const radius =
      colors || context.isTextured || context.isShaded || opacity === 'varies'
        ? undefined
        : wholeRadius(generator, sweep);
    if (radius) {
      const matrix = mat.fromAxes([radius, 0, 0], [0, 0, radius], [0, -radius, 0]);
      return { kind: 'ready', geometry: SPHERE, matrix, opacity };
    }
    const corners = context.textureCorners && ({ at: 'corners', values: context.textureCorners } as const);
    const uvs = valuesOf(variables.textureCoordinates) ?? corners;
    const others = variables.others.map(([name, it]) => ({ name, width: it.width, ...(valuesOf(it) as PatchValues) }));
    if (context.isShaded && uvs) others.push(PARAMETERS);
    const patch = {
      kind: 'quadric',
      generator,
      sweep,
      colors,
      uvs,
      ...(others.length > 0 && { variables: others }),
    } as const;
    return { kind: 'patches', patches: [patch], opacity };
  };
}

export const QUADRICS: Readonly<Record<string, ShapeReader>> = Object.fromEntries(
  Object.entries(GENERATORS).map(([name, read]) => [name, readerOf(read)]),
);
