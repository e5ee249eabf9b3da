import type { Animation, AnimationChannel, Node } from '@gltf-transform/core';
import type { Channel, Clip } from '../data.ts';
import { floatsOf } from './accessors.ts';
import { damaged } from './container.ts';

const PROPERTIES: Readonly<Record<string, Channel['property']>> = {
  translation: 'position',
  rotation: 'rotation',
  scale: 'scale',
  weights: 'weights',
};
const INTERPOLATIONS: Readonly<Record<string, Channel['interpolation']>> = { STEP: 'step', CUBICSPLINE: 'cubic' };

function sizeOf(property: Channel['property'], node: Node): number {
  if (property === 'weights') return node.getMesh()?.listPrimitives()[0]?.listTargets().length ?? 0;
  return property === 'rotation' ? 4 : 3;
}

/** A channel that moves nothing in the scene gives none. */
function channelOf(
  channel: AnimationChannel,
  parts: ReadonlyMap<Node, number>,
  fail: (message: string) => never,
): Channel[] {
  const [node, sampler] = [channel.getTargetNode(), channel.getSampler()];
  const [part, property] = [node ? parts.get(node) : undefined, PROPERTIES[String(channel.getTargetPath())]];
  if (!node || part === undefined || !property || sizeOf(property, node) === 0) return [];
  const [input, output] = [sampler?.getInput(), sampler?.getOutput()];
  if (!sampler || !input || !output) return fail('has no sampler.');
  const [times, values] = [floatsOf(input), floatsOf(output)];
  const interpolation = INTERPOLATIONS[sampler.getInterpolation()] ?? 'linear';
  const needed = times.length * sizeOf(property, node) * (interpolation === 'cubic' ? 3 : 1);
  if (values.length !== needed) fail(`has ${values.length} numbers, but its ${times.length} keys need ${needed}.`);
  if (![times, values].every((numbers) => numbers.every(Number.isFinite))) fail('has a key that is not a number.');
  const early = times.findIndex((time, i) => time < times[i - 1]);
  if (early >= 0) fail(`has key ${early} before key ${early - 1}.`);
  return times.length > 0 ? [{ part, property, interpolation, times, values }] : [];
}

export function clipOf(animation: Animation, index: number, parts: ReadonlyMap<Node, number>, file: string): Clip {
  const channels = animation.listChannels().flatMap((channel, i) =>
    channelOf(channel, parts, (message) => {
      throw damaged(`animations[${index}].channels[${i}] ${message}`, file);
    }),
  );
  // Single precision makes 1.2 s a little more, which would add a frame to a film of that length.
  const end = channels.reduce((latest, { times }) => Math.max(latest, times[times.length - 1]), 0);
  return { name: animation.getName() || String(index), duration: Number(end.toPrecision(7)), channels };
}
