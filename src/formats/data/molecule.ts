import { byIdentity } from '../../geometry/memo.ts';
import { checkChoice, checkInteger, checkOptions, mustBe } from '../../math/check.ts';
import { type ColorLike, checkColor } from '../../math/css-color.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { loadAsset } from '../../scene/assets.ts';
import type { Content } from '../../scene/content.ts';
import { PLAIN_FINISH } from '../../scene/look.ts';
import { Node } from '../../scene/node.ts';
import { UNIT_SOLIDS } from '../../scene/shapes/solids.ts';
import { reuseLast } from '../../time/reuse.ts';
import type { Signal } from '../../time/signal.ts';
import { decodeText } from '../text-file.ts';
import { type Atoms, ballsOf, sticksOf } from './ball-and-stick.ts';
import { findBonds } from './bonds.ts';
import { type Element, elementOf } from './elements.ts';
import { bracket, type Clock, clockOf, PLAYBACK_OPTIONS, type PlaybackOptions, stepping } from './playback.ts';
import { parseXyz, type Snapshot } from './xyz.ts';

type MoleculeStyle = 'ball-and-stick' | 'space-filling' | 'sticks';

/** For each style, the radius of an atom and of a bond, in ångströms. */
const STYLES: Readonly<Record<MoleculeStyle, { atom(element: Element): number; readonly bond: number }>> = {
  'ball-and-stick': { atom: ({ contactRadius }) => 0.24 * contactRadius, bond: 0.11 },
  'space-filling': { atom: ({ contactRadius }) => contactRadius, bond: 0 },
  sticks: { atom: () => 0.18, bond: 0.18 },
};

/** Ten frames of the file a second unless told. Its own time is that in its comment lines, or else counts its frames. */
export interface MoleculeOptions extends PlaybackOptions {
  /** `'ball-and-stick'` unless given. */
  readonly style?: MoleculeStyle;
  /** Unless given, they form and break as atoms move. `'fixed'` keeps those of the first frame. */
  readonly bonds?: boolean | 'fixed';
  /** By element: `{ C: 'black' }`. */
  readonly colors?: Readonly<Record<string, ColorLike>>;
  /** The element that each label in the file stands for, where that is not plain: `{ 1: 'O', 2: 'H' }`. */
  readonly elements?: Readonly<Record<string, string>>;
}

/** An atom that leaves a periodic cell comes in at its other side, without crossing it. */
function between(from: Snapshot, to: Snapshot, amount: number): Snapshot {
  if (amount === 0 || from.elements !== to.elements) return from;
  const positions = new Float64Array(from.positions.length);
  for (let atom = 0; atom < from.elements.length; atom++) {
    const [a, b] = [vec.read(from.positions, atom), vec.read(to.positions, atom)];
    vec.write(positions, atom, vec.mix(a, b, vec.distance(a, b) > from.period / 2 ? Math.round(amount) : amount));
  }
  return { ...from, positions };
}

function positionOf({ elements, positions }: Snapshot, index: number): Vec3 {
  return vec.read(positions, checkInteger('the index of an atom', index, 0, elements.length - 1));
}

function contentOf(state: Signal<Snapshot>, first: Snapshot, options: MoleculeOptions): Content {
  const { style = 'ball-and-stick', bonds = true, colors = {} } = options;
  const { atom: radiusOf, bond: thickness } = STYLES[style];
  const colorOf = byIdentity(({ symbol, color }: Element) =>
    checkColor('molecule: colors', colors[symbol] ?? color).toLinear(),
  );
  const looksOf = byIdentity((elements: readonly Element[]) => ({
    radii: Float64Array.from(elements, radiusOf),
    colors: Float32Array.from(elements.flatMap(colorOf)),
  }));
  const firstBonds = bonds === 'fixed' ? findBonds(first.elements, first.positions) : undefined;
  const copiesOf = reuseLast(({ elements, positions }: Snapshot) => {
    const atoms: Atoms = { positions, ...looksOf(elements) };
    const pairs =
      bonds && thickness > 0 && ((elements === first.elements && firstBonds) || findBonds(elements, positions));
    return { balls: ballsOf(atoms), sticks: pairs ? sticksOf(atoms, pairs, thickness) : undefined };
  });
  return {
    kind: 'molecule',
    instance: (index, _, t) => mat.translation(positionOf(state.at(t), index)),
    draw(pen, _, t): void {
      const { balls, sticks } = copiesOf(state.at(t));
      const look = { finish: pen.look.finish ?? { ...PLAIN_FINISH, roughness: 0.35 } };
      const plain = pen.placed.hasOwnColor(t) && { colors: undefined };
      pen.draw(UNIT_SOLIDS.sphere, { instances: plain ? { ...balls, ...plain } : balls, look });
      if (sticks?.count) pen.draw(UNIT_SOLIDS.cylinder, { instances: plain ? { ...sticks, ...plain } : sticks, look });
    },
  };
}

/** Atoms and bonds that move as a file says. One unit is one of the file's ångströms. */
export class Molecule extends Node {
  /** The symbol of each atom of the first frame. */
  readonly elements: readonly string[];
  /** The seconds of film that its frames take. */
  readonly lasts: number;
  /** The data's own time. */
  readonly time: Signal<number>;
  private readonly state: Signal<Snapshot>;

  /** @internal */
  constructor(frames: readonly Snapshot[], options: MoleculeOptions) {
    const isTimed = frames.every(({ time = Number.NaN }, i) => time > (frames[i - 1]?.time ?? -Infinity));
    const times = frames.map(({ time }, i) => (isTimed ? (time as number) : i));
    const { time, lasts }: Clock = clockOf('molecule', ...stepping(times, options, false));
    const state = time.map((now) => {
      const [index, amount] = bracket(times, now);
      return between(frames[index], frames[index + 1], amount);
    });
    super(contentOf(state, frames[0], options));
    this.elements = frames[0].elements.map(({ symbol }) => symbol);
    this.lasts = lasts;
    this.time = time;
    this.state = state;
  }

  /** Where an atom is, counting from 0, in the file's coordinates. In the world, it is `handle.instance(index)`. */
  atom(index: number): Signal<Vec3> {
    checkInteger('atom: the index', index, 0, this.elements.length - 1);
    return this.state.map((snapshot) => positionOf(snapshot, index));
  }
}

function checkMoleculeOptions(options: MoleculeOptions): void {
  const {
    style,
    bonds,
    colors = {},
    elements = {},
  } = checkOptions('molecule', options, ['style', 'bonds', 'colors', 'elements', ...PLAYBACK_OPTIONS]);
  if (style !== undefined) checkChoice('molecule: style', style, Object.keys(STYLES));
  if (![undefined, true, false, 'fixed'].includes(bonds))
    throw mustBe('molecule: bonds', "true, false or 'fixed'", bonds);
  for (const symbol of [...Object.keys(colors), ...Object.values(elements)]) {
    if (elementOf(String(symbol))?.symbol !== symbol)
      throw mustBe('molecule: each element', "a symbol, such as 'Cl'", symbol);
  }
  for (const color of Object.values(colors)) checkColor('molecule: colors', color);
}

/** The atoms of an XYZ file, moving through its frames. The path is relative to the film. */
export function molecule(path: string, options: MoleculeOptions = {}): Promise<Molecule> {
  checkMoleculeOptions(options);
  return loadAsset('molecule', path, async (host) => {
    const file = host.locate(path);
    return new Molecule(parseXyz(decodeText(await host.read(path), file), file, options.elements), options);
  });
}
