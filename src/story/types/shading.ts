// A SHADER is a node whose settings are its parameters, so that a script animates them as it does any other label.
import { KinoraError } from '../../math/error.ts';
import { suggest } from '../../math/suggest.ts';
import type { Content } from '../../scene/content.ts';
import type { Handle } from '../../scene/handle.ts';
import { type Node, nodeOf } from '../../scene/node.ts';
import type { Setting } from '../../scene/settings.ts';
import { checkArgument } from '../../shading/arguments.ts';
import type { Parameter } from '../../shading/program.ts';
import { type Shader, type ShaderValues, shader } from '../../shading/shader.ts';
import { type Check, checked, signal } from '../../time/signal.ts';
import type { Timeline } from '../../time/timeline.ts';
import { otherOptionFor } from './row.ts';

type Values = Readonly<Record<string, never>>;

/** For each SHADER's content: its shader, given a way to read the settings. */
const shaders = new WeakMap<Content<never>, (read: (option: string) => ShaderValues[string]) => Shader>();

function settingOf(parameter: Parameter, given: unknown): Setting<unknown> {
  const parts = checkArgument(parameter);
  const check: Check<unknown> = (what, value) => (parameter.size === 1 ? parts(what, value)[0] : parts(what, value));
  // A point's default is in the current space, and one that is given is in the shader's.
  const usual =
    parameter.type === 'float' ? parameter.usual?.[0] : parameter.type === 'color' ? parameter.usual : undefined;
  const value = given ?? usual;
  return {
    check,
    signal: value === undefined ? undefined : checked(`The ${otherOptionFor(parameter.name)}`, value, check),
  };
}

/** `options` holds the labels that are not the type's own. */
export async function shaderNode(path: string, options: Values): Promise<Node> {
  const { parameters, kind, name: title } = await shader(path);
  const names = [...parameters.keys(), ...(kind === 'displacement' ? ['shadingRate'] : [])];
  for (const option of Object.keys(options).filter((it) => !names.some((name) => otherOptionFor(name) === it))) {
    const word = option.slice(otherOptionFor('').length);
    throw new KinoraError(`The ${option} is not one that the shader "${title}" has.`, { remedy: suggest(word, names) });
  }
  const live = [...parameters.values()].filter(({ type, length }) => type !== 'string' && type !== 'matrix' && !length);
  const fixed = names.filter((name) => !live.some((it) => it.name === name));
  const loaded = await shader(path, Object.fromEntries(fixed.map((name) => [name, options[otherOptionFor(name)]])));
  const settings = Object.fromEntries(
    live.map((it) => [otherOptionFor(it.name), settingOf(it, options[otherOptionFor(it.name)])]),
  );
  const given = live.filter(({ name }) => settings[otherOptionFor(name)].signal);
  const reading = (read: (option: string) => ShaderValues[string]): Shader =>
    loaded.with(Object.fromEntries(given.map(({ name }) => [name, read(otherOptionFor(name))])));
  const content: Content<Values> = {
    kind: 'shader',
    settings: settings as never,
    draw(pen, values): void {
      if (kind === 'light' || kind === 'imager') pen.node(reading((option) => values[option]).node(), kind);
    },
  };
  shaders.set(content as Content<never>, reading);
  return nodeOf(content);
}

/** A SHADER's shader, whose parameters follow the script, for a node in a run's time. */
export function shaderOf({ placed }: Handle, timeline: Timeline): Shader {
  const values = signal((t) => placed.values(t) as Values).retimed(placed.run.timeline, timeline);
  const reading = shaders.get(placed.spec.content as Content<never>);
  if (!reading) throw new KinoraError('Only a SHADER can be among the shaders of an object.');
  return reading((option) => values.map((all) => all[option]));
}
