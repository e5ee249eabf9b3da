// The content of a text's node, and of the nodes of its terms.
import { localBounds } from '../../geometry/extent.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import type { ColorLike } from '../../math/css-color.ts';
import { KinoraError } from '../../math/error.ts';
import * as mat from '../../math/mat4.ts';
import type { Vec3 } from '../../math/vec3.ts';
import * as vec from '../../math/vec3.ts';
import { Signal, type Varying } from '../../time/signal.ts';
import type { Content, Pen } from '../content.ts';
import type { Handle } from '../handle.ts';
import { boundsOfNode } from '../measure.ts';
import { type Node, nodeOf } from '../node.ts';
import type { Placed } from '../placed.ts';
import type { Settings } from '../settings.ts';
import { drawPieces, type Inking } from './ink.ts';
import { clearance, directionOf, type Layout, layOut, type Obstacle, type Use } from './layout.ts';
import type { AnyOptions, Kind, Values } from './options.ts';
import { Script } from './script.ts';
import { REST } from './terms.ts';
import { bareCommandIn, KEEP_BACKSLASHES } from './tex/fault.ts';
import { warnOfMissing } from './typesetter.ts';
import type { Saying } from './wording.ts';

export interface Recipe {
  readonly kind: Kind;
  readonly options: AnyOptions;
  readonly settings: Settings<Values>;
  readonly expectsTex: boolean;
  /** Each with its colour, if it has one. */
  readonly terms: ReadonlyMap<string, Varying<ColorLike> | undefined>;
}

const ORIGIN: Bounds = [vec.ZERO, vec.ZERO];

/** A solid in the same group that is centred on a label, as in `group(sphere(), label('Earth'))`. */
function solidAround(label: Placed, t: number): Obstacle | undefined {
  const point = mat.origin(label.worldMatrix(t));
  for (const sibling of label.parent?.children ?? []) {
    const { kind, draws, children } = sibling.spec.content;
    if (draws || children || vec.distance(mat.origin(sibling.worldMatrix(t)), point) > 0) continue;
    const bounds = boundsOfNode(sibling, t);
    if (vec.distance(box.centre(bounds), point) < box.diagonal(bounds) / 4)
      return { bounds, isRound: kind === 'sphere' };
  }
  return undefined;
}

/** Draws one text and its terms, each of which is a child so that a handle can animate it. */
class Writer {
  readonly script: Script;
  readonly #recipe: Recipe;
  /** The object that a label follows. */
  readonly #followed: Signal<Obstacle> | undefined;

  constructor(recipe: Recipe) {
    const { kind, options, settings, terms, expectsTex } = recipe;
    const { bounds, placed } = (options.at ?? {}) as Partial<Handle>;
    // A handle with no node of its own is that of one copy among many, such as an atom.
    const isRound = !placed || placed.spec.content.kind === 'sphere';
    const saying = settings.text.signal as Signal<Saying>;
    this.script = new Script({ kind, options, saying, terms: [...terms.keys()], expectsTex });
    this.#recipe = recipe;
    this.#followed =
      kind === 'label' && bounds instanceof Signal ? bounds.map((now) => ({ bounds: now, isRound })) : undefined;
  }

  drawRest(pen: Pen, values: Values, t: number): void {
    const layout = this.#layOut({ placed: pen.placed, values, t, pen });
    if (!layout) {
      pen.reserve(ORIGIN);
      return;
    }
    const { typeset } = layout.pieces;
    warnOfMissing(pen, typeset);
    const bare = this.#recipe.kind === 'tex' && bareCommandIn(typeset.outline.text ?? '');
    if (bare) pen.warn(`"${bare}" has no backslash, so it is set as letters.`, KEEP_BACKSLASHES);
    const [[left, bottom], [right, top]] = layout.room;
    const object = this.#obstacleOf(pen.placed, pen, t);
    if (object) {
      const around = box.transform(object.bounds, mat.invert(pen.matrix) ?? mat.IDENTITY);
      pen.reserve(around, [-left, -bottom, right, top]);
    } else if (pen.isPinned && !layout.units) pen.reserve(layout.room);
    this.#draw(pen, layout, { owner: REST, values, t });
  }

  drawTerm(pen: Pen, owner: number, t: number): void {
    const parent = pen.placed.parent as Placed;
    const values = parent.values(t) as Values;
    const layout = this.#layOut({ placed: parent, values, t, pen });
    if (!layout) return;
    const matrix = mat.multiply(mat.translation(vec.scale(this.originOfTerm(parent, owner, t), -1)), layout.matrix);
    this.#draw(pen, { ...layout, matrix }, { owner, values, t });
  }

  /** A term's own origin is its middle, about which it turns and grows. */
  originOfTerm(parent: Placed, owner: number, t: number): Vec3 {
    const layout = this.#layOut({ placed: parent, values: parent.values(t) as Values, t });
    return layout ? middleOf(layout, owner) : vec.ZERO;
  }

  /** What a label keeps clear of. */
  #obstacleOf(placed: Placed, pen: Pen, t: number): Obstacle | undefined {
    const { kind, options } = this.#recipe;
    const isAtOrigin = kind === 'label' && !options.at && placed.spec.transforms.length === 0 && !pen.isPinned;
    return isAtOrigin ? solidAround(placed, t) : this.#followed?.at(t);
  }

  #layOut(use: Use): Layout | undefined {
    if (this.script.isLoaded) return layOut(this.script, this.#recipe.options, use);
    // A label takes up no room in the scene, so its bounds need no font.
    if (use.values.side && !use.placed.run.production.isOpen) return undefined;
    throw new KinoraError('its font is not loaded until the film is built, so it cannot be measured yet.', {
      remedy: `Write stage.add(await preload(${this.#recipe.kind}(…))), or use its bounds as a signal: handle.bounds.map(…).`,
    });
  }

  #draw(pen: Pen, layout: Layout, { owner, values, t }: { owner: number; values: Values; t: number }): void {
    const { matrix, units, isSolid } = layout;
    const pieces = layout.pieces.ownedBy(owner);
    // Flat text shows on a surface that it lies in.
    const {
      layer = isSolid || units || pen.isPinned ? 0 : 1,
      shadows = isSolid,
      onTop = units === 'pixels',
    } = pen.look;
    const isWrittenAlone = owner !== REST && pen.placed.override('progress', t) !== undefined;
    const inking: Inking = {
      matrix,
      isSolid,
      billboard: units && { anchor: vec.ZERO, units },
      look: { layer, shadows, onTop },
      order: isWrittenAlone ? pieces.flatMap(({ glyphs }) => glyphs) : layout.pieces.typeset.glyphs,
    };
    const [object, { side }] = [
      this.#obstacleOf(owner === REST ? pen.placed : (pen.placed.parent as Placed), pen, t),
      values,
    ];
    if (!object || !side) drawPieces(pen, pieces, inking);
    else {
      pen.withCamera((projection) => {
        const [x, y] = directionOf(side);
        const away = clearance(object, mat.origin(pen.matrix), [x, y], projection);
        drawPieces(pen, pieces, { ...inking, matrix: mat.multiply(mat.translation([away * x, away * y, 0]), matrix) });
      });
    }
  }
}

/** Of a term, in the text's coordinates. All of a billboard turns about one anchor. */
function middleOf({ pieces, matrix, units }: Layout, owner: number): Vec3 {
  const bounds = pieces.ownedBy(owner).reduce((all, { outline }) => box.union(all, localBounds(outline)), box.EMPTY);
  return units || box.isEmpty(bounds) ? vec.ZERO : mat.transformPoint(matrix, box.centre(bounds));
}

export function contentOf(recipe: Recipe): Content<Values> {
  const writer = new Writer(recipe);
  const look: Pick<Content, 'draws' | 'defaultColor'> = recipe.options.depth
    ? { draws: 'mesh', defaultColor: ({ surface }) => surface }
    : { draws: 'outline' };
  const children = [...recipe.terms].map(([term, color], owner): Node => {
    const node = nodeOf({
      kind: 'term',
      ...look,
      place: (_values, _up, placed, t) => mat.translation(writer.originOfTerm(placed.parent as Placed, owner, t)),
      draw: (pen, _values, t) => writer.drawTerm(pen, owner, t),
    }).named(term);
    return color === undefined ? node : node.color(color);
  });
  return {
    kind: recipe.kind,
    ...look,
    settings: recipe.settings,
    children,
    place: ({ at }) => mat.translation(at),
    mount: (placed) => writer.script.mount(placed),
    load: (host) => writer.script.load(host),
    draw: (pen, values, t) => writer.drawRest(pen, values, t),
  };
}
