// The page's place among others, while the studio is shared.
import { batch, computed, effect, signal } from '@preact/signals';
import { VIEWERS_REFUSAL } from '../shared/protocol.ts';
import { documents } from '../state/documents.ts';
import { playback } from '../state/film.ts';
import { complain, inform } from '../state/notices.ts';
import { preference } from '../state/preferences.ts';
import { socketAt } from '../state/socket.ts';
import { Ensemble } from './ensemble.ts';
import { Member } from './member.ts';
import { type Links, type Person, PRESENCE_GAP, type Presence, ROOM_LIMITS } from './messages.ts';
import { Pace } from './pace.ts';
import { shareVariables } from './variables.ts';

/** Each carries white text, and stands out on a light or a dark picture. */
const COLOURS = ['#e5484d', '#0b8fd6', '#1f9d55', '#c2680a', '#9a4fe0', '#d6409f', '#0d9488', '#5b6ee8'];

export const room = signal<{ readonly member: Member; readonly ensemble: Ensemble } | undefined>(undefined);
export const ownName = preference('name', '');
export const links = signal<Links | undefined>(undefined);
export const people = signal<readonly Person[]>([]);
export const others = computed(() => people.value.filter(({ source }) => source !== playback.source));
/** What each of the others is doing, by their source. */
export const presences = signal<ReadonlyMap<string, Presence>>(new Map());
/** Whether this viewer has played or scrubbed the film by themselves. */
export const isAstray = signal(false);

export const colourOf = ({ seat }: Person): string => COLOURS[seat % COLOURS.length];
export const nameOf = ({ name, role, seat }: Person): string =>
  name.trim() || (role === 'owner' ? 'Host' : `Guest ${seat + 1}`);

const paces = { point: new Pace(PRESENCE_GAP), draft: new Pace(PRESENCE_GAP) };

/** Tells the others what is being done here. It is worked out only when its turn to be sent has come. */
export function present<Part extends keyof Presence>(part: Part, read: () => Presence[Part]): void {
  if (room.peek()) paces[part].run(() => room.peek()?.member.say({ [part]: read() }));
}

function join(): void {
  const { session, source } = playback;
  const name = (): string => ownName.value.slice(0, ROOM_LIMITS.name);
  const member = new Member({ source, name: name(), dial: () => socketAt('room'), inputs: () => session.inputs });
  const ensemble = new Ensemble(playback, member, !documents.isReadOnly.peek(), {
    refuse: () => inform(VIEWERS_REFUSAL),
    stray: (is) => {
      isAstray.value = is;
    },
    complain,
  });
  const show = (present: readonly Person[]): void =>
    batch(() => {
      people.value = present;
      presences.value = new Map([...presences.peek()].filter(([who]) => present.some((it) => it.source === who)));
    });
  member.on('people', show);
  member.on('lost', () => show([]));
  member.on('refused', (message) => complain(new Error(message)));
  member.on('welcome', (given) => {
    links.value = given;
  });
  member.on('presence', ([who, news]) => {
    presences.value = new Map(presences.peek()).set(who, { ...presences.peek().get(who), ...news });
  });
  ownName.subscribe(() => member.say({ name: name() }));
  shareVariables(playback, member, () => ensemble.hasActed);
  room.value = { member, ensemble };
}

/** Joins the film's room, once the server has said that there is one. */
export function joinOthers(): void {
  effect(() => {
    if (documents.project.value?.role && !room.peek()) queueMicrotask(() => room.peek() || join());
  });
}
