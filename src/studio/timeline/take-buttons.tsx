// Recording what is done to the film with the touch tool.
import { signal } from '@preact/signals';
import { Circle, RotateCcw, Save } from 'lucide-preact';
import type { JSX } from 'preact';
import { rewind } from '../../player/session/tape.ts';
import { writeRecording } from '../../scene/input/recording.ts';
import { stemOf } from '../../story/files.ts';
import { Button } from '../parts/button.tsx';
import { upload } from '../state/answers.ts';
import { documents } from '../state/documents.ts';
import { info, isPlaying, playback } from '../state/film.ts';
import { complain, inform } from '../state/notices.ts';
import { shownPath } from '../state/script.ts';
import { tool } from '../view/views.ts';

const isRecording = signal(false);
/** Where the last recording stopped. */
let recordedUntil = 0;

isPlaying.subscribe((is) => {
  if (is || !isRecording.peek()) return;
  isRecording.value = false;
  recordedUntil = playback.time;
});

function startAgain(): void {
  recordedUntil = 0;
  playback.seek(0);
  playback.play();
}

function erase(): void {
  isRecording.value = false;
  playback.session.drop(playback.session.inputs).catch(complain);
  startAgain();
}

function toggleRecording(): void {
  if (isRecording.value) {
    playback.pause();
    return;
  }
  rewind(playback);
  startAgain();
  isRecording.value = true;
}

async function save(): Promise<void> {
  const [film, { inputs }] = [shownPath.value, playback.session];
  const reached = Math.max(recordedUntil, playback.time, inputs.at(-1)?.time ?? 0);
  const text = writeRecording({ film, duration: info.value?.runsOn ? reached : info.value?.duration, inputs });
  const path = await upload(`${stemOf(film)}-take.json`, new Blob([text]));
  inform(`Saved ${path}.`, 'Export now offers it, and so does kinora render --input.');
}

export function TakeButtons(): JSX.Element | null {
  if (tool.value !== 'touch' || documents.isReadOnly.value) return null;
  return (
    <>
      <Button icon={RotateCcw} label="Start afresh" onClick={erase} />
      <Button
        class={isRecording.value ? 'recording' : undefined}
        icon={Circle}
        label="Record a take"
        pressed={isRecording.value}
        onClick={toggleRecording}
      />
      <Button icon={Save} label="Save take" onClick={() => save().catch(complain)} />
    </>
  );
}
