import { KinoraError } from '../../../math/error.ts';
import { libraryNames } from '../../../shading/library/names.ts';
import { controller } from '../define.ts';
import { fixed, LOOK, live, POSITION } from '../labels.ts';
import { type ObjectType, OTHERS } from '../row.ts';
import { shaderNode } from '../shading.ts';

export const SHADERS: readonly ObjectType[] = [
  controller({
    name: 'SHADER',
    family: 'Shaders',
    help: "A shader in the RenderMan shading language. Any other label is one of the shader's parameters. Objects take it in their `shaders`; a light or an imager works by itself.",
    roles: ['shader'],
    renews: false,
    labels: {
      file: fixed('file', 'A .sl file.'),
      library: fixed('string', `In place of a file, one of Kinora's own: ${libraryNames().join(', ')}.`),
      ...POSITION,
      rotation: LOOK.rotation,
      shadows: fixed('boolean', 'Whether a light casts shadows, as it does unless told.'),
      [OTHERS]: live('setting', "One of the shader's parameters."),
    },
    async make({ file, library, position, rotation, shadows, ...parameters }) {
      if ((file === undefined) === (library === undefined))
        throw new KinoraError("A SHADER needs either 'file' or 'library'.", {
          remedy: 'Write, say, set library "wood".',
        });
      const node = await shaderNode(file ?? library, parameters);
      const turned = rotation === undefined ? node : node.rotate(rotation);
      return (position === undefined ? turned : turned.move(position)).shadows(shadows ?? true);
    },
  }),
];
