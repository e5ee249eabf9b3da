// Lets the bundler of a page see that parts of the built library are not needed.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'esbuild';
import type { Stage } from '../../scene/stage.ts';
import { PACKAGE_ROOT } from '../installation.ts';

/** Stands for code that was left out. */
export const ABSENT =
  'throw new Error("The film needs a part of Kinora that it did not use when this page was made.");';

/** A bundler keeps every method of a class. These lead to the solver and to each kind of input. */
const OPTIONAL_METHODS: readonly (keyof Stage)[] = [
  'assert',
  'retract',
  'slider',
  'button',
  'field',
  'shared',
  'key',
  'pointer',
  'pick',
  'drag',
  'sketch',
];

/** The stage's optional methods whose names are nowhere in a film's code. An assertion can retract itself. */
export function methodsUnnamedIn(code: string): string[] {
  const words = new Set(code.match(/\w+/g));
  if (words.has('assert') || words.has('drag')) words.add('assert').add('retract');
  return OPTIONAL_METHODS.filter((name) => !words.has(name));
}

/** Whether code calls a method of one of these names, on anything. */
export function callsAnyOf(code: string, methods: readonly string[]): boolean {
  return methods.some((name) => code.includes(`.${name}(`));
}

function withoutMethods(module: string, methods: readonly string[]): string {
  return module.replace(/^ {2}(\w+)\(.*\) \{$[\s\S]*?^ {2}\}$/gm, (whole, name) =>
    methods.includes(name) ? `${name}() { ${ABSENT} }` : whole,
  );
}

/**
 * A built chunk holds many modules, and a call such as `const text = makerOf(…)` in one would keep all that it leads
 * to. Kinora's own modules keep no state, so those calls can go with the names that nothing uses. So can a CommonJS
 * package, unless it is imported only for its effects.
 */
function withPureCalls(module: string): string {
  const PURE = '$&/* @__PURE__ */ ';
  if (!module.startsWith('// src/')) return module.replace(/^var require_\w+ = (?=__commonJS\()/gm, PURE);
  return module
    .replace(/^var (import_\w+) = __toESM\((?=require_[\s\S]*\b\1\.)/gm, PURE)
    .replace(/^var \w+ = (?=(new )?[\w.]+\()(?!async)/gm, PURE);
}

/** Reads the built library so that what is unused can go, with some of the stage's methods emptied. */
export function dropUnused(methods: readonly string[]): Plugin {
  const lighten = (module: string): string =>
    withPureCalls(module.startsWith('// src/scene/stage.ts') ? withoutMethods(module, methods) : module);
  return {
    name: 'drop-unused',
    setup(bundler): void {
      bundler.onLoad({ filter: /\.js$/, namespace: 'file' }, ({ path }) => {
        if (!path.startsWith(resolve(PACKAGE_ROOT, 'dist'))) return undefined;
        const modules = readFileSync(path, 'utf8').split(/^(?=\/\/ )/m);
        return { contents: modules.map(lighten).join('') };
      });
    },
  };
}
