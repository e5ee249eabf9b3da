import type { Signal } from '../../../time/signal.ts';
import { channelsOf, follow, type Movement } from '../../run/movement.ts';
import type { Value } from '../../run/values.ts';
import { fixed, live, PRIORITY, REQUIRED } from '../labels.ts';
import type { Labels, ObjectType, Verb } from '../row.ts';

const OBJECT = fixed('object', 'What it guides.', { ...REQUIRED, aliases: ['OBJ'] });

function valuator(name: string, help: string, labels: Labels, course: Verb['course']): ObjectType {
  const couple: Verb = {
    help: 'Starts to guide an object.',
    labels: { ...labels, OBJECT, ...PRIORITY },
    does: 'couple',
    course,
  };
  const decouple: Verb = {
    help: 'Lets go; the value stays as it then is.',
    labels: { OBJECT: { ...OBJECT, help: 'The one to let go of. Unless given, all.', required: false }, ...PRIORITY },
    does: 'decouple',
  };
  return { name, family: 'Valuators', help, roles: [], labels: {}, verbs: { couple, decouple } };
}

export const VALUATORS: readonly ObjectType[] = [
  valuator(
    'ANIREAL_VAL',
    'Makes one label of an object follow an anireal.',
    {
      ANI: live('quantity', 'The anireal, or a vector or a quaternion that depends on TIME.', REQUIRED),
      KEY: fixed('string', 'The label, such as "mass" or "y".', {
        ...REQUIRED,
        key: { object: 'OBJECT', value: 'ANI' },
      }),
    },
    (values) => ({
      labels: [values.get('KEY') as string],
      lasts: Infinity,
      follow: ({ signalOf }) => [signalOf(values.get('ANI') as Value)],
    }),
  ),
  valuator(
    'LINTRAFO_VAL',
    'Takes an object through a movement, at an even pace, from where it is.',
    { LIN: fixed('movement', 'The movement.', REQUIRED) },
    (values) => {
      const movement = values.get('LIN') as Movement;
      const labels = channelsOf(movement);
      return {
        labels,
        lasts: movement.lasts,
        follow({ time, pose }): Signal<unknown>[] {
          const first = pose();
          return labels.map((channel) => follow(movement, channel, time, first));
        },
      };
    },
  ),
  valuator(
    'SPLINE_VAL',
    'Makes one label of an object follow a curve file, whose time counts from the coupling.',
    {
      SPLINE: fixed('file', 'Its name: a .json or .csv file beside the script.', REQUIRED),
      KEY: fixed('string', 'The label: "position" unless given.', { key: { object: 'OBJECT' } }),
    },
    (values, read) => {
      const curve = read(values.get('SPLINE') as string);
      return {
        labels: [(values.get('KEY') as string | undefined) ?? 'position'],
        lasts: Math.max(0, curve.end),
        follow: ({ time }) => [curve.delay(time)],
      };
    },
  ),
];
