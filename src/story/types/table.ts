// The table of types. A new capability adds its rows to a file in rows/, and that file to this list.
import { mustBe } from '../../math/check.ts';
import { KinoraError } from '../../math/error.ts';
import { Film } from '../../scene/film.ts';
import { VALUE_TYPES } from '../check/shapes.ts';
import type { ObjectType } from './row.ts';
import { BODIES } from './rows/bodies.ts';
import { CONTROL } from './rows/control.ts';
import { DEFORMERS } from './rows/deformers.ts';
import { FORCES } from './rows/forces.ts';
import { INPUTS } from './rows/inputs.ts';
import { LINES } from './rows/lines.ts';
import { MODELS } from './rows/models.ts';
import { MORPHS } from './rows/morphs.ts';
import { PEOPLE } from './rows/people.ts';
import { PLOTS } from './rows/plots.ts';
import { SHADERS } from './rows/shaders.ts';
import { SHAPES } from './rows/shapes.ts';
import { STUDIO } from './rows/studio.ts';
import { VALUATORS } from './rows/valuators.ts';
import { VIEWER } from './rows/viewer.ts';

/** Every type of object that a script can declare with no USE. */
export const OBJECT_TYPES: readonly ObjectType[] = [
  ...SHAPES,
  ...MODELS,
  ...MORPHS,
  ...DEFORMERS,
  ...PEOPLE,
  ...LINES,
  ...STUDIO,
  ...SHADERS,
  ...PLOTS,
  ...BODIES,
  ...FORCES,
  ...CONTROL,
  ...VALUATORS,
  ...INPUTS,
  VIEWER,
];

const spelling = (name: string): string => name.toUpperCase().replaceAll('_', '');

/** The built-in types and some of a user's, which replace any of the same name. */
export class TypeTable {
  readonly #types = new Map<string, ObjectType>();

  constructor(own: readonly ObjectType[] = []) {
    for (const type of [...OBJECT_TYPES, ...own]) {
      for (const name of [type.name, ...(type.aliases ?? [])]) this.#types.set(spelling(name), type);
    }
  }

  get names(): string[] {
    return [...new Set(this.#types.values())].map(({ name }) => name);
  }

  get(name: string): ObjectType | undefined {
    return this.#types.get(spelling(name));
  }
}

/** It is a film only so that every host can load it. */
export class TypeLibrary extends Film {
  /** @internal */
  readonly types: readonly ObjectType[];

  /** @internal */
  constructor(types: readonly ObjectType[]) {
    super({}, () => {
      throw new KinoraError('This file holds types for scripts, and is no film.', {
        remedy: 'Name it in a script, after USE.',
      });
    });
    this.types = types;
  }
}

/** The default export of a file of types, which a script names with `USE "file.ts";`. */
export function storyTypes(...types: readonly ObjectType[]): TypeLibrary {
  for (const type of types) {
    if (!type?.verbs?.set) throw mustBe('storyTypes: each argument', 'what objectType(…) gives', type);
    if (VALUE_TYPES.has(type.name)) throw mustBe("storyTypes: a type's name", 'other than those of values', type.name);
  }
  return new TypeLibrary(types);
}
