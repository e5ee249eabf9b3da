// The chosen cue, and the sentences that move, stretch and remove one.
import { computed, signal } from '@preact/signals';
import { KinoraError } from '../../math/error.ts';
import { textOf } from '../../story/editing/layout.ts';
import { lasting, lastsOf, type Timed, timedSentences } from '../../story/editing/sentence-edits.ts';
import { withNote } from '../../story/editing/words.ts';
import { Unit } from '../../story/unit.ts';
import type { Cue, Track } from '../shared/survey.ts';
import { say } from '../state/commands.ts';
import { ask, survey, surveyedText } from '../state/film.ts';
import { reveal } from '../state/layout.ts';
import { complain } from '../state/notices.ts';
import { scriptPath, scripts, scriptText } from '../state/script.ts';
import { select } from '../state/selection.ts';

/** What finds a cue again after the film has been reopened. */
const mark = signal<{ readonly track: string; readonly start: number; readonly label: string } | undefined>(undefined);

export const chosen = computed(() => {
  const { track: key, start = 0, label } = mark.value ?? {};
  const track = survey.value.tracks.find((each) => each.key === key);
  const cue = track?.cues.find((each) => each.label === label && Math.abs(each.start - start) < 2e-3);
  return track && cue && { track, cue };
});

export function choose(track?: Track, cue?: Cue): void {
  mark.value = track && cue && { track: track.key, start: cue.start, label: cue.label };
  if (track?.owner) select(track.owner);
}

export async function showSource({ at, index }: Cue, takesFocus: boolean): Promise<void> {
  await reveal(at ?? (index === undefined ? undefined : await ask('locate', index)), takesFocus);
}

/** The sentences that can be moved alone, by their places, each with the start of a command to its script. */
const movable = computed(() => {
  const unit = new Unit('', '', scriptText.value);
  return new Map<string, Timed & { heading: string }>(
    scripts.value.flatMap((script, i) =>
      timedSentences(script).map((timed) => {
        const { line, column } = unit.locate(timed.sentence);
        return [`${line}:${column}`, { ...timed, heading: i > 0 ? `SCRIPT ${script.name?.text}; ` : '' }] as const;
      }),
    ),
  );
});

function sentenceOf({ at }: Cue): (Timed & { heading: string }) | undefined {
  const isCurrent = at?.file === scriptPath.value && surveyedText.value === scriptText.value;
  return isCurrent ? movable.value.get(`${at.line}:${at.column}`) : undefined;
}

export const canMove = (cue: Cue): boolean => sentenceOf(cue) !== undefined;

/** Why a cue stays where it is. */
export function refuse({ at }: Cue): void {
  const why =
    at?.file === scriptPath.value
      ? 'A loop or a formula times this cue.'
      : `This cue is written in ${at?.file ?? 'a program'}.`;
  complain(new KinoraError(why, { remedy: 'Double-click it, and change it there.' }));
}

/** Gives a cue a new start and length, in the take's seconds. */
export function retime(track: Track, cue: Cue, start: number, lasts: number): void {
  const found = sentenceOf(cue);
  if (!found) {
    refuse(cue);
    return;
  }
  const { heading, time, sentence } = found;
  const { pace = 1 } = cue;
  const tidy = (seconds: number): number => Number(Math.max(0, seconds).toFixed(3));
  const isSame = Math.abs(lasts - cue.lasts) < 1e-6;
  const length = tidy(lasts * pace) > 0 || lastsOf(sentence) || cue.lasts > 0 ? String(tidy(lasts * pace)) : undefined;
  const words = isSame ? textOf(scriptText.value, sentence) : lasting(scriptText.value, sentence, length);
  const at = tidy(time + (start - cue.start) * pace);
  if (say(`${heading}AT ${at}: ${withNote(words, `was at ${time}`)}`))
    choose(track, { ...cue, start: cue.start + (at - time) / pace });
}

export function remove(cue: Cue): void {
  const found = sentenceOf(cue);
  if (found)
    say(`${found.heading}AT ${found.time}: ${withNote(textOf(scriptText.value, found.sentence), 'no longer')}`);
  else refuse(cue);
}
