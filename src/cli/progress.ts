import type { Progress } from '../jobs/options.ts';
import { isTerminal, say, showStatus, tinted } from './terminal.ts';

const BAR_WIDTH = 28;
/** Milliseconds between reports: a bar is redrawn often, and a log gets a line now and then. */
const [BAR_INTERVAL, LINE_INTERVAL] = [100, 2000];

/** A length of time as people say it: 4.2 s, 3 min 05 s, 1 h 20 min. */
export function spellDuration(seconds: number): string {
  if (seconds < 9.95) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  const pair = (count: number, large: string, small: string): string =>
    `${Math.floor(count / 60)} ${large} ${String(count % 60).padStart(2, '0')} ${small}`;
  return whole < 3600 ? pair(whole, 'min', 's') : pair(Math.round(whole / 60), 'h', 'min');
}

function withBar(fraction: number, text: string): string {
  // A line that wraps could not be redrawn.
  const room = (process.stderr.columns || 80) - 1;
  const width = Math.max(0, Math.min(BAR_WIDTH, room - text.length - 1));
  const filled = Math.round(fraction * width);
  return `${tinted('cyan', '━'.repeat(filled))}${tinted('dim', '─'.repeat(width - filled))} ${text.slice(0, room - 1)}`;
}

/** Shows progress with the time left: as a bar on a terminal, and elsewhere as plain lines, ever less often. */
export function progressReporter(): (progress: Progress) => void {
  let [firstDone, firstDoneAt] = [0, 0];
  let due = 0;
  return ({ done, total, resumed = 0 }) => {
    const now = performance.now();
    // The first picture includes starting up, so the pace is measured from its end.
    if (firstDone <= resumed) [firstDone, firstDoneAt] = [done, now];
    if (total === 1 || (now < due && done < total)) return;
    due = now + (isTerminal ? BAR_INTERVAL : Math.max(LINE_INTERVAL, now / 10));
    const secondsLeft = (((now - firstDoneAt) / (done - firstDone)) * (total - done)) / 1000;
    const left = done > firstDone && done < total ? `, ${spellDuration(secondsLeft)} left` : '';
    const text = `${done}/${total} (${Math.floor((100 * done) / total)}%)${left}`;
    if (isTerminal) showStatus(withBar(done / total, text));
    else say(`Rendering ${text}`);
  };
}
