import { checkChoice, mustBe } from '../math/check.ts';
import type { Color } from '../math/color.ts';
import { type ColorLike, checkColor } from '../math/css-color.ts';
import type { Signal, Varying } from '../time/signal.ts';
import { hasReached } from '../time/timeline.ts';
import type { Rect, Size, View } from './frame.ts';
import { checkFraction } from './look.ts';
import type { Placed } from './placed.ts';
import { pixelRect } from './projection.ts';
import type { Run } from './run.ts';
import { readSettings, type SettingRules, settingsSignal } from './settings.ts';
import type { Shot } from './shot.ts';

/** The options of `stage.view`. */
export interface ViewOptions {
  /** Left, top, width and height, as fractions of the picture: all of it unless given. */
  readonly rect?: Varying<Rect>;
  /** Unless given, what lies below shows through. */
  readonly background?: Varying<ColorLike>;
  readonly opacity?: Varying<number>;
  /** `'add'` sums it with what lies below, as a second exposure of one film does. */
  readonly blend?: Varying<'over' | 'add'>;
  /** The primaries that it is drawn in, such as `'r'` or `'gb'`, for colour separations. */
  readonly channels?: Varying<string>;
}

export type ViewValues = Pick<View, 'rect' | 'opacity' | 'blend' | 'channels'> & { readonly background?: Color };

function checkRect(what: string, value: unknown): Rect {
  const rect = value as Rect;
  const isValid = Array.isArray(rect) && rect.length === 4 && rect.every((part) => Math.abs(part) <= 4);
  if (isValid && rect[2] >= 0 && rect[3] >= 0) return rect;
  throw mustBe(what, '[left, top, width, height], as fractions of the picture', value);
}

function checkChannels(what: string, value: unknown): View['channels'] {
  const letters = checkChoice(what, value, ['r', 'g', 'b', 'rg', 'rb', 'gb', 'rgb']);
  return [letters.includes('r'), letters.includes('g'), letters.includes('b')];
}

const VIEW_RULES: SettingRules<ViewValues> = {
  rect: [checkRect, [0, 0, 1, 1]],
  background: [checkColor],
  opacity: [checkFraction, 1],
  blend: [(what, value) => checkChoice(what, value, ['over', 'add'] as const), 'over'],
  channels: [checkChannels, 'rgb'],
};

export function readViewOptions(caller: string, options: ViewOptions): Signal<ViewValues> {
  return settingsSignal(readSettings(caller, options, VIEW_RULES));
}

export interface SpaceParts {
  /** It is in the picture while this film plays. */
  readonly run: Run;
  /** Its place and look at a time of the take, within its parent's. */
  readonly valuesAt: (t: number) => ViewValues;
  readonly parent?: Space;
  /** When it enters the picture, in its film's time. */
  readonly since?: number;
}

/** What one view shows over the whole take: its objects and its cameras. Its methods take the take's time. */
export class Space {
  readonly id: string;
  readonly run: Run;
  readonly parent: Space | undefined;
  readonly roots: Placed[] = [];
  readonly shots: Shot[] = [];
  readonly listeners: Placed[] = [];
  /** The films that play in it. */
  readonly guests: Run[] = [];
  /** Those that name a background, which it takes while they play. */
  readonly #tintedGuests: Run[] = [];
  /** When it leaves the picture, in its film's time. */
  until = Infinity;
  readonly #since: number;
  readonly #valuesAt: (t: number) => ViewValues;

  constructor({ run, valuesAt, parent, since = -Infinity }: SpaceParts) {
    this.id = run.timeline.newId('view');
    this.run = run;
    this.parent = parent;
    this.#since = since;
    this.#valuesAt = valuesAt;
    run.production.score.journal.append(run.production.spaces, this);
  }

  admit(guest: Run): void {
    this.guests.push(guest);
    if (guest.film.options.background) this.#tintedGuests.push(guest);
  }

  isShown(t: number): boolean {
    const local = this.run.timeline.fromTake(t);
    const isOn = hasReached(local, this.#since) && !hasReached(local, this.until);
    return isOn && this.run.isPlaying(t) && (this.parent?.isShown(t) ?? true);
  }

  /** Its place and look in the whole picture. */
  valuesAt(t: number): ViewValues {
    const own = this.#valuesAt(t);
    const background = own.background ?? this.#tintedGuests.findLast((run) => run.isPlaying(t))?.background(t);
    if (!this.parent) return { ...own, background };
    const outer = this.parent.valuesAt(t);
    const [[left, top, width, height], [x, y, w, h]] = [outer.rect, own.rect];
    const [r, g, b] = own.channels.map((isOn, i) => isOn && outer.channels[i]);
    return {
      rect: [left + x * width, top + y * height, w * width, h * height],
      background,
      opacity: own.opacity * outer.opacity,
      blend: own.blend === 'add' ? 'add' : outer.blend,
      channels: [r, g, b],
    };
  }

  /** The colour that its contents are seen against. */
  backgroundAt(t: number): Color {
    const { background } = this.valuesAt(t);
    if (background && background.alpha > 0) return background;
    return this.parent?.backgroundAt(t) ?? this.run.production.background;
  }

  sizeAt(t: number): Size {
    const [, , width, height] = pixelRect(this.valuesAt(t).rect, this.run.production.size);
    return [Math.max(1, width), Math.max(1, height)];
  }
}
