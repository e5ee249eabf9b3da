// The timeline of a take: a script's cues are its sentences, and a program's are those of the score.

import { formatLocation } from '../../math/site.ts';
import { inWords } from '../../math/words.ts';
import { animatablesOf } from '../../scene/handle-targets.ts';
import type { Production } from '../../scene/production.ts';
import { isStory } from '../../story/files.ts';
import { type Message, realOf } from '../../story/run/performance.ts';
import { Thing } from '../../story/run/values.ts';
import type { Event } from '../../story/staging/scenes.ts';
import { stagingsOf } from '../../story/staging/stagings.ts';
import type { Cue as ScoreCue, Timeline } from '../../time/timeline.ts';
import type { Cue, Track } from '../shared/survey.ts';
import type { Roster } from './roster.ts';

/** What the cues of a program go under when they belong to no object. */
const HEADINGS: Readonly<Record<string, string>> = {
  run: 'films',
  camera: 'camera',
  view: 'views',
  assert: 'constraints',
  retract: 'constraints',
};

const inTake = (timeline: Timeline, t: number): number => timeline.convert(t, timeline.score.root);

function span(timeline: Timeline, start: number, lasts: number): Pick<Cue, 'start' | 'lasts' | 'pace'> {
  const from = inTake(timeline, start);
  const pace = timeline.score.root.paceOf(from, timeline) || 1;
  return { start: from, lasts: inTake(timeline, start + lasts) - from, pace };
}

function labelOf({ verb, values }: Message): string {
  if (verb.does === 'set') return [...values.keys()].filter((name) => !/^(LASTS|ease|PRIORITY)$/.test(name)).join(', ');
  return String(values.get('SPLINE') ?? verb.name);
}

class Gatherer {
  readonly tracks = new Map<string, Track>();
  readonly #roster: Roster;
  readonly #production: Production;
  /** The times of scripts, whose cues in the score say less than their sentences do. */
  readonly #scripted = new Set<Timeline>();
  /** The sentences that are on the tracks of a body's parts. */
  readonly #bodily = new Set<string>();

  constructor(production: Production, roster: Roster) {
    this.#production = production;
    this.#roster = roster;
    const stagings = stagingsOf(production);
    const events = stagings.flatMap(({ plan }) => plan.events);
    for (const { run } of stagings) this.#scripted.add(run.timeline);
    for (const { scene } of events) this.#scripted.add(scene.timeline);
    this.#score();
    for (const event of events) this.#event(event);
    for (const { entry } of roster.members.values()) {
      if (entry.variable && !entry.kind.endsWith('_VAL')) this.#track(entry.key);
    }
  }

  #track(key: string, { name = key, kind = 'run', owner }: Partial<Track> = {}): Track {
    const { members } = this.#roster;
    const entry = members.get(key)?.entry;
    const track = this.tracks.get(key) ?? {
      key,
      name: entry?.name ?? name,
      kind: entry?.kind ?? kind,
      owner: entry?.key ?? owner,
      depth: entry?.depth ?? (members.get(owner ?? '')?.entry.depth ?? -1) + 1,
      cues: [],
    };
    this.tracks.set(key, track);
    return track;
  }

  #event({ command, scene, at }: Event): void {
    const { timeline } = scene;
    if (command.kind === 'run') {
      const { name, count, time, lasts } = command;
      const key = this.#roster.shorten(`${scene.stage.current.prefix}${name}#${count}/`).slice(0, -1);
      this.#track(key || `${name}#1`).cues.push({
        ...span(timeline, time, lasts),
        label: name,
        kind: 'run',
        at,
        stretches: true,
      });
      return;
    }
    if (this.#bodily.has(formatLocation(at))) return;
    const { subject, verb, values, course, time } = command;
    const guided = values.get('OBJECT');
    const key = this.#roster.keyOfThing.get(guided instanceof Thing ? guided : subject) ?? subject.name;
    const lasts = course && Number.isFinite(course.lasts) ? course.lasts : realOf(command, 'LASTS');
    const kind = verb.does === 'set' ? 'change' : verb.does?.endsWith('appear') ? 'entrance' : 'action';
    const stretches = 'LASTS' in verb.labels;
    this.#track(key).cues.push({ ...span(timeline, time, lasts), label: labelOf(command), kind, at, stretches });
  }

  /** The entry and the property that each animation of a handle is for. */
  #owners(): Map<ScoreCue, readonly [key: string, property: string]> {
    const owners = new Map<ScoreCue, readonly [string, string]>();
    for (const { entry, placed } of this.#roster.members.values()) {
      if (!placed || this.#scripted.has(placed.run.timeline)) continue;
      const names = [...animatablesOf(placed)].map(([name, { key }]) => [name, key]);
      for (const [name, key] of [...names, ['fade', 'fade'], ['write', 'progress']]) {
        for (const { cue } of placed.drives(key)) owners.set(cue, [entry.key, name]);
      }
    }
    for (const { overrides, settings } of this.#production.spaces.flatMap(({ shots }) => shots)) {
      for (const name in settings)
        for (const { cue } of overrides.drives(name)) owners.set(cue, [HEADINGS.camera, name]);
    }
    return owners;
  }

  #score(): void {
    const members = [...this.#roster.members.values()];
    const keyOfId = new Map(members.map(({ entry }) => [entry.id, entry.key]));
    const owners = this.#owners();
    for (const [index, cue] of this.#production.score.cues.entries()) {
      const { timeline, start, lasts, site } = cue;
      const [word, id, limb, verb] = cue.kind.split(' ');
      if (word === 'person' && verb) {
        const owner = keyOfId.get(id);
        const at = isStory(site.location?.file ?? '') ? site.location : undefined;
        if (at) this.#bodily.add(formatLocation(at));
        const track = this.#track(`${owner}:${limb}`, { name: inWords(limb), kind: 'limb', owner });
        track.cues.push({
          ...span(timeline, start, lasts),
          label: inWords(verb),
          kind: 'action',
          at,
          index,
          stretches: true,
        });
      } else if (!this.#scripted.has(timeline) && word !== 'add' && word !== 'remove') {
        const [key, label] = owners.get(cue) ?? [HEADINGS[word] ?? 'values', word === 'drive' ? 'to' : word];
        const kind = word === 'run' ? 'run' : word === 'drive' ? 'change' : 'action';
        this.#track(key, { kind: key }).cues.push({ ...span(timeline, start, lasts), label, kind, index });
      }
    }
    for (const { entry, placed } of members) {
      if (!placed || placed.parent || this.#scripted.has(placed.run.timeline)) continue;
      const times = { appears: placed.since, disappears: placed.until };
      for (const [label, t] of Object.entries(times).filter(([, time]) => time < Infinity)) {
        this.#track(entry.key).cues.push({ ...span(placed.run.timeline, t, 0), label, kind: 'entrance' });
      }
    }
  }
}

/** In the order of the outline. Every object of the script has one, and so has whatever else has a cue. */
export function tracksOf(production: Production, roster: Roster): Track[] {
  const { tracks } = new Gatherer(production, roster);
  const places = new Map([...roster.members.keys()].map((key, i) => [key, i]));
  const placeOf = ({ key, owner, kind }: Track): number =>
    (places.get(owner ?? key) ?? places.size) + (kind === 'limb' ? 0.5 : 0);
  for (const { cues } of tracks.values()) cues.sort((a, b) => a.start - b.start);
  return [...tracks.values()].sort((a, b) => placeOf(a) - placeOf(b));
}
