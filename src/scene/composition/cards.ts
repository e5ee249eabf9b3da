// Short films to run before and between others.

import * as box from '../../math/bounds.ts';
import { checkInteger, checkOptions, checkString } from '../../math/check.ts';
import type { ColorLike } from '../../math/css-color.ts';
import * as mat from '../../math/mat4.ts';
import { TAU } from '../../math/scalar.ts';
import type { Vec3 } from '../../math/vec3.ts';
import { INSTANT } from '../../time/timeline.ts';
import { fadeIn, fadeOut } from '../entrances.ts';
import { type Film, film } from '../film.ts';
import type { Size } from '../frame.ts';
import { checkSeconds } from '../limits.ts';
import { group, loadTree, type Node, nodeOf } from '../node.ts';
import { transformItem } from '../pen.ts';
import { screenUnit } from '../pin.ts';
import { curve } from '../shapes/curves.ts';
import { line } from '../shapes/lines.ts';
import { roomOfItem } from '../sheet.ts';
import { tone } from '../sound/sounds.ts';
import type { Stage } from '../stage.ts';
import { text } from '../text/index.ts';

/** The share of the picture's width and height that a card's words may fill. */
const FILL = 0.84;
/** Between two blocks of words, in screen units. */
const GAP = 0.45;

/** Screen units follow the height, so what is measured in them is too large for an upright picture. */
function shrinkingFor([width, height]: Size): number {
  return Math.min(1, width / height);
}

/** Pins nodes one below another in the middle of the screen, each shrunk as far as it must be to fit. */
function column(blocks: readonly Node[]): Node {
  const node = nodeOf({
    kind: 'title',
    async load(host) {
      for (const block of blocks) await loadTree(block, host);
    },
    draw(pen) {
      const [width, height] = pen.size.map((pixels) => (FILL * pixels) / screenUnit(pen.size));
      let top = 0;
      for (const [i, block] of blocks.entries()) {
        const items = pen.collect(block, String(i));
        const bounds = items.reduce((all, item) => box.union(all, roomOfItem(item, true).bounds), box.EMPTY);
        if (box.isEmpty(bounds)) continue;
        const [across, down] = box.size(bounds);
        const fit = Math.min(1, width / across, height / blocks.length / down);
        const origin: Vec3 = [-fit * box.centre(bounds)[0], top - fit * bounds[1][1], 0];
        for (const item of items) pen.item(transformItem(item, mat.withOrigin(mat.scaling([fit, fit, fit]), origin)));
        top -= fit * down + GAP;
      }
    },
  });
  return node.pin('center');
}

/** A stage that hides whatever is below it, in the colour given or else in that of the film around it. */
function cover(stage: Stage, background: ColorLike | undefined): Stage {
  const { timeline } = stage.current;
  return stage.view({
    background: background ?? ((t) => stage.space.backgroundAt(timeline.convert(t, timeline.score.root))),
  });
}

/** The options of `titleCard`. */
export interface TitleCardOptions {
  /** Smaller words below the title. */
  readonly subtitle?: string;
  /** In seconds: 3 unless given. */
  readonly lasts?: number;
  /** That of the film that runs it, unless given. */
  readonly background?: ColorLike;
}

/** A film of a title that fades in and out: `stage.run(titleCard('Waves'))`. It may hold TeX between dollars. */
export function titleCard(title: string, options: TitleCardOptions = {}): Film {
  const {
    subtitle = '',
    lasts = 3,
    background,
  } = checkOptions('titleCard', options, ['subtitle', 'lasts', 'background']);
  checkString('titleCard: the title', title);
  checkString('titleCard: subtitle', subtitle);
  const fade = { lasts: Math.min(0.5, checkSeconds('titleCard: lasts', lasts) / 4) };
  return film({ duration: lasts }, (stage) => {
    const picture = stage.current.production.size;
    const size = shrinkingFor(picture);
    const wrap = (FILL * picture[0]) / screenUnit(picture) / size;
    const blocks = [
      text(title, { size, bold: true, wrap }),
      text(subtitle, { size: size / 2, wrap: 2 * wrap }).opacity(0.7),
    ];
    const words = cover(stage, background).add(column(blocks));
    // A card that opens a film is its first frame, which players show as the poster.
    if (stage.current.span[0] > 0) stage.play(fadeIn(words, fade));
    stage.at(lasts - fade.lasts).play(fadeOut(words, fade));
  });
}

/** The options of `leader`. */
export interface LeaderOptions {
  /** The number that it counts down from, a second each: 5 unless given. */
  readonly from?: number;
  /** Whether each number comes with a short beep, to line up sound and picture. */
  readonly beep?: boolean;
  /** That of the film that runs it, unless given. */
  readonly background?: ColorLike;
}

const BEEP_SECONDS = 0.05;

/** A film of a countdown with a sweeping hand: `stage.run(leader())`. */
export function leader(options: LeaderOptions = {}): Film {
  const { from = 5, beep = false, background } = checkOptions('leader', options, ['from', 'beep', 'background']);
  checkInteger('leader: from', from, 1, 99);
  const elapsed = (t: number): number => Math.min(from - 1, Math.floor(t + INSTANT));
  const onDial = (turns: number, radius: number): Vec3 => [
    radius * Math.sin(TAU * turns),
    radius * Math.cos(TAU * turns),
    0,
  ];
  const arm = (turns: number): Node => line([onDial(turns, 2.8), onDial(turns, 4)]);
  return film({ duration: from }, (stage) => {
    const dial = group(
      group(
        curve((s) => onDial(s, 2.8)),
        curve((s) => onDial(s, 3.4)),
        [0, 0.25, 0.5, 0.75].map(arm),
      ).opacity(0.35),
      curve((s, t) => onDial(s * (t - elapsed(t)), 3.1), { width: 24 * stage.current.production.pixelScale }),
      text((t) => String(from - elapsed(t)), { size: 3.6, bold: true }),
    );
    cover(stage, background).add(dial.scale(shrinkingFor(stage.current.production.size)).pin('center'));
    if (beep) stage.add(tone({ frequency: 1000, amplitude: (t) => (t - elapsed(t) < BEEP_SECONDS ? 0.5 : 0) }));
  });
}
