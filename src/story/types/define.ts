// From a few lines to a whole row: what all drawn things, and all controllers, have in common.
import { checkChoice, checkFunction, checkOptions, checkString, mustBe } from '../../math/check.ts';
import { image } from '../../scene/assets.ts';
import type { Handle } from '../../scene/handle.ts';
import { checkNode, type Node } from '../../scene/node.ts';
import { ACCEPTED } from '../check/shapes.ts';
import { KEYWORDS } from '../syntax/tokens.ts';
import type { LabelValues } from './label-values.ts';
import { ENTRANCES, LOOK, PRIORITY, SWITCHES, setVerb } from './labels.ts';
import { PLACING } from './placing.ts';
import type { Labels, LabelType, Making, ObjectType, Options, Verb } from './row.ts';
import { shaderOf } from './shading.ts';

/** A type whose objects are nodes. It also gets `position`, `color` and the other labels of all that is drawn. */
export interface TypeOptions<L extends Labels = Labels> extends Partial<Omit<ObjectType, 'make'>> {
  readonly name: string;
  readonly help: string;
  readonly labels?: L;
  /** `options` holds the type's own labels, as far as the script gave them. */
  make(options: LabelValues<L>, making: Making): Node | Promise<Node>;
}

/** Parts `options` into those that `labels` name, and the rest. */
export function parted(options: Options, labels: Labels): [named: Options, rest: Options] {
  const names = new Set(
    Object.entries(labels).flatMap(([name, { as, axis }]) => (axis === undefined ? (as ?? name) : [])),
  );
  const among = (wanted: boolean): Options =>
    Object.fromEntries(Object.entries(options).filter(([name]) => names.has(name) === wanted));
  return [among(true), among(false)];
}

const METHODS = [
  ['scale', 'scale'],
  ['rotation', 'rotate'],
  ['position', 'move'],
  ['color', 'color'],
  ['opacity', 'opacity'],
  ['style', 'style'],
  ['edges', 'edges'],
  ['shadows', 'shadows'],
  ['pin', 'pin'],
  ['pickable', 'pickable'],
] as const;

function dressed(bare: Node, look: Options, texture: Awaited<ReturnType<typeof image>> | undefined): Node {
  const { roughness, metalness, transmission, ior, emissive, width, dash } = look;
  let node = bare;
  for (const [name, method] of METHODS) if (name in look) node = (node[method] as (value: never) => Node)(look[name]);
  const finish = { roughness, metalness, transmission, ior, emissive, texture };
  if (Object.values(finish).some((value) => value !== undefined)) node = node.material(finish);
  return node.stroke({ width, dash });
}

/** A row for something that does not take a look: a force, a camera, a constraint. */
export function controller(row: Omit<ObjectType, 'roles' | 'verbs'> & Partial<ObjectType>): ObjectType {
  return {
    roles: [],
    renews: true,
    ...row,
    verbs: { set: setVerb(row.labels), ...(row.verbs ?? SWITCHES), ...('position' in row.labels && PLACING) },
  };
}

export function drawn({ labels: own = {}, verbs = {}, roles = [], make, ...row }: TypeOptions): ObjectType {
  const shared = Object.fromEntries(Object.entries(LOOK).filter(([name]) => !Object.hasOwn(own, name)));
  const labels = { ...own, ...shared };
  const prioritised = Object.entries(verbs).map(([name, verb]): [string, Verb] => [
    name,
    { ...verb, labels: { ...verb.labels, ...PRIORITY } },
  ]);
  return {
    family: 'Your own',
    ...row,
    roles: ['node', ...roles],
    labels,
    verbs: { set: setVerb(labels), ...ENTRANCES, ...PLACING, ...Object.fromEntries(prioritised) },
    async make(options, making): Promise<Node> {
      const [look, rest] = parted(options, shared);
      const [node, texture] = await Promise.all([make(rest, making), look.texture && image(look.texture)]);
      const whole = dressed(checkNode(`${row.name}: what make gives`, node), look, texture);
      const shaders: readonly Handle[] = look.shaders ?? [];
      return whole.shader(...shaders.map((it) => shaderOf(it, making.stage.current.timeline)));
    },
  };
}

const LABEL_FIELDS =
  'type help as aliases fixed initial ifUsed required choices check degrees of role holds adds starts read readOnly'.split(
    ' ',
  );

function checkName(what: string, name: unknown): void {
  const isWord = /^[\p{L}_][\p{L}\d_]*$/u.test(checkString(what, name));
  const word = String(name).toUpperCase();
  if (isWord && (word === 'LASTS' || !KEYWORDS.includes(word))) return;
  throw mustBe(what, 'one word, and not a keyword', name);
}

function checkLabels(what: string, labels: Labels = {}): void {
  for (const [name, label] of Object.entries(labels)) {
    checkName(`${what}: a label`, name);
    checkOptions(`${what}: label ${name}`, label, LABEL_FIELDS as never[]);
    checkChoice(`${what}: the type of ${name}`, label.type, Object.keys(ACCEPTED) as LabelType[]);
  }
}

/** A new type of object for scripts. Give it to `storyTypes`, in a file that a script names with USE. */
export function objectType<const L extends Labels = Labels>(options: TypeOptions<L>): ObjectType;
export function objectType(options: TypeOptions): ObjectType {
  const known = ['name', 'aliases', 'family', 'help', 'roles', 'labels', 'verbs', 'starts', 'renews', 'make'] as const;
  const { name, labels, verbs = {}, make } = checkOptions('objectType', options, known);
  checkName('objectType: name', name);
  checkFunction('objectType: make', make);
  checkLabels('objectType', labels);
  for (const [word, verb] of Object.entries(verbs)) {
    checkName('objectType: a verb', word);
    checkOptions(`objectType: verb ${word}`, verb, ['help', 'labels', 'starts', 'play']);
    checkFunction(`objectType: play of ${word}`, verb.play);
    checkLabels(`objectType: verb ${word}`, verb.labels);
  }
  return drawn({ ...options, name: name.toUpperCase() });
}
