// What a bundled film does not hold: Kinora, Node's modules and npm packages. Node itself loads those, so there is
// one copy of Kinora, and packages with native code or files of their own work as they do in any program.
import { isBuiltin } from 'node:module';
import { pathToFileURL } from 'node:url';
import { entryFiles } from '../installation.ts';
import type { Exports } from './exported-film.ts';

/** What a bundle is called with. */
export interface Linker {
  readonly modules: Readonly<Record<string, Exports>>;
  readonly require: NodeJS.Require;
  /** Stands in for `Math.random`, so that a film builds the same scene in each thread and at each run. */
  readonly random: () => number;
  /** The bundle leaves the film's exports here. */
  exports: Exports;
}

/** Imports an entry point of Kinora or a module of Node by its name, or a package by its file. */
export async function importLinked(link: string): Promise<Exports> {
  if (isBuiltin(link)) return import(link);
  const file = entryFiles().get(link) ?? link;
  const namespace = await import(pathToFileURL(file).href);
  // Node finds only some of a CommonJS module's names, where bundlers, and so users, expect all of them.
  const whole = namespace.default;
  if (Object(whole) !== whole || Array.isArray(whole)) return namespace;
  return { ...whole, ...namespace, default: whole.__esModule && 'default' in whole ? whole.default : whole };
}
