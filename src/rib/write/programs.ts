// Requests for compiled shaders. Their sources are not written: a renderer finds them by their names.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import type { BoundShader } from '../../scene/shaders.ts';
import { codeOf, declaredValuesOf } from '../../shading/program.ts';
import { array, matrixArray, quoted } from './text.ts';

export function spelledValues(values: BoundShader['values']): string {
  const spelled = Object.entries(values).map(([token, list]) => {
    const isText = typeof list[0] === 'string';
    return ` ${quoted(token)} ${isText ? `[${(list as string[]).map(quoted).join(' ')}]` : array(list as number[])}`;
  });
  return spelled.join('');
}

/** A request, made where the shader's own space is the current one. `toWorld` places its item. */
export function inShaderSpace(request: string, shader: BoundShader | undefined, toWorld: Mat4 = mat.IDENTITY): string {
  if (!shader || !(shader.spaces || codeOf(shader).needs.has('spaces'))) return request;
  const { light, shader: own = mat.IDENTITY } = shader.spaces ?? {};
  return `TransformBegin ConcatTransform ${matrixArray(mat.multiply(toWorld, light ?? own))} ${request} TransformEnd`;
}

/** A light shader's request, which has a handle, or an imager's. */
export function compiledRequest(shader: BoundShader, handle?: number): string {
  const [name, values] = [quoted(shader.program.name), spelledValues(declaredValuesOf(shader))];
  return handle === undefined
    ? `Imager ${name}${values}`
    : inShaderSpace(`LightSource ${name} ${handle}${values}`, shader);
}
