import { problem } from '../math/error.ts';
import type { Score } from '../time/score.ts';
import type { Size, View } from './frame.ts';
import type { BoundShader } from './shaders.ts';

function anyShaderOf({ imager, lights, items }: View): BoundShader | undefined {
  for (const { material } of items) {
    const shader =
      material.programs &&
      (material.programs.surface ?? material.programs.displacement ?? material.programs.atmosphere);
    if (shader) return shader;
  }
  return imager ?? lights.find(({ shader }) => shader)?.shader;
}

/** A view with its displacements done and its shaders ready to run. One that has no shaders stands as it is. */
export function withShading(view: View, size: Size, score: Score): View {
  const engine = anyShaderOf(view)?.program.engine;
  return (
    engine?.prepare(view, size, (message, remedy) => score.warn(message, () => problem(message, { remedy }))) ?? view
  );
}
