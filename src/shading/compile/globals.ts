// The global variables. Only those that a shader turns out to use are loaded.
import type { SourceLocation } from '../../math/site.ts';
import type { ShaderKind } from '../../scene/shaders.ts';
import type { Local, Operand } from '../code/emitter.ts';
import { BlockField, GlobalPlane, OPACITY, PLANE, planeAt } from '../layout.ts';
import { numberOfString } from '../strings.ts';
import type { Type } from '../syntax/tree.ts';
import type { Context } from './context.ts';
import { changeSpace } from './matrices.ts';
import { type Place, valueFrom, widthOf } from './values.ts';

const SHARED = {
  point: 'P E',
  vector: 'I L dPdu dPdv dPdtime',
  normal: 'N Ng',
  color: 'Cl Ol',
  float: 's t u v du dv time dtime ncomps',
} as const;

const OWN: Readonly<Record<ShaderKind, Partial<Record<Type, string>>>> = {
  surface: { color: 'Cs Os Ci Oi' },
  displacement: { color: 'Cs Os' },
  light: { point: 'Ps', normal: 'Ns', color: 'Cs Os' },
  volume: { color: 'Cs Os Ci Oi' },
  imager: { color: 'Ci Oi', float: 'alpha' },
};

/** These need the surface's parameters, which take some work to find. */
const PARAMETRIC = /^(s|t|u|v|du|dv|dPdu|dPdv)$/;
/** These change slowly across a smooth surface. */
const SMOOTH = /^(N|Ng|I|Cs|Os|Ci|Oi)$/;
const UNIFORM = /^(E|Os|time|dtime|ncomps|dPdtime)$/;

export class Globals {
  /** The locals of those that have been used. */
  readonly #used = new Map<string, Local[]>();
  readonly written = new Set<string>();
  /** `Oi` is given something other than `Os`, and something other than that or 1. */
  keepsOpacity = true;
  setsOpacity = false;
  readonly #c: Context;

  constructor(c: Context) {
    this.#c = c;
    for (const [type, names] of [SHARED, OWN[c.kind]].flatMap((it) => Object.entries(it)))
      for (const name of names.split(' ')) c.globals.places.set(name, this.#placeFor(name, type as Type));
    const pi = valueFrom('float', [Math.fround(Math.PI)]);
    c.globals.places.set('PI', { name: 'PI', type: 'float', read: () => pi, write: () => undefined });
  }

  #placeFor(name: string, type: Type): Place {
    const c = this.#c;
    const parts = Array.from({ length: widthOf(type) }, () => c.e.reserve());
    const variable = c.variable(name, { type }, parts);
    const place: Place = {
      ...variable,
      read: () => {
        this.#used.set(name, parts);
        if (PARAMETRIC.test(name) && c.kind !== 'imager') c.needs.add('parameters');
        if (/^[stuv]$/.test(name)) c.needs.add('coordinates');
        if (name === 'time') c.needs.add('time');
        if (!SMOOTH.test(name) && !UNIFORM.test(name)) c.noteDetail();
        return { type, parts, isVarying: !UNIFORM.test(name) || this.written.has(name), place };
      },
      write: (given, isVarying, at, mask) => {
        this.#used.set(name, parts);
        this.written.add(name);
        const isOwnOpacity = given.every((part, i) => part === this.#used.get('Os')?.[i]) && !this.written.has('Os');
        if (name === 'Oi' && !isOwnOpacity) {
          this.keepsOpacity = false;
          this.setsOpacity ||= given.some((part) => part !== 1);
        }
        variable.write(given, isVarying, at, mask);
      },
    };
    return place;
  }

  #initial(name: string, at: SourceLocation): readonly Operand[] {
    const c = this.#c;
    const { e, kind } = c;
    const planes = (base: Local, first: number): Operand[] => [0, 1, 2].map((i) => e.load([base, first + i * PLANE]));
    if (name === 'Os' || (name === 'Oi' && kind === 'surface'))
      return [0, 4, 8].map((offset) => e.load([undefined, OPACITY + offset], 'loadAll'));
    if (name === 'time') return [e.load([c.block, BlockField.time], 'loadAll')];
    if (name === 'ncomps') return [3];
    if (name === 'Ps') return planes(c.address(c.positions, c.group), 0);
    if (name === 'Ns') return planes(c.group, planeAt(GlobalPlane.N));
    // A light's P and N are on the light itself.
    if (kind === 'light' && name === 'P')
      return changeSpace(c, valueFrom('point', [0, 0, 0]), valueFrom('string', [numberOfString('light')]), 'from', at)
        .parts;
    if (kind === 'light' && name === 'N') return c.ask('emitter', at, [], 3);
    if (!Object.hasOwn(GlobalPlane, name) || (name === 'Ci' && kind === 'surface')) return [0, 0, 0];
    return planes(c.group, planeAt(GlobalPlane[name as keyof typeof GlobalPlane]));
  }

  /** Writes the code that gives them their first values. */
  load(at: SourceLocation): void {
    for (const [name, locals] of this.#used) {
      const parts = this.#initial(name, at);
      for (const [i, local] of locals.entries()) this.#c.e.copy(parts[i], local);
    }
  }
}
