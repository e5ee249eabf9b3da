import type { Playback } from '../../player/session/playback.ts';
import type { SharedValue } from '../../scene/input/controls.ts';
import type { Member } from './member.ts';
import { ROOM_LIMITS } from './messages.ts';
import { Pace } from './pace.ts';

/** In milliseconds. */
const VALUES_GAP = 60;

/**
 * Tells other films when this one moves a shared variable, by whatever means. Every page of a film sees the same
 * change, so only the one that last acted speaks; and a value that came from another film is not sent back.
 */
export function shareVariables(playback: Playback, member: Member, hasActed: () => boolean): void {
  const pace = new Pace(VALUES_GAP);
  const seen = new Map<string, string>();
  const unsent = new Map<string, SharedValue>();
  let uses: string[] = [];
  const declare = (): void => {
    const shared = playback.session.info?.controls.filter(({ kind }) => kind === 'shared') ?? [];
    const names = shared.map(({ name }) => name).slice(0, ROOM_LIMITS.variables);
    if (names.join() !== uses.join()) member.say({ uses: names });
    uses = names;
  };
  const send = (): void => {
    member.say({ values: [...unsent] });
    unsent.clear();
  };
  playback.session.on('info', declare);
  declare();
  playback.on('moment', ({ values }) => {
    for (const name of uses) {
      const [before, now] = [seen.get(name), JSON.stringify(values[name])];
      seen.set(name, now);
      const isSound = now?.length <= ROOM_LIMITS.value && ![JSON.parse(now)].flat().includes(null);
      if (isSound && before !== undefined && before !== now && hasActed()) unsent.set(name, JSON.parse(now));
    }
    if (unsent.size > 0) pace.run(send);
  });
}
