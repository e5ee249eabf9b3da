// Playing, stepping and looping.
import { signal } from '@preact/signals';
import {
  CircleDot,
  Pause,
  Play,
  Repeat,
  SkipBack,
  SkipForward,
  StepBack,
  StepForward,
  Volume2,
  VolumeX,
} from 'lucide-preact';
import type { JSX } from 'preact';
import { Button } from '../parts/button.tsx';
import { NumberInput } from '../parts/inputs.tsx';
import { duration, fps, info, isPlaying, playback, time } from '../state/film.ts';
import { isAnimating } from '../state/phrasing.ts';
import { TakeButtons } from './take-buttons.tsx';

export const loop = signal<readonly [number, number] | undefined>(undefined);
const isMuted = signal(false);

/** The two times may come in either order. A loop has at least a frame. */
export function setLoop(a: number, b: number): void {
  if (Math.abs(a - b) * fps.value < 0.99) return;
  loop.value = [Math.min(a, b), Math.max(a, b)];
  playback.range = loop.value;
}

export function toggleLoop(): void {
  loop.value = loop.value ? undefined : [0, duration.value];
  playback.range = loop.value;
}

export function toggleAnimating(): void {
  isAnimating.value = !isAnimating.value;
}

function toggleSound(): void {
  isMuted.value = !isMuted.value;
  playback.muted = isMuted.value;
}

function Clock(): JSX.Element {
  return (
    <span class="clock">
      <NumberInput
        label="Time"
        value={Number(time.value.toFixed(2))}
        step={1 / fps.value}
        onChange={(t) => playback.seek(t)}
      />
      {`/ ${Number(duration.value.toFixed(2))} s`}
    </span>
  );
}

export function Transport(): JSX.Element {
  const playing = isPlaying.value;
  return (
    <div class="transport" role="toolbar" aria-label="Playing">
      <Clock />
      <Button icon={SkipBack} label="To the start" shortcut="Home" onClick={() => playback.seek(0)} />
      <Button icon={StepBack} label="A frame back" shortcut="←" onClick={() => playback.step(-1)} />
      <Button
        class="play"
        look="primary"
        icon={playing ? Pause : Play}
        label={playing ? 'Pause' : 'Play'}
        shortcut="Space"
        onClick={() => playback.toggle()}
      />
      <Button icon={StepForward} label="A frame on" shortcut="→" onClick={() => playback.step(1)} />
      <Button icon={SkipForward} label="To the end" shortcut="End" onClick={() => playback.seek(duration.value)} />
      <Button
        icon={Repeat}
        label="Loop"
        shortcut="L; drag its ends on the ruler"
        pressed={loop.value !== undefined}
        onClick={toggleLoop}
      />
      {info.value?.hasSound && (
        <Button icon={isMuted.value ? VolumeX : Volume2} label="Sound" pressed={!isMuted.value} onClick={toggleSound} />
      )}
      <TakeButtons />
      <Button
        class="animate"
        icon={CircleDot}
        label="While this is on, whatever you change glides there, arriving at the playhead"
        shortcut="K"
        pressed={isAnimating.value}
        onClick={toggleAnimating}
      >
        Animate
      </Button>
    </div>
  );
}
