import {
  checkBoolean,
  checkDirection,
  checkNumber,
  checkOptions,
  checkPositive,
  checkString,
  checkVec3,
  mustBe,
} from '../math/check.ts';
import { type ColorLike, checkColor } from '../math/css-color.ts';
import { KinoraError } from '../math/error.ts';
import type { Mat4 } from '../math/mat4.ts';
import * as mat from '../math/mat4.ts';
import { axisAngle, checkQuat, type QuatLike } from '../math/quat.ts';
import { callSite, type Site } from '../math/site.ts';
import { checkTransform, type TransformLike } from '../math/transform.ts';
import type { Vec2, Vec3 } from '../math/vec3.ts';
import { checked, lift, type Signal, signal, type Varying } from '../time/signal.ts';
import { INSTANT } from '../time/timeline.ts';
import { type Place, pointOf } from './camera.ts';
import type { Content } from './content.ts';
import type { SurfaceStyle } from './frame.ts';
import type { Host } from './host.ts';
import { LIMITS } from './limits.ts';
import {
  checkFraction,
  checkStyle,
  EDGE_RULES,
  type EdgeOptions,
  FINISH_RULES,
  type LookSignals,
  type MaterialOptions,
  STROKE_RULES,
  type StrokeOptions,
  type SurfaceShader,
} from './look.ts';
import { checkPin, type Pin } from './pin.ts';
import { readSettings, settingsSignal } from './settings.ts';

export interface NodeSpec {
  readonly content: Content;
  readonly site: Site;
  /** How many groups deep it is. */
  readonly depth: number;
  /** The first applies first. */
  readonly transforms: readonly Signal<Mat4>[];
  readonly look: LookSignals;
  readonly opacity?: Signal<number>;
  readonly visible?: Signal<boolean>;
  readonly name?: string;
  /** Fractions of the screen from its top left. */
  readonly pin?: Signal<Vec2>;
  readonly properties?: Readonly<Record<string, Signal<unknown>>>;
}

/** One factor, or one for each axis. */
export function checkScale(what: string, value: unknown): Vec3 {
  if (typeof value !== 'number') return checkVec3(what, value);
  return [checkNumber(what, value), value, value];
}

/** A shape, a light or a group. It is immutable: each method gives a new node, and none is on stage until added. */
export class Node {
  /** @internal */
  readonly spec: NodeSpec;

  /** @internal */
  constructor(content: Content) {
    const depth = (content.children ?? []).reduce((most, child) => Math.max(most, child.spec.depth + 1), 0);
    if (depth > LIMITS.nesting) throw mustBe('the depth of groups within groups', `at most ${LIMITS.nesting}`, depth);
    this.spec = { content, site: callSite(), depth, transforms: [], look: {} };
  }

  /** @internal A copy of the same class. Subclasses therefore cannot have `#private` fields. */
  with(changes: Partial<NodeSpec>): this {
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, { spec: { ...this.spec, ...changes } });
  }

  private transformed(matrix: Signal<Mat4>): this {
    return this.with({ transforms: [...this.spec.transforms, matrix] });
  }

  private looking(look: LookSignals): this {
    return this.with({ look: { ...this.spec.look, ...look } });
  }

  /** Moves it by an offset. Transforms apply in the order written. */
  move(offset: Place): this {
    return this.transformed(checked('move: the position', pointOf(offset), checkVec3).map(mat.translation));
  }

  /** Turns it about an axis through the origin by an angle in radians, or by a rotation. */
  rotate(axis: Varying<Vec3>, angle: Varying<number>): this;
  rotate(rotation: Varying<QuatLike>): this;
  rotate(...given: [unknown, unknown?]): this {
    const rotation =
      given.length === 1
        ? checked('rotate: with no angle, its argument', given[0], checkQuat)
        : lift(axisAngle)(
            checked('rotate: the axis', given[0], checkDirection),
            checked('rotate: the angle', given[1], checkNumber),
          );
    return this.transformed(rotation.map(mat.rotation));
  }

  /** Scales it about the origin, by one factor or by one for each axis. */
  scale(factor: Varying<number | Vec3>): this {
    return this.transformed(checked('scale: the factor', factor, checkScale).map(mat.scaling));
  }

  /** Applies a transform, or the 16 numbers of a matrix, column by column. */
  transform(transform: Varying<TransformLike>): this {
    return this.transformed(checked('transform: the matrix', transform, checkTransform).map(({ matrix }) => matrix));
  }

  /** Its colour, and that of each child that has none of its own. */
  color(color: Varying<ColorLike>): this {
    return this.looking({ color: checked('color', color, checkColor) });
  }

  /** How its surface takes the light. It replaces an earlier material whole. */
  material(options: MaterialOptions): this {
    return this.looking({ finish: settingsSignal(readSettings('material', options, FINISH_RULES)) });
  }

  /** Surface, displacement or volume shaders, from `await shader(path)`. Each replaces an earlier one of its kind. */
  shader(...shaders: readonly SurfaceShader[]): this {
    const looks = shaders.map((it) => {
      if (typeof it === 'object' && it && 'look' in it) return it.look;
      throw mustBe('shader: each argument', 'a shader, from await shader(path)', it);
    });
    return this.looking(Object.assign({}, ...looks));
  }

  /** Whether it casts and receives shadows. */
  shadows(enabled: Varying<boolean> = true): this {
    return this.looking({ shadows: checked('shadows', enabled, checkBoolean) });
  }

  /** Draws its surfaces in a style of their own, whatever `--style` says. */
  style(style: Varying<SurfaceStyle>): this {
    return this.looking({ style: checked('style', style, checkStyle) });
  }

  /** Draws the edges of its faces over it, or with `false` does not. */
  edges(options: EdgeOptions | boolean = true): this {
    if (options === false) return this.looking({ edges: signal<false>(false) });
    return this.looking({ edges: settingsSignal(readSettings('edges', options === true ? {} : options, EDGE_RULES)) });
  }

  /** The width and dashes of its lines, and the size of its points. */
  stroke(options: StrokeOptions): this {
    const { width, dash } = readSettings('stroke', options, STROKE_RULES);
    return this.looking({ ...(width.signal && { width: width.signal }), ...(dash.signal && { dash: dash.signal }) });
  }

  /** Of things that lie in one plane, that with the higher layer is in front. */
  layer(layer: Varying<number>): this {
    return this.looking({ layer: checked('layer', layer, checkNumber) });
  }

  /** Lets nothing hide it. */
  onTop(enabled: Varying<boolean> = true): this {
    return this.looking({ onTop: checked('onTop', enabled, checkBoolean) });
  }

  /** With `false`, a pointer goes through it to what lies behind. */
  pickable(enabled: Varying<boolean> = true): this {
    return this.looking({ pickable: checked('pickable', enabled, checkBoolean) });
  }

  /** Multiplies its opacity, and that of all below it, by a number from 0 to 1. */
  opacity(opacity: Varying<number>): this {
    const factor = checked('opacity', opacity, checkFraction);
    const earlier = this.spec.opacity;
    return this.with({ opacity: earlier ? lift((a: number, b: number) => a * b)(earlier, factor) : factor });
  }

  /** While false, hides it and all below it. */
  visible(visible: Varying<boolean>): this {
    return this.with({ visible: checked('visible', visible, checkBoolean) });
  }

  /** Shows it for the first half of each period, in seconds. */
  blink(period = 1): this {
    checkPositive('blink: the period', period);
    const earlier = this.spec.visible;
    const isOn = (t: number): boolean => Math.floor((2 * (t + INSTANT)) / period) % 2 === 0;
    return this.visible((t) => isOn(t) && (earlier?.at(t) ?? true));
  }

  /** Names it for `handle.part`, `kinora sample` and messages. */
  named(name: string): this {
    if (checkString('named: the name', name) === '') throw mustBe('named: the name', 'a word', name);
    return this.with({ name });
  }

  /** Fixes it to the screen, where one unit is a tenth of the picture's height, and `move` shifts it from its place. */
  pin(place: Varying<Pin>): this {
    return this.with({ pin: checked('pin: the place', place, checkPin) });
  }

  /** @internal A natural guess, which deserves more than "not a function". */
  to(): never {
    throw new KinoraError('A node cannot be animated until it is on stage.', {
      remedy: 'Animate its handle: const handle = stage.add(node); stage.play(handle.to({ … })).',
    });
  }

  /** Attaches values, such as a mass, that `kinora sample` reports and its handle can animate. */
  properties(values: Readonly<Record<string, unknown>>): this {
    checkOptions('properties', values, Object.keys(values ?? {}));
    const signals = Object.entries(values).map(([name, value]) => [name, signal(value)]);
    return this.with({ properties: { ...this.spec.properties, ...Object.fromEntries(signals) } });
  }
}

/** A node from content whose settings have a known type. */
export function nodeOf<V>(content: Content<V>): Node {
  return new Node(content as Content);
}

/** Nodes, given one by one or in arrays. */
export type Nodes = readonly (Node | readonly Node[])[];

export function checkNode(what: string, value: unknown): Node {
  if (value instanceof Node) return value;
  throw mustBe(what, 'a node, such as sphere() or group(…)', value);
}

/** Nodes that move, hide and take a look together. */
export function group(...nodes: Nodes): Node {
  return new Node({ kind: 'group', children: nodes.flat().map((node) => checkNode('group: each argument', node)) });
}

/** Loads what a node and those below it need, for content that draws the node itself and not as a child. */
export async function loadTree(node: Node, host: Host): Promise<void> {
  const { content } = node.spec;
  await content.load?.(host);
  for (const child of content.children ?? []) await loadTree(child, host);
}
