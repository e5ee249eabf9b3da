// Turns what a viewer does to a picture into the film's inputs. Only what the film listens to is sent, so that takes
// and shared sessions stay small.
import type { Playback } from '../session/playback.ts';
import { connectKeys } from './film-keys.ts';
import { connectPointers } from './film-pointers.ts';
import type { Viewport } from './viewport.ts';

export interface InputOptions {
  /** Where keys are listened for. By default, the viewport's element. */
  readonly keysFrom?: HTMLElement;
  /** Whether the film is to have input at present. By default it always is. */
  readonly isOn?: () => boolean;
}

/** Gives a film the pointers and keys that it listens to. Their default is prevented, so that they do nothing else. */
export function connectInput(viewport: Viewport, playback: Playback, options: InputOptions = {}): void {
  const { keysFrom = viewport.element, isOn = () => true } = options;
  connectPointers(viewport, playback, isOn);
  connectKeys(keysFrom, playback, isOn);
}
