// Names such as `frame%04d.png`, which stand for a file for each frame.
import { basename } from 'node:path';

const FRAME_NUMBER = /%(0?\d{1,2})?d/;

export function isNumbered(target: string): boolean {
  return FRAME_NUMBER.test(basename(target));
}

/** The name of one frame's file, without its folder. */
export function numberedName(target: string, frame: number): string {
  return basename(target).replace(FRAME_NUMBER, (_, digits = '0') => String(frame).padStart(Number(digits), '0'));
}
