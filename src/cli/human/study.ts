// From flags to a workplace, its targets, and how people are put in it.
import type { Model } from '../../formats/models/model.ts';
import { Workplace } from '../../human/contact/workplace.ts';
import { checkSetup } from '../../human/fit/fit.ts';
import type { FitTarget, Setup } from '../../human/fit/trial.ts';
import { LENGTH_UNITS } from '../../human/population/units.ts';
import { FOOT_EFFECTORS, HAND_EFFECTORS, type Limb } from '../../human/reach/chain.ts';
import { RESTRAINTS } from '../../human/reach/reach.ts';
import type { Angles } from '../../human/skeleton/angles.ts';
import { LIMITED_JOINTS } from '../../human/skeleton/joints.ts';
import { POSTURES } from '../../human/skeleton/postures.ts';
import { asUsage, UsageError } from '../../jobs/usage.ts';
import type { Bounds } from '../../math/bounds.ts';
import * as box from '../../math/bounds.ts';
import { KinoraError, problem } from '../../math/error.ts';
import { degrees } from '../../math/scalar.ts';
import { suggest } from '../../math/suggest.ts';
import * as vec from '../../math/vec3.ts';
import { reportWarning } from '../report.ts';
import { assignment, choice, type Flags, isNumeric, lengthOf, pointOf, UNIT_NAMES, unitOf } from './flags.ts';

export interface Study {
  readonly setup: Setup;
  readonly targets: readonly FitTarget[];
  readonly model?: Model;
}

interface Place {
  readonly model: Model;
  readonly workplace: Workplace;
  readonly parts: ReadonlyMap<string, Bounds>;
}

/** Metres beyond which a model or a target was more likely given in another unit. */
const SUSPECT_SIZE = 100;

async function openModel(path: string, flags: Flags): Promise<Place> {
  const up = choice('--model-up', flags.modelUp, ['y', 'z'] as const);
  const scale = LENGTH_UNITS[choice('--model-units', flags.modelUnits, UNIT_NAMES) ?? 'm'];
  const [{ load }, { model: read }, { film }] = await Promise.all([
    import('../../jobs/inspect.ts'),
    import('../../formats/models/load.ts'),
    import('../../scene/film.ts'),
  ]);
  let model: Model | undefined;
  const take = await load(
    film(async (stage) => {
      model = (await read(path, { up, clip: false, lights: false })).scale(scale);
      stage.add(model);
    }),
  );
  const workplace = new Workplace(take.at(0).views.flatMap(({ items }) => items));
  for (const warning of take.warnings) reportWarning(warning);
  const size = box.diagonal(workplace.obstacles.map(({ bounds }) => bounds).reduce(box.union, box.EMPTY));
  if (size > SUSPECT_SIZE && Number.isFinite(size)) {
    const remedy = 'If its numbers are millimetres, add --model-units mm.';
    reportWarning(problem(`This model is ${size.toFixed(0)} m across.`, { remedy, at: { file: path } }));
  }
  const parts = new Map(Object.entries(take.sample(0).objects).map(([name, { bounds }]) => [name, bounds]));
  return { model: model as Model, workplace, parts };
}

/** The middle of the part whose path ends in a name, in that letter case if there is one. */
function partTarget(name: string, place: Place | undefined): FitTarget {
  if (!place) {
    throw new UsageError(`The target "${name}" is not a point, and there is no model for it to be a part of.`, {
      remedy: 'Write x,y,z, or add --model FILE.',
    });
  }
  const paths = [...place.parts.keys()];
  const ending = (fold: (text: string) => string): string[] =>
    paths.filter((path) => fold(`/${path}`).endsWith(fold(`/${name}`)));
  const found = [paths.filter((path) => path === name), ending(String), ending((text) => text.toLowerCase())].find(
    (some) => some.length > 0,
  );
  if (!found) {
    const names = new Set(paths.map((path) => path.replace(/^.*\//, '')));
    const remedy = names.size > 0 ? suggest(name, names) : 'Its file names no parts: give a point, as x,y,z.';
    throw new KinoraError(`The model has no part "${name}".`, { remedy });
  }
  const [part, ...others] = found;
  if (others.some((path) => !path.startsWith(`${part}/`))) {
    const remedy = `Say which: ${found.slice(0, 8).join(', ')}.`;
    throw new KinoraError(`The model has ${found.length} parts called "${name}".`, { remedy });
  }
  return { name, part, point: box.centre(place.parts.get(part) as Bounds) };
}

function targetOf(text: string, flags: Flags, place: Place | undefined): FitTarget {
  const [, name = text, coordinates = text] = /^(.+)=([^=]*)$/s.exec(text) ?? [];
  if (place?.parts.has(text) || !isNumeric(coordinates)) return partTarget(text, place);
  const point = pointOf('--target', coordinates, unitOf(flags));
  if (vec.length(point) > SUSPECT_SIZE && flags.at === undefined) {
    const remedy = 'If it is in centimetres or millimetres, add --units cm or --units mm.';
    reportWarning(problem(`The target ${text} is ${vec.length(point).toFixed(0)} m away.`, { remedy }));
  }
  return { name: name.trim(), point };
}

function anglesOption({ angle }: Flags): Angles | undefined {
  if (!angle) return undefined;
  const angles: Record<string, Record<string, number>> = {};
  for (const text of angle) {
    const [path, value] = assignment('--angle', text, 'leftElbow.flexion=90');
    const [name, motion = 'flexion'] = path.split('.');
    const joint = choice('The joint', name, LIMITED_JOINTS) as string;
    if (!(Math.abs(Number(value)) <= 180))
      throw new UsageError(`--angle needs degrees from -180 to 180, but got "${value}".`);
    angles[joint] = { ...angles[joint], [motion]: degrees(Number(value)) };
  }
  return angles;
}

function setupOf(flags: Flags): Setup {
  const { hand, foot, seat, at, facing, swivel, fingers, palm } = flags;
  const unit = unitOf(flags);
  const side = choice(foot ? '--foot' : '--hand', foot ?? hand, ['right', 'left', 'either'] as const) ?? 'right';
  const sides = side === 'either' ? (['right', 'left'] as const) : [side];
  return {
    posture: choice('--posture', flags.posture, POSTURES) ?? (seat === undefined ? 'standing' : 'sitting'),
    limbs: sides.map((each): Limb => `${each}${foot ? 'Leg' : 'Arm'}`),
    effector: choice('--effector', flags.effector, foot ? FOOT_EFFECTORS : HAND_EFFECTORS),
    restraint: choice('--restraint', flags.restraint, RESTRAINTS) ?? 'free',
    seat: seat === undefined ? undefined : lengthOf('--seat', seat, unit),
    at: at === undefined ? undefined : pointOf('--at', at, unit),
    facing: degrees(facing ?? 0),
    swivel: degrees(swivel ?? 0),
    fingers: fingers === undefined ? undefined : pointOf('--fingers', fingers, 'm'),
    palm: palm === undefined ? undefined : pointOf('--palm', palm, 'm'),
    angles: anglesOption(flags),
  };
}

export async function studyOf(flags: Flags): Promise<Study> {
  const setup = setupOf(flags);
  const place = flags.model === undefined ? undefined : await openModel(flags.model, flags);
  const targets = (flags.target ?? []).map((text) => targetOf(text, flags, place));
  asUsage(() => checkSetup('human', setup, targets));
  return { setup: { ...setup, workplace: place?.workplace }, targets, model: place?.model };
}
