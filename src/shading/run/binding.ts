// One use of a program in a machine: its block, with the values of its parameters.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import * as vec from '../../math/vec3.ts';
import type { BoundShader } from '../../scene/shaders.ts';
import { isSpatial } from '../compile/values.ts';
import { BlockField, Given } from '../layout.ts';
import type { Code, Parameter, Program } from '../program.ts';
import { numberOfString } from '../strings.ts';
import type { Machine } from './machine.ts';
import { type CameraSpaces, inverseOf } from './spaces.ts';

export class Binding {
  readonly shader: BoundShader;
  readonly code: Code;
  readonly block: number;
  readonly run: ReturnType<Machine['runOf']>;
  /** It has to be told where its item is. */
  readonly isPlaced: boolean;
  readonly isAmbient: boolean;
  /** The parameters that a mesh may give values for. */
  readonly varying: readonly Parameter[];
  readonly #machine: Machine;
  readonly #camera: CameraSpaces;
  /** From the item's coordinates to the world. */
  #toWorld: Mat4 | undefined;

  constructor(machine: Machine, shader: BoundShader, camera: CameraSpaces) {
    this.shader = shader;
    this.code = (shader.program as Program).code;
    this.block = machine.allocate(this.code.blockBytes);
    this.run = machine.runOf(shader.program as Program);
    this.isAmbient = this.code.needs.has('ambient');
    this.#machine = machine;
    this.#camera = camera;
    const parameters = [...this.code.parameters.values()];
    this.varying = parameters.filter(({ planes }) => planes !== undefined);
    this.isPlaced =
      this.code.needs.has('spaces') || parameters.some(({ name, type }) => isSpatial(type) && shader.values[name]);
    machine.floats[(this.block + BlockField.time) / 4] = shader.time ?? 0;
    for (const parameter of parameters) this.reset(parameter);
  }

  /** What was given for a parameter, as the code holds it. */
  givenFor({ name, type, size }: Parameter): readonly number[] | undefined {
    const given = Object.hasOwn(this.shader.values, name) ? this.shader.values[name] : undefined;
    if (given?.length !== size) return undefined;
    if (type === 'string') return (given as readonly string[]).map(numberOfString);
    const numbers = given as readonly number[];
    if (!isSpatial(type)) return numbers;
    const matrix = this.fromSpace('shader');
    return Array.from({ length: size / 3 }, (_, i) => moved(type, matrix, vec.read(numbers, i))).flat();
  }

  /** Gives a parameter the value that it has for the whole shader. */
  reset(parameter: Parameter): void {
    const at = (this.block + parameter.offset) / 4;
    const given = this.givenFor(parameter);
    this.#machine.integers[at] = given ? Given.uniform : Given.default;
    if (given) this.#machine.floats.set(given, at + 1);
  }

  /** Lights and imagers are in the world, and the rest are where their item is. */
  place(ofItem: Mat4): void {
    if (!this.isPlaced) return;
    const toWorld = this.code.kind === 'light' || this.code.kind === 'imager' ? mat.IDENTITY : ofItem;
    if (toWorld === this.#toWorld) return;
    this.#toWorld = toWorld;
    for (const parameter of this.code.parameters.values()) if (isSpatial(parameter.type)) this.reset(parameter);
    for (const { slot } of this.code.questions) if (slot) this.#machine.floats[(this.block + slot) / 4] = Number.NaN;
  }

  /** From a named space to the current one. A name that is not known stands for the current one. */
  fromSpace(name: string): Mat4 {
    const { spaces = {} } = this.shader;
    const camera = this.#camera;
    const fromItem = mat.multiply(camera.fromWorld, this.#toWorld ?? mat.IDENTITY);
    if (Object.hasOwn(spaces, name)) return mat.multiply(fromItem, spaces[name]);
    if (name === 'world') return camera.fromWorld;
    if (name === 'light') return this.fromSpace('shader');
    if (name === 'shader' || name === 'object') return fromItem;
    const toPicture = camera.toPicture(name);
    return toPicture ? inverseOf(toPicture) : mat.IDENTITY;
  }

  toSpace(name: string): Mat4 {
    return this.#camera.toPicture(name) ?? inverseOf(this.fromSpace(name));
  }
}

/** A point, a vector or a normal, through an affine map. */
export function moved(type: Parameter['type'], matrix: Mat4, value: vec.Vec3): vec.Vec3 {
  if (type === 'point') return mat.transformPoint(matrix, value);
  if (type === 'vector') return mat.transformDirection(matrix, value);
  const back = inverseOf(matrix);
  return [
    vec.dot(mat.column(back, 0), value),
    vec.dot(mat.column(back, 1), value),
    vec.dot(mat.column(back, 2), value),
  ];
}
