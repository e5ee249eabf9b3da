import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hasThree, THREE_NEEDS, threeFrameCost } from './peers.ts';
import { note, report, scratchFile } from './report.ts';

const KEPT = scratchFile('yardstick.txt');
/** T on the machine for which the targets were set. */
const USUAL_SECONDS = 0.44;

export function rememberYardstick(seconds: number): void {
  writeFileSync(KEPT, String(seconds));
}

/** T, in seconds: three.js's CPU time for one frame of knot on llvmpipe. It is measured once for all the suites. */
export async function yardstick(): Promise<number> {
  if (existsSync(KEPT)) return Number(readFileSync(KEPT, 'utf8'));
  const seconds = hasThree() ? await threeFrameCost('knot') : USUAL_SECONDS;
  if (hasThree()) report('T, three.js for a frame of knot', seconds, 'CPU s');
  else note(`T is taken to be ${USUAL_SECONDS} s. To measure it, on Linux: ${THREE_NEEDS}`);
  rememberYardstick(seconds);
  return seconds;
}
