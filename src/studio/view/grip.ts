// The sentences that the handles say.
import type { Mat4 } from '../../math/mat4.ts';
import * as mat from '../../math/mat4.ts';
import { axisAngle } from '../../math/quat.ts';
import { degrees } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { textOf } from '../../story/editing/layout.ts';
import { plainValue, spell, spellRotation } from '../../story/editing/words.ts';
import { writtenRotation } from '../parts/angles.ts';
import { snapped } from '../parts/drag.ts';
import type { Entry, Inspection } from '../shared/survey.ts';
import {
  isAnimating,
  type Subject,
  settingCommand,
  slotOf,
  slotOfVerb,
  subjectOf,
  walkCommand,
} from '../state/phrasing.ts';
import { scriptText } from '../state/script.ts';
import { entries, inspections, reference } from '../state/selection.ts';

const AXES = [vec.X, vec.Y, vec.Z];
const isVector = (value: unknown): value is Vec3 =>
  Array.isArray(value) && value.length === 3 && value.every(Number.isFinite);
const rounded = (vector: Vec3, step: number): number[] => vector.map((part) => snapped(part, step));

/** An entry as it is when a handle takes hold of it, in the axes that the user has chosen. */
export class Grip {
  readonly origin: Vec3;
  /** What it turns and grows about. */
  readonly pivot: Vec3;
  readonly axes: readonly Vec3[];
  readonly ownAxes: readonly Vec3[];
  readonly #entry: Entry;
  readonly #matrix: Mat4;
  readonly #parent: Mat4;
  readonly #other: Entry | undefined;

  constructor(entry: Entry, { matrix = mat.IDENTITY, parent = mat.IDENTITY }: Inspection) {
    const chosen = reference.value;
    const other =
      typeof chosen === 'object' && chosen.key !== entry.key ? inspections.value.get(chosen.key) : undefined;
    const axesOf = (frame: Mat4): Vec3[] => AXES.map((axis) => mat.decompose(frame).rotation.rotate(axis));
    [this.#entry, this.#matrix, this.#parent] = [entry, matrix, parent];
    this.#other = other?.matrix && entries.value.get(other.key);
    this.origin = mat.origin(matrix);
    this.pivot = mat.origin(other?.matrix ?? matrix);
    this.ownAxes = axesOf(matrix);
    this.axes = chosen === 'world' ? AXES : axesOf(other?.matrix ?? matrix);
  }

  get #subject(): Subject {
    return subjectOf(this.#entry);
  }

  /** Whether its type has a label for what a tool changes. */
  has(label: 'position' | 'rotation' | 'scale'): boolean {
    return label in this.#subject.type.labels;
  }

  /** By an offset in the world, to the nearest `step`. */
  moved(offset: Vec3, step: number): string {
    const walk =
      'walks' in this.#subject.type.verbs && walkCommand(this.#subject, rounded(vec.add(this.origin, offset), step));
    if (walk) return walk;
    if (!this.#isRelative('moves')) return settingCommand(this.#subject, { position: this.#position(offset, step) });
    const by = this.axes.map((axis) => snapped(vec.dot(offset, axis), step));
    return this.#relative(`moves by ${spell(by)} along`);
  }

  /** About one of its axes, in degrees. */
  turned(index: number, angle: number): string {
    if (this.#isRelative('turns')) return this.#relative(`turns angle ${angle} axis ${spell(AXES[index])} about`);
    const { written } = slotOf(this.#subject, 'rotation');
    const outer = mat.decompose(this.#parent).rotation;
    const actual = outer.inverse().times(mat.decompose(this.#matrix).rotation);
    const start = (!isAnimating.value && written && writtenRotation(written)) || actual;
    const turn = axisAngle(outer.inverse().rotate(this.axes[index]), degrees(angle));
    return settingCommand(this.#subject, { rotation: spellRotation(turn.times(start)) });
  }

  /** Along one of its own axes, or along all. */
  scaled(index: number | undefined, factor: number, step: number): string {
    const local = mat.multiply(mat.invert(this.#parent) ?? mat.IDENTITY, this.#matrix);
    const sizes = mat
      .decompose(local)
      .scale.map((size, i) => Number((size * ((index ?? i) === i ? factor : 1)).toPrecision(3)));
    const scale = spell(sizes.every((size) => size === sizes[0]) ? sizes[0] : sizes);
    if (!this.#other) return settingCommand(this.#subject, { scale });
    const arm = vec.sub(this.origin, this.pivot);
    const grown = index === undefined ? arm : vec.sub(arm, vec.reject(arm, this.ownAxes[index]));
    return settingCommand(this.#subject, { scale, position: this.#position(vec.scale(grown, factor - 1), step) });
  }

  /** What the script says is shifted, so that a formula lives on and a falling body keeps its start. */
  #position(offset: Vec3, step: number): string {
    const inverse = mat.invert(this.#parent) ?? mat.IDENTITY;
    const shift = mat.transformDirection(inverse, offset);
    const fine = step * 10 ** Math.floor(Math.log10(mat.largestScale(inverse)) + 1e-9);
    const shifted = (start: Vec3): string =>
      spell(start.map((part, i) => (Math.abs(shift[i]) < fine / 2 ? part : snapped(part + shift[i], fine))));
    const { written } = slotOf(this.#subject, 'position');
    if (isAnimating.value || !written || written.kind === 'name')
      return shifted(mat.transformPoint(inverse, this.origin));
    const plain = plainValue(written);
    if (isVector(plain)) return shifted(plain);
    const isSum = written.kind === 'chain' && written.operators.at(-1)?.text === '+';
    const last = isSum ? plainValue(written.items[written.items.length - 1]) : undefined;
    if (!isSum || !isVector(last)) return `${textOf(scriptText.value, written)} + ${spell(rounded(shift, fine))}`;
    return scriptText.value.slice(written.from, written.items[written.items.length - 1].from) + shifted(last);
  }

  #isRelative(verb: string): boolean {
    return this.#other !== undefined && verb in this.#subject.type.verbs;
  }

  #relative(words: string): string {
    const [subject, other] = [this.#subject, subjectOf(this.#other as Entry)];
    const { time, pace } = slotOfVerb(subject);
    return `${subject.prelude}${other.prelude}AT ${time}: ${subject.name} ${words} ${other.name}${pace};`;
  }
}
